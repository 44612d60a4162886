"""What `focdle mark` writes. Nothing appears under its real name until every student has a row."""

import csv
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count as numbers
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Final, NamedTuple, Self
from unicodedata import normalize

from focdle.judge.laws import TASKS
from focdle.judge.report import Verdict, report_lines
from focdle.judge.runner.child import MEMORY_LIMIT
from focdle.judge.runner.program import SET_UP_SECONDS
from focdle.judge.uploads import listed
from focdle.marking.contest import Contest, Entry, Place
from focdle.marking.marks import Marked
from focdle.marking.students import Student
from focdle.shell.terminal import count, printable
from focdle.tournament import Record

_SHOWN: Final = 5  # Faults and leaders in the summary.
_WRITTEN: Final = ("marks.csv", "settings.json", "feedback")
_COLUMNS: Final = ("mean_guesses", "rank", "bonus_marks", "id", "late", "files", "notes")
_MAX_CELL: Final = 2000  # Characters. The feedback has the rest.
_MAX_NAME: Final = 120  # Bytes of a file's name.


class _Row(NamedTuple):
    verdicts: list[Verdict]
    entry: Entry
    files: str
    notes: str


@dataclass
class Marksheet:
    out: Path
    students: list[Student]
    contest: Contest
    _rows: dict[int, _Row] = field(default_factory=dict)
    _faults: Counter[str] = field(default_factory=Counter)

    def __enter__(self) -> Self:
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        self._draft = Path(mkdtemp(prefix=".unfinished-", dir=self.out), "results")
        (self._draft / "feedback").mkdir(parents=True)
        self._feedback = [self._draft / "feedback" / name for name in _file_names(self.students)]
        return self

    def __exit__(self, *exception: object) -> None:
        rmtree(self._draft.parent, ignore_errors=True)

    def add(self, index: int, marked: Marked) -> None:
        """Put one student's report on disk, and keep only what the table needs."""
        reports = marked.results.reports
        lines = [line for name in reports for line, _ in report_lines(name, reports[name])]
        lines += [""] * bool(marked.notes) + [f"Note: {note}." for note in marked.notes]
        self._write(index, *marked.results.problems, *lines)
        verdicts, notes = [r.verdict for r in reports.values()], " | ".join(marked.brief_notes())
        self._rows[index] = _Row(verdicts, marked.entry, listed(marked.files), notes[:_MAX_CELL])
        for name, report in reports.items():
            self._faults.update(f"{name} {fault.law.value}" for fault in report.findings.faults)

    def _write(self, index: int, *lines: str) -> None:
        with self._feedback[index].open("a", encoding="utf-8") as file:
            file.writelines(f"{printable(line)}\n" for line in lines)

    def finish(self, task_4: Record) -> str:
        """Rank the class, move every file into place, and give a summary."""
        rows = [self._rows[index] for index in range(len(self.students))]
        ranked = self.contest.places([row.entry for row in rows], task_4)
        for index, place in enumerate(ranked):
            self._write(index, "", f"Contest: {place.remark}", f"Bonus marks: {place.marks}")
        (self._draft / "settings.json").write_text(json.dumps(self._settings(task_4), indent=2))
        # Excel needs the byte-order mark to read accents.
        with (self._draft / "marks.csv").open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(
                [["student", *TASKS, *_COLUMNS], *map(_cells, self.students, rows, ranked)]
            )
        return "\n".join([*self._publish(), *self._summary(ranked)])

    def _settings(self, task_4: Record) -> dict[str, object]:
        contest = self.contest
        return {
            "version": version("focdle"),
            "seed": contest.seed,
            "games": task_4.games,
            "games_at_each_difficulty": dict.fromkeys(contest.difficulties, contest.games),
            "places": contest.cuts,
            "time_limit_seconds": contest.time_limit,
            "set_up_limit_seconds": SET_UP_SECONDS,
            "call_limit_seconds": {name: task.seconds for name, task in TASKS.items()},
            "memory_limit_bytes": MEMORY_LIMIT,
            "task_4_mean_guesses": task_4.mean,
            "difficulties": contest.difficulties,
        }

    def _publish(self) -> list[str]:
        """Put aside what is there, and move the new files in. If that fails, keep them aside."""
        out, marked = self.out, f"Marked {count(len(self.students), 'student')}: see"
        with suppress(OSError):
            (out / "feedback").rmdir()  # Only if it is empty.
        earlier = _unused(out, "earlier")
        old = [(out / name, earlier / name) for name in _WRITTEN if os.path.lexists(out / name)]
        done = []
        try:
            for source, target in [*old, *((self._draft / name, out / name) for name in _WRITTEN)]:
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
                done.append((source, target))
        except OSError as error:
            for moved_from, moved_to in reversed(done):
                moved_to.rename(moved_from)
            with suppress(OSError):
                earlier.rmdir()
            new = self._draft.rename(_unused(out, "new"))
            why = f"{out / source.name} could not be replaced ({error.strerror or error})"
            return [
                f"{marked} {new / 'marks.csv'}",
                f"{why}, so the old results are where they were.",
            ]
        kept = [f"What was there is kept in {earlier}"] if old else []
        return [f"{marked} {out / 'marks.csv'}", *kept]

    def _summary(self, ranked: list[Place]) -> Iterator[str]:
        columns = zip(*(row.verdicts for row in self._rows.values()), strict=True)
        for name, column in zip(TASKS, columns, strict=True):
            yield f"{name}:"
            yield "  " + ", ".join(f"{column.count(v)} {v}" for v in Verdict if v in column)
        if self._faults:
            yield "Commonest faults:"
        for fault, students in sorted(self._faults.items(), key=lambda f: (-f[1], f[0]))[:_SHOWN]:
            yield f"  {students} {fault}"
        pairs = zip(ranked, _labels(self.students), strict=True)
        leaders = sorted((place.rank, name, place.mean) for place, name in pairs if place.rank)
        if leaders:
            yield "Leaders:"
        for rank, name, mean in leaders[:_SHOWN]:
            yield f"  {rank}. {name}: {mean:.4f}"


def _unused(folder: Path, stem: str) -> Path:
    return next(path for n in numbers(1) if not os.path.lexists(path := folder / f"{stem}-{n}"))


def _cells(student: Student, row: _Row, place: Place) -> list[object]:
    figures = [None if place.mean is None else f"{place.mean:.4f}", place.rank, place.marks]
    notes = " | ".join(filter(None, [row.notes, place.note]))
    texts = [student.id, "yes" * student.is_late, row.files, notes]
    return [_as_text(student.name), *row.verdicts, *figures, *map(_as_text, texts)]


def _as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, even one that splits at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@])", r"\1'", printable(text).replace("\n", " "))


def _labels(students: list[Student]) -> list[str]:
    """Tell students of one name apart by their ids."""
    names = Counter(student.name.casefold() for student in students)
    return [
        f"{s.name} ({s.id})" if s.id and names[s.name.casefold()] > 1 else s.name for s in students
    ]


def _file_names(students: list[Student]) -> Iterator[str]:
    """Give each student a file name that every system can hold, and can tell from the rest."""
    taken = set()
    for label in _labels(students):
        stem = re.sub(
            r'[<>:"/\\|?*\n]|(?i:^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)))', "_", printable(label)
        )
        stem = stem.encode()[:_MAX_NAME].decode(errors="ignore")
        names = (f"{stem}{f' ({n})' * (n > 1)}.txt" for n in numbers(1))
        name = next(name for name in names if normalize("NFD", name).casefold() not in taken)
        taken.add(normalize("NFD", name).casefold())
        yield name

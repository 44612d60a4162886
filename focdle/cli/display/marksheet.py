"""What `focdle mark` writes. Nothing appears under its real name until every student has a row."""

import csv
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Final, Self

from focdle.judge.laws import TASKS
from focdle.judge.marks import GAMES_EACH, Marked, Place, places
from focdle.judge.report import Verdict, report_lines
from focdle.judge.runner.child import MEMORY_LIMIT
from focdle.judge.runner.program import SET_UP_SECONDS
from focdle.shell.terminal import count, printable
from focdle.spec.equation import DIFFICULTIES
from focdle.tournament import Record

_SHOWN: Final = 5  # Faults and leaders in the summary.


@dataclass
class Marksheet:
    out: Path
    students: list[str]
    seed: int
    time_limit: float
    cuts: tuple[int, int]
    _verdicts: dict[int, list[Verdict]] = field(default_factory=dict)
    _records: dict[int, Record | None] = field(default_factory=dict)
    _faults: Counter[str] = field(default_factory=Counter)

    def __enter__(self) -> Self:
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        self._draft = Path(mkdtemp(prefix=".unfinished-", dir=self.out))
        return self

    def __exit__(self, *exception: object) -> None:
        rmtree(self._draft, ignore_errors=True)

    def add(self, index: int, marked: Marked) -> None:
        """Put one student's report on disk, and keep only what the table needs."""
        reports = marked.results.reports
        lines = [line for name in reports for line, _ in report_lines(name, reports[name])]
        text = printable("\n".join([*marked.results.problems, *lines]))
        (self._draft / str(index)).write_text(f"{text}\n", "utf-8")
        self._verdicts[index] = [report.verdict for report in reports.values()]
        self._records[index] = marked.record
        for name, report in reports.items():
            self._faults.update(f"{name} {fault.law.value}" for fault in report.findings.faults)

    def finish(self, task_4: Record) -> str:
        """Rank the class, move every file into place, and give a summary."""
        ranked = places([self._records[i] for i in sorted(self._records)], task_4, self.cuts)
        for index, (student, place) in enumerate(zip(self.students, ranked, strict=True)):
            with (draft := self._draft / str(index)).open("a", encoding="utf-8") as file:
                file.write(printable(f"\nContest: {place.remark}\nBonus marks: {place.marks}\n"))
            draft.replace(self.out / "feedback" / f"{student}.txt")
        (self._draft / "settings.json").write_text(json.dumps(self._settings(task_4), indent=2))
        self._write_table(self._draft / "marks.csv", ranked)
        for name in ("settings.json", "marks.csv"):
            (self._draft / name).replace(self.out / name)
        return "\n".join(self._summary(ranked))

    def _settings(self, task_4: Record) -> dict[str, object]:
        return {
            "version": version("focdle"),
            "seed": self.seed,
            "games": task_4.games,
            "games_at_each_difficulty": dict.fromkeys(DIFFICULTIES, GAMES_EACH),
            "places": self.cuts,
            "time_limit_seconds": self.time_limit,
            "set_up_limit_seconds": SET_UP_SECONDS,
            "call_limit_seconds": {name: task.seconds for name, task in TASKS.items()},
            "memory_limit_bytes": MEMORY_LIMIT,
            "task_4_mean_guesses": task_4.mean,
        }

    def _write_table(self, path: Path, ranked: list[Place]) -> None:
        # Excel needs the byte-order mark to read accents.
        with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
            table = csv.writer(file)
            table.writerow(["student", *TASKS, "mean_guesses", "rank", "bonus_marks"])
            for index, (student, place) in enumerate(zip(self.students, ranked, strict=True)):
                mean = None if place.mean is None else f"{place.mean:.4f}"
                verdicts = self._verdicts[index]
                table.writerow([_as_text(student), *verdicts, mean, place.rank, place.marks])

    def _summary(self, ranked: list[Place]) -> Iterator[str]:
        yield f"Marked {count(len(self.students), 'student')}: see {self.out / 'marks.csv'}"
        for name, column in zip(TASKS, zip(*self._verdicts.values(), strict=True), strict=True):
            yield f"{name}:"
            yield "  " + ", ".join(f"{column.count(v)} {v}" for v in Verdict if v in column)
        if self._faults:
            yield "Commonest faults:"
        for fault, students in sorted(self._faults.items(), key=lambda f: (-f[1], f[0]))[:_SHOWN]:
            yield f"  {students} {fault}"
        pairs = zip(ranked, self.students, strict=True)
        leaders = sorted((place.rank, name, place.mean) for place, name in pairs if place.rank)
        if leaders:
            yield "Leaders:"
        for rank, name, mean in leaders[:_SHOWN]:
            yield f"  {rank}. {name}: {mean:.4f}"


def _as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name

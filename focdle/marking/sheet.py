"""What `focdle mark` writes: the sheet, the settings, and each student's feedback."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path
from typing import Final
from unicodedata import normalize

from pathvalidate import sanitize_filename

from focdle.judge.file_names import listed
from focdle.judge.laws import TASKS
from focdle.judge.runner.child import MEMORY_LIMIT
from focdle.judge.runner.program import SET_UP_SECONDS
from focdle.marking.cells import fitted
from focdle.marking.contest import Contest, Place
from focdle.marking.doubts import Reason
from focdle.marking.marks import Marked
from focdle.marking.students import Student
from focdle.tournament import Record

_COLUMNS: Final = ("mean_guesses", "rank", "bonus_marks", "id", "late", "files", "notes")
_OWN_CELLS: Final = tuple(f"{name}_note" for name in TASKS)
_MAX_CELL: Final = 400  # Characters. The feedback has the rest.
_MAX_ACCOUNT: Final = 30_000  # For notes that must name each file left out. Excel can hold this.
_MAX_NAME: Final = 120  # Bytes of a file's name.


@dataclass
class Sheet:
    contest: Contest
    students: list[Student]
    marks: list[Marked]
    printable: Callable[[str], str]  # Spells out what a terminal would act on.

    @cached_property
    def task_4(self) -> Record:
        return self.contest.task_4()

    @cached_property
    def places(self) -> list[Place]:
        return self.contest.places([marked.card for marked in self.marks], self.task_4)

    @cached_property
    def labels(self) -> list[str]:
        """Tell students of one name apart by their ids."""
        names = Counter(student.name.casefold() for student in self.students)
        return [
            f"{s.name} ({s.id})" if s.id and names[s.name.casefold()] > 1 else s.name
            for s in self.students
        ]

    def feedback(self) -> Iterator[str]:
        """Running out of time comes first, as the rest of a report does not show it."""
        for marked, place in zip(self.marks, self.places, strict=True):
            parts = [marked.feedback, [f"Contest: {place.remark}", f"Bonus marks: {place.marks}"]]
            first, second = parts if marked.card.finished is None else reversed(parts)
            yield self.printable("\n".join([*first, "", *second, ""]))

    def write(self, folder: Path) -> None:
        (folder / "feedback").mkdir(parents=True)
        for name, text in zip(self._file_names(), self.feedback(), strict=True):
            (folder / "feedback" / name).write_text(text, "utf-8")
        (folder / "settings.json").write_text(json.dumps(self._settings(), indent=2))
        rows = map(self._cells, self.students, self.marks, self.places)
        # Excel needs the byte-order mark for accents. LibreOffice splits unquoted text at a `;`.
        with (folder / "marks.csv").open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerow(["student", *TASKS, *_COLUMNS, *_OWN_CELLS])
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)

    def _settings(self) -> dict[str, object]:
        contest, task_4 = self.contest, self.task_4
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

    def _cells(self, student: Student, marked: Marked, place: Place) -> list[object]:
        figures = [place.mean and Decimal(f"{place.mean:.4f}"), place.rank, place.marks]
        late = "yes" if student.is_late else ""
        name, *others = self._texts([student.name, student.id, late, listed(marked.files)])
        notes = self._texts(filter(None, [*marked.doubts, place.note, *marked.asides]))
        is_about_files = student.notes or Reason.HANDED_IN in marked.doubts.values()
        others.append(fitted(notes, " | ", _MAX_ACCOUNT if is_about_files else _MAX_CELL))
        own_cells = [fitted(self._texts(parts), "; ", _MAX_CELL) for parts in marked.cells]
        return [name, *marked.verdicts, *figures, *others, *own_cells]

    def _texts(self, texts: Iterable[str]) -> list[str]:
        return [_as_text(self.printable(text)) for text in texts]

    def _file_names(self) -> Iterator[str]:
        """Give each student a file name that every system can hold, and can tell from the rest."""
        taken = set()
        for label in self.labels:
            shown = self.printable(label.removeprefix(". "))  # A dot would hide the file.
            stem = shown.encode()[:_MAX_NAME].decode(errors="ignore")
            stems = chain([stem], (f"{stem} ({n})" for n in count(2)))
            names = (sanitize_filename(f"{each}.txt", "_") for each in stems)
            name = next(name for name in names if normalize("NFD", name).casefold() not in taken)
            taken.add(normalize("NFD", name).casefold())
            yield name


def _as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, even one that splits at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@])", r"\1'", text.replace("\n", " "))

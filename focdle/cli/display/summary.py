"""What `focdle mark` prints: who is in a class, and how it did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean
from typing import Final

from focdle.judge.laws import TASKS
from focdle.judge.report import Verdict
from focdle.marking.doubts import Doubts, Reason
from focdle.marking.sheet import Sheet
from focdle.marking.students import Roll, Student
from focdle.shell.terminal import count

_FAULTS: Final = 2  # That are shown for each function.
_LEADERS: Final = 5


def listing(roll: Roll) -> Iterator[str]:
    for student in roll.students:
        yield f"{_who(student)}, late" if student.is_late else _who(student)
        names = ["/".join(upload.parts) for upload in student.files if upload.parts[-1]]
        yield from (f"  {name}" for name in names or ["(no file)"])
        yield from (f"  Note: {note}." for note in student.doubts + student.notes)


def reading(roll: Roll) -> Iterator[str]:
    """Say how the class was read, and what was left out."""
    layout = f"a {roll.site.name} download" if roll.site.name else "a folder, zip or file for each"
    yield f"Found {count(len(roll.students), 'student')}, read as {layout}."
    if roll.opened and not roll.site.name:
        yield f"{roll.opened[0]} was read as a class. If it is one student's work, use check."
    if roll.skipped:
        yield "Skipped:"
        yield from (f"  {entry}" for entry in roll.skipped)


def to_look_at(students: list[Student], doubts: Sequence[Doubts]) -> Iterator[str]:
    """Group the rows by reason, and give those that have the very same doubt one line."""
    if rows := sum(map(bool, doubts)):
        yield f"Look at {count(rows, 'row')}:"
    for reason in Reason:
        names = defaultdict[str, list[str]](list)
        for student, own in zip(students, doubts, strict=True):
            for doubt in (doubt for doubt in own if own[doubt] == reason):
                names[doubt].append(_who(student))
        if names:
            yield f"  {reason}:"
            commonest = sorted(names, key=lambda doubt: -len(names[doubt]))
            yield from (f"    {', '.join(names[doubt])}: {doubt}." for doubt in commonest)


def _who(student: Student) -> str:
    return f"{student.name} (id {student.id})" if student.id else student.name


def alone(sheet: Sheet) -> Iterator[str]:
    """Give the feedback of a class of one, and the time that no file may hold."""
    (marked,), (feedback,) = sheet.marks, sheet.feedback()
    yield feedback.rstrip("\n")
    if marked.card.lengths:
        yield "Alone, a guesser always ranks first. In a class, a lower mean ranks higher."
    allowed = sheet.contest.time_limit
    so_far = [0, *(min(seconds, allowed) for seconds in marked.card.seconds)]
    if marked.card.seconds:
        yield f"The guesser used {so_far[-1]:.1f} of the {allowed:g} seconds allowed."
    if marked.card.finished is not None:
        spans = zip(sheet.contest.difficulties, pairwise(so_far), strict=False)
        yield (
            "Seconds, by difficulty: "
            + ", ".join(f"{end - start:.1f} at {n}" for n, (start, end) in spans)
            + "."
        )
    if marked.card.finished:
        yield f"Its mean so far was {mean(marked.card.finished):.2f} guesses."


def results(sheet: Sheet) -> Iterator[str]:
    columns = zip(*(marked.verdicts for marked in sheet.marks), strict=True)
    for name, column in zip(TASKS, columns, strict=True):
        yield f"{name}:"
        yield "  " + ", ".join(f"{column.count(v)} {v}" for v in Verdict if v in column)
    if faults := list(_commonest_faults(sheet)):
        yield from ["Commonest faults:", *faults]
    pairs = zip(sheet.places, sheet.labels, strict=True)
    if leaders := sorted((place.rank, name, place.mean) for place, name in pairs if place.rank):
        yield "Leaders:"
        yield from (f"  {rank}. {name}: {mean:.4f}" for rank, name, mean in leaders[:_LEADERS])


def _commonest_faults(sheet: Sheet) -> Iterator[str]:
    for number, name in enumerate(TASKS):
        faults = Counter(sorted(fault for marked in sheet.marks for fault in marked.faults[number]))
        yield from (f"  {n} {name} {fault}" for fault, n in faults.most_common(_FAULTS))

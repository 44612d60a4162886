"""Mark everyone on all cores. A fault of the machine stops the run, and is in nobody's row."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import Final

from focdle.judge.runner.machine import tells_of_a_shortage
from focdle.judge.runner.program import CRASHED
from focdle.marking.contest import Contest
from focdle.marking.marks import Marked, mark_student, unmarked
from focdle.marking.record import Slot
from focdle.marking.students import Student
from focdle.solver.workers import WorkerKilled, in_parallel

KILLED: Final = "the process that marked this work was killed twice, so mark it by hand"
_STARVED: Final = "its code crashed or ran out of disk or memory, even when it was marked alone"


def mark_all(
    contest: Contest, jobs: list[tuple[Student, Slot]]
) -> Generator[tuple[Slot, Marked], None, None]:
    """Whoever may have suffered for another student's code is marked again at the end, alone."""
    again = []
    with in_parallel(partial(_first_try, contest), jobs) as results:
        for index, result in results:
            if isinstance(result, Marked):
                yield jobs[index][1], result
            else:
                again.append(index)
    for student, slot in (jobs[index] for index in sorted(again)):
        slot.save(marked := _second_try(contest, student))
        yield slot, marked


def _first_try(contest: Contest, job: tuple[Student, Slot]) -> Marked | None:
    student, slot = job
    if _may_have_starved(marked := mark_student(contest, student)):
        return None
    slot.save(marked)
    return marked


def _second_try(contest: Contest, student: Student) -> Marked:
    with in_parallel(partial(mark_student, contest), [student]) as results:
        ((_, result),) = results
    if isinstance(result, WorkerKilled):
        return unmarked(student, KILLED)
    if isinstance(result, Exception):
        cause = str(result) or type(result).__name__
        raise OSError(f"stopped at {student.name}, through no fault of theirs: {cause}")
    return replace(result, notes=[_STARVED] * _may_have_starved(result) + result.notes)


def _may_have_starved(marked: Marked) -> bool:
    text = "\n".join([*marked.feedback, marked.entry.loss])
    return tells_of_a_shortage(text) or CRASHED in text

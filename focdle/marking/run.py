"""Mark everyone on all cores. A fault of the machine stops the run, and is in nobody's row."""

from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import Final

from returns.curry import partial

from focdle.judge.runner.files import UnreadableFile
from focdle.judge.runner.program import OurFault
from focdle.judge.uploads import Changed
from focdle.marking.contest import Contest
from focdle.marking.doubts import Reason
from focdle.marking.marks import Marked, mark_student, unmarked
from focdle.marking.students import Student
from focdle.workers import WorkerKilled, in_parallel

_KILLED: Final = "the process that marked this work was killed twice, so mark it by hand"
_STARVED: Final = "its code crashed or ran out of disk or memory, even when it was marked alone"
_USUAL: Final = {"returned", "raised"}


def mark_all(
    contest: Contest, students: Mapping[int, Student]
) -> Generator[tuple[int, Marked], None, None]:
    """Whoever may have suffered for another student's code is marked again at the end, alone."""
    numbers, again, is_alone = list(students), [], len(students) == 1
    with in_parallel(partial(mark_student, contest), list(students.values())) as results:
        for index, result in results:
            if isinstance(result, Changed | UnreadableFile):
                raise result
            if isinstance(result, Marked) and (is_alone or {*result.endings} <= _USUAL):
                yield numbers[index], _with_cause(result)
            else:
                again.append(numbers[index])
    for number in sorted(again):
        yield number, _alone(contest, students[number])


def _alone(contest: Contest, student: Student) -> Marked:
    with in_parallel(partial(mark_student, contest), [student]) as results:
        ((_, result),) = results
    if isinstance(result, WorkerKilled):
        return unmarked(student, _KILLED)
    if isinstance(result, OurFault):
        return unmarked(student, str(result))
    if isinstance(result, Exception):
        cause = str(result) or type(result).__name__
        raise OSError(f"stopped at {student.name}, through no fault of theirs: {cause}")
    return _with_cause(result)


def _with_cause(result: Marked) -> Marked:
    if {"starved", "crashed"} & set(result.endings):
        return replace(result, doubts={_STARVED: Reason.STARVED, **result.doubts})
    return result

"""`focdle mark`: a whole class, and the lecture's contest."""

import re
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Annotated, Final

import typer

from focdle.cli.commands.options import Difficulties, FixedSeed
from focdle.shell.terminal import BadInput, progress, say
from focdle.solver.workers import in_parallel
from focdle.spec import DIFFICULTIES

_GAMES: Final = 12  # At each of the nine difficulties, which makes the lecture's "over 100".
_MAX_GAMES: Final = 10_000


def mark(
    folder: Annotated[Path, typer.Argument(help="The class: a folder, or a zip as downloaded.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the results.")],
    places: Annotated[
        str, typer.Option(metavar="A,B", help="The best A earn 2 marks, and the next B earn 1.")
    ] = "50,150",
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="A guesser's time for all its contest games.")
    ] = 20,
    seed: FixedSeed = 0,
    games: Annotated[
        int, typer.Option(min=1, max=_MAX_GAMES, metavar="N", help="Games at each difficulty.")
    ] = _GAMES,
    difficulty: Difficulties = None,
) -> None:
    """Check a whole class, and run the contest for bonus marks.

    It writes marks.csv, settings.json and a feedback file for each student. It reads a download
    from Canvas or Moodle as it comes, or else one folder, zip or .py file for each student.

    This runs a temporary copy of each student's code, with your permissions. It is not a sandbox.

    \b
    Examples:
      focdle mark submissions.zip --out results
      focdle mark submissions --out results --places 5,15 --difficulty 10 --games 200
    """
    # Only now, so that other commands start sooner.
    from focdle.cli.display.marksheet import Marksheet
    from focdle.marking.contest import Contest
    from focdle.marking.marks import mark_student
    from focdle.marking.students import find_students

    if not (cuts := re.fullmatch(r" *([0-9]{1,9}) *, *([0-9]{1,9}) *", places)):
        raise BadInput(f"--places takes two whole numbers, as in 50,150, and not {places!r}")
    if not (isfinite(time_limit) and time_limit > 0):
        raise BadInput(f"--time-limit takes a number of seconds above 0, and not {time_limit:g}")
    if not (folder.is_dir() or folder.is_file()):
        raise BadInput(f"cannot read {folder}: no such folder or zip")
    for inner, outer in ((out, folder), (out / "feedback", folder), (folder, out / "feedback")):
        if inner.resolve().is_relative_to(outer.resolve()):
            raise BadInput(f"{inner} lies inside {outer}, and the class must not change")
    students, skipped = find_students(folder)
    remarks = ["Skipped:", *(f"  {entry}" for entry in skipped)] if skipped else []
    if not students:
        raise BadInput(
            "\n".join([f"{folder} has no students: no folder, zip or program", *remarks])
        )
    if len(students) == 1 and not students[0].id:
        remarks.append(f"{students[0].name} was read as one student. If it is a class, mark that.")

    difficulties = tuple(sorted(set(difficulty or DIFFICULTIES)))
    contest = Contest(seed, time_limit, games, difficulties, (int(cuts[1]), int(cuts[2])))
    with (
        Marksheet(out, students, contest) as sheet,
        in_parallel(partial(mark_student, contest), students) as done,
        progress(len(students)) as advance,
    ):
        advance("marking", 0)
        task_4 = contest.task_4()
        for index, marked in done:
            sheet.add(index, marked)
            advance("marking", 1)
        summary = sheet.finish(task_4)
    say("\n".join([summary, *remarks]))

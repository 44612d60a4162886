"""`focdle mark`: a whole class, and the lecture's contest."""

import re
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from focdle.cli.commands.options import FixedSeed
from focdle.shell.terminal import BadInput, progress, say
from focdle.solver.workers import in_parallel


def mark(
    folder: Annotated[Path, typer.Argument(help="One subfolder or .py file for each student.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the results.")],
    places: Annotated[
        str, typer.Option(metavar="A,B", help="The best A earn 2 marks, and the next B earn 1.")
    ] = "50,150",
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="A guesser's time for all its contest games.")
    ] = 20,
    seed: FixedSeed = 0,
) -> None:
    """Check a whole class, and run the contest for bonus marks.

    It writes marks.csv, settings.json and a feedback file for each student.

    This runs a temporary copy of each student's code, with your permissions. It is not a sandbox.

    \b
    Examples:
      focdle mark submissions --out results
      focdle mark submissions --out results --places 5,15 --seed 2026
    """
    # Only now, so that other commands start sooner.
    from focdle.cli.display.marksheet import Marksheet
    from focdle.judge.marks import mark_student, students_in, task_4_record

    if not (cuts := re.fullmatch(r" *([0-9]{1,9}) *, *([0-9]{1,9}) *", places)):
        raise BadInput(f"--places takes two whole numbers, as in 50,150, and not {places!r}")
    if not (isfinite(time_limit) and time_limit > 0):
        raise BadInput(f"--time-limit takes a number of seconds above 0, and not {time_limit:g}")
    if not folder.is_dir():
        raise BadInput(f"cannot read {folder}: no such folder")
    for written in (out, out / "feedback"):
        if written.resolve().is_relative_to(folder.resolve()):
            raise BadInput(f"{written} lies inside {folder}, which must not change")
    students = students_in(folder)
    if not students:
        raise BadInput(f"{folder} has no students: no subfolder, and no .py file")

    sheet = Marksheet(out, list(students), seed, time_limit, (int(cuts[1]), int(cuts[2])))
    work = partial(mark_student, seed, time_limit)
    with (
        sheet,
        in_parallel(work, list(students.values())) as done,
        progress(len(students)) as advance,
    ):
        advance("marking", 0)
        task_4 = task_4_record(seed)
        for index, marked in done:
            sheet.add(index, marked)
            advance("marking", 1)
        summary = sheet.finish(task_4)
    say(summary)

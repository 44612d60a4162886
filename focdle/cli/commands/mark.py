"""`focdle mark`: a whole class, and the lecture's contest."""

import re
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from typing import Annotated, Final

import typer

from focdle.cli.commands.options import Difficulties, FixedSeed
from focdle.shell.entry import whole_number
from focdle.shell.terminal import BadInput, count, printable, progress, say, say_verbatim, warn
from focdle.spec import DIFFICULTIES

_GAMES: Final = 12  # At each of the nine difficulties, which makes the lecture's "over 100".
_MAX_GAMES: Final = 10_000


def _seconds(text: str | float) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise typer.BadParameter(f"{text!r} is not a number of seconds above 0")


def mark(
    folder: Annotated[Path, typer.Argument(help="The class's folder or zip, or your own FILE.py.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write.")] = None,
    list_only: Annotated[
        bool, typer.Option("--list", help="Show who is in the class, and run nothing.")
    ] = False,
    places: Annotated[
        str, typer.Option(metavar="A,B", help="The best A earn 2 marks, and the next B earn 1.")
    ] = "50,150",
    time_limit: Annotated[
        float,
        typer.Option(
            parser=_seconds, metavar="SECONDS", help="A guesser's time for all its contest games."
        ),
    ] = 20,
    seed: FixedSeed = 0,
    games: Annotated[
        int, whole_number("Games at each difficulty.", range(1, _MAX_GAMES + 1))
    ] = _GAMES,
    difficulty: Difficulties = None,
) -> None:
    """Check a whole class, and run the contest for bonus marks.

    It writes marks.csv, settings.json and a feedback file for each student. It reads a download
    from Canvas, Moodle or Blackboard, or else one folder, zip or .py file for each student. If it
    is stopped, the same command goes on from there.

    Given one .py file and no --out, it prints that student's feedback and writes nothing.

    This runs a temporary copy of each student's code, with your permissions. It is not a sandbox.

    \b
    Examples:
      focdle mark mine.py
      focdle mark submissions.zip --list
      focdle mark submissions.zip --out results
      focdle mark submissions --out results --places 5,15 --difficulty 10 --games 200
    """
    # Only now, so that other commands start sooner.
    from focdle.cli.display import summary
    from focdle.judge.uploads import check_unchanged, stamps_at
    from focdle.marking.contest import Contest
    from focdle.marking.doubts import Reason
    from focdle.marking.publish import publish
    from focdle.marking.run import mark_all
    from focdle.marking.sheet import Sheet
    from focdle.marking.students import find_students
    from focdle.marking.unfinished import Unfinished

    if not (cuts := re.fullmatch(r" *([0-9]{1,9}) *, *([0-9]{1,9}) *", places)):
        raise BadInput(f"--places takes two whole numbers, as in 50,150, and not {places!r}")
    if not (folder.is_dir() or folder.is_file()):
        raise BadInput(f"cannot read {folder}: no such folder or zip")
    listed, roll = {} if list_only else stamps_at(folder), find_students(folder)
    if not roll.students:
        cause = f"{folder} has no students: no folder, zip or program"
        raise BadInput("\n".join([cause, *list(summary.reading(roll))[1:]]))
    if list_only:
        known = [dict.fromkeys(student.doubts, str(Reason.HANDED_IN)) for student in roll.students]
        doubts = summary.to_look_at(roll.students, known)
        say_verbatim("\n".join([*summary.listing(roll), *summary.reading(roll), *doubts]))
        return
    difficulties = tuple(sorted(set(difficulty or DIFFICULTIES)))
    contest = Contest(seed, time_limit, games, difficulties, (int(cuts[1]), int(cuts[2])))
    is_alone = roll.students[0].program is not None
    if out is None and not is_alone:
        raise BadInput("give --out DIR for the results, or --list to see who is in the class")
    if out is None:
        with progress(1) as advance:
            advance("marking", 0)
            marks = dict(mark_all(contest, {0: roll.students[0]}))
        say_verbatim("\n".join(summary.alone(Sheet(contest, roll.students, [marks[0]], printable))))
        return
    for inner, outer in ((out, folder), (out / "feedback", folder), (folder, out / "feedback")):
        if inner.resolve().is_relative_to(outer.resolve()):
            raise BadInput(f"{inner} lies inside {outer}, and the class must not change")
    with (unfinished := Unfinished(out, contest)).locked():
        slots = list(map(unfinished.slot, roll.students))
        done = {slot: marked for slot in slots if (marked := slot.load())}
        if done:
            warn(f"Going on from a stopped run: {len(done)} of {len(slots)} students are done.")
        elif unfinished.has_results():
            why = "A run was stopped, but the files, settings or version differ."
            warn(f"{why} Marking everyone again.")
        try:
            left = {n: roll.students[n] for n, slot in enumerate(slots) if slot not in done}
            with progress(len(slots)) as advance, closing(mark_all(contest, left)) as results:
                advance("marking", len(done))
                for number, marked in results:
                    slots[number].save(marked)
                    done[slots[number]] = marked
                    advance("marking", 1)
            check_unchanged(folder, listed)
            sheet = Sheet(contest, roll.students, [done[slot] for slot in slots], printable)
            sheet.write(draft := unfinished.new_draft())
            home, remarks = publish(draft, out)
        except BaseException:
            warn(f"Stopped with {len(done)} of {len(slots)} done. Run the same command to go on.")
            raise
        unfinished.delete()
    first = f"Marked {count(len(slots), 'student')}: see {home / 'marks.csv'}"
    rest = summary.alone(sheet) if is_alone else [*summary.results(sheet), *summary.reading(roll)]
    doubts = summary.to_look_at(roll.students, [marked.doubts for marked in sheet.marks])
    say("\n".join([first, *remarks, *rest, *doubts]))

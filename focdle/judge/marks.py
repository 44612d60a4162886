"""A whole class: each student's verdicts, and the lecture's contest for bonus marks."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from shutil import copy
from tempfile import TemporaryDirectory
from typing import Final

from focdle.judge.faults import Fault
from focdle.judge.findings import Findings
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Report
from focdle.judge.runner.files import programs_in
from focdle.judge.runner.program import Function, Program
from focdle.judge.runner.workspace import Source
from focdle.judge.verdicts import Results, check_files
from focdle.plain import to_strategy
from focdle.spec import draw_secret
from focdle.spec.equation import DIFFICULTIES
from focdle.tournament import Record, compete, lecture_strategy

GAMES_EACH: Final = 12  # At each of the nine difficulties, which makes the lecture's "over 100".
_NO_STUDENTS: Final = ("__MACOSX", "__pycache__")
_GUESSER: Final = "create_better_guess"


@dataclass(frozen=True)
class Marked:
    results: Results
    record: Record | None = None  # Of the contest, up to and including any first loss.


@dataclass(frozen=True)
class Place:
    """A student's place in the contest, and in words what came of it."""

    remark: str
    mean: float | None = None
    rank: int | None = None
    marks: int = 0


def students_in(folder: Path) -> dict[str, Path]:
    """Find each student's folder or file, by name."""
    students: dict[str, Path] = {}
    taken: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        is_theirs = path.is_dir() or path.suffix.lower() == ".py"
        if is_theirs and not path.name.startswith(".") and path.name not in _NO_STUDENTS:
            name = path.name if path.is_dir() else path.stem
            # On Windows and macOS, names that differ only in case would share a feedback file.
            if (other := taken.setdefault(name.casefold(), path)) != path:
                raise ValueError(f"{other.name} and {path.name} are both {name}: rename one")
            students[name] = path
    return dict(sorted(students.items()))


def mark_student(seed: int, time_limit: float, path: Path) -> Marked:
    """Check one student's work, and play their guesser. Nothing that is wrong with it raises."""
    try:
        with TemporaryDirectory() as scratch:
            if path.is_dir():
                sources = [Source(file, path, str(file)) for file in programs_in(path, TASKS)]
            else:  # The files beside it are other students'.
                sources = [Source(Path(copy(path, scratch)), Path(scratch), str(path))]
            results = check_files(seed, sources, lambda: None, share_out=False)
            entries = [s for s in sources if s.name == results.reports[_GUESSER].file]
            return Marked(results, play_contest(seed, time_limit, entries[0]) if entries else None)
    except (ValueError, OSError) as error:
        unread = Report(str(path), Findings((Fault(Law.ANSWERS, f"It must load: {error}."),)))
        return Marked(Results(dict.fromkeys(TASKS, unread), []))


def play_contest(seed: int, time_limit: float, source: Source) -> Record:
    """Play the games in a new process, and stop at the first that is lost."""
    record = Record.empty()
    with Program(source, TASKS, seed) as program:
        guesser = Function(program, _GUESSER).as_guesser(Random(f"guesses {seed}"), time_limit)
        for secret in contest_secrets(seed):
            record += compete(to_strategy(guesser, len(secret)), [secret])
            if record.losses:
                break
    return record


@cache
def contest_secrets(seed: int) -> list[str]:
    rng = Random(f"contest {seed}")
    return [str(draw_secret(rng, n).unwrap()) for n in DIFFICULTIES for _ in range(GAMES_EACH)]


def task_4_record(seed: int) -> Record:
    """Play the contest's secrets with Task 4, in the lecture's loop."""
    rng = Random(f"guesses {seed}")
    games = (compete(lecture_strategy(rng, len(s)), [s]) for s in contest_secrets(seed))
    return sum(games, Record.empty())


def places(records: Sequence[Record | None], task_4: Record, cuts: tuple[int, int]) -> list[Place]:
    """Rank the guessers that won every game. Ties share the better rank, and so its marks."""
    means = sorted(record.mean for record in records if record and not record.losses)

    def place(record: Record | None) -> Place:
        if record is None:
            return Place(f"There is no {_GUESSER} to play.")
        if record.losses:
            loss = record.losses[0]
            return Place(f"No rank: it must win every game, but on {loss.secret}: {loss.reason}.")
        rank = 1 + bisect_left(means, record.mean)
        remark = (
            f"Rank {rank} of {len(means)}, with a mean of {record.mean:.4f} guesses over "
            f"{record.games} games. Task 4 takes {task_4.mean:.4f}."
        )
        if not record.beats(task_4):
            remark += " It does not beat Task 4 by more than sampling error."
            return Place(remark, record.mean, rank)
        return Place(remark, record.mean, rank, (rank <= cuts[0]) + (rank <= sum(cuts)))

    return list(map(place, records))

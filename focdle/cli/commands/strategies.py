"""The values of `--strategy`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Final

from returns.curry import partial

from focdle.judge.runner.files import UnreadableFile, near_spellings
from focdle.plain import to_strategy
from focdle.shell.terminal import BadInput, warn
from focdle.spec import Strategy
from focdle.tournament import Record, lecture_strategy

if TYPE_CHECKING:
    from focdle.judge.runner.program import Program
    from focdle.judge.runs import Runs

Games = Callable[[Strategy], Record]  # Plays some games of one difficulty.
Entrant = Callable[[Random, int, Games], Record]  # Has its strategy play those.

STRATEGY_HELP: Final = (
    "better, lecture, or your own FILE.py:FUNCTION that takes (all_info, difficulty). "
    "That runs your code, and is not a sandbox."
)


def check_hard(names: list[str], hard: bool) -> None:
    if hard and "better" not in names:
        raise BadInput("--hard changes how the better strategy plays, and no other")


@contextmanager
def open_entrant(name: str, seed: int, hard: bool) -> Iterator[Entrant]:
    """Look a strategy up by name. If a user's own does not load, raise `UnreadableFile`."""
    path, _, function = name.rpartition(":")
    if name == "better":
        from focdle.solver.player import best_guess, hard_guess  # Only now, as it loads numpy.

        yield lambda rng, n, games: games(partial(hard_guess if hard else best_guess, n))
    elif name == "lecture":
        yield lambda rng, n, games: games(lecture_strategy(rng, n))
    elif not (path and function):
        raise BadInput(f"unknown strategy {name!r}: use better, lecture or FILE.py:FUNCTION")
    else:
        # Only now, as they are slow to load.
        from focdle.judge.runs import Runs, Trouble
        from focdle.judge.work import work_at

        if Path(path).is_dir() or path.lower().endswith(".zip"):
            raise UnreadableFile(f"cannot read {path}: it is a folder or a zip, and no program")
        wanted = [function, "create_guess", "create_better_guess"]  # To know a game on import.
        with work_at(Path(path)) as work, Runs(work.sources[0], wanted, seed) as runs:
            for note in work.notes:
                warn(note)
            program, _ = runs.best(
                lambda p: p, lambda p: Trouble.of_loading(has_failed=function not in p.functions)
            )
            _check_loaded(program, function)
            warn_once = cache(warn)
            yield partial(_enter, runs, function, warn_once)


def _enter(
    runs: "Runs",
    name: str,
    warn_once: Callable[[str], None],
    rng: Random,
    difficulty: int,
    games: Games,
) -> Record:
    from focdle.judge.runner.program import Function
    from focdle.judge.runs import Trouble

    def attempt(program: "Program") -> tuple[Record, Trouble]:
        function = Function(program, name)
        record = games(to_strategy(function.as_guesser(copy(rng)), difficulty))
        if record.wins:
            return record, Trouble(wrongness=len(record.losses))
        return record, Trouble.stopped(has_answered="returned" in function.endings)

    (record, _), used = runs.best(attempt, itemgetter(1))
    for problem in (runs.helped if used else runs.own).problems:
        warn_once(problem)
    if used:
        warn_once(f"{runs.source.name} {used}.")
    return record


def _check_loaded(program: "Program", name: str) -> None:
    if name not in program.functions:
        for problem in program.problems:
            warn(problem)
        hints = (
            f". Did you mean {near}?" for near in near_spellings(name, program.defined, [name])
        )
        raise UnreadableFile(
            f"{program.source.name} gives no function named {name!r}{next(hints, '')}"
        )
    names, counts = program.functions[name]
    if 2 not in counts:
        warn(f"Check the signature: {name} takes ({', '.join(names)}), not (all_info, difficulty).")

"""The values of `--strategy`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Final

from focdle.cli.terminal import BadInput, warn
from focdle.plain import to_strategy
from focdle.runner.program import Program
from focdle.solver.player import best_guess
from focdle.spec import Strategy
from focdle.tournament import lecture_strategy

Entrant = Callable[[Random, int], Strategy]  # Makes a strategy for one difficulty.

STRATEGY_HELP: Final = (
    "better, lecture, or your own FILE.py:FUNCTION that takes (all_info, difficulty). "
    "That runs your code, and is not a sandbox."
)


@contextmanager
def open_entrant(name: str) -> Iterator[Entrant]:
    """Look a strategy up by name, loading it in a child process if it is a user's."""
    path, _, function = name.rpartition(":")
    if name == "better":
        yield lambda rng, difficulty: partial(best_guess, difficulty)
    elif name == "lecture":
        yield lecture_strategy
    elif not (path and function):
        raise BadInput(f"unknown strategy {name!r}: use better, lecture or FILE.py:FUNCTION")
    else:
        with Program(Path(path)) as program:
            for problem in program.problems:
                warn(problem)
            if function not in program.functions:
                raise BadInput(f"{path} gives no function named {function!r}")
            yield lambda rng, difficulty: to_strategy(program.guesser(function, rng), difficulty)

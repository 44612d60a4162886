"""Play every secret by walking a strategy's decision tree, which chooses each guess only once."""

from collections.abc import Callable, Iterator
from types import MappingProxyType
from typing import Final

import numpy as np
from returns.curry import partial

from mastermind.solver.choice import choose
from mastermind.solver.greedy import entropy, greedy_guess, minimax
from mastermind.solver.packed import Lists, all_lists, feedbacks

Chooser = Callable[[tuple[int, ...], Lists, int], int]  # (past guesses, candidates, length) → guess

CHOOSERS: Final[MappingProxyType[str, Chooser]] = MappingProxyType(
    {
        "best": choose,
        "entropy": partial(greedy_guess, entropy),
        "minimax": partial(greedy_guess, minimax),
        "first": lambda past, candidates, length: int(candidates[0]),
    }
)


def game_lengths(chooser: Chooser, length: int) -> Iterator[int]:
    """Yield the number of guesses that each of the 3ⁿ secrets takes, in no set order."""
    lists = all_lists(length)
    return games_after(chooser, (), chooser((), lists, length), lists, length)


def games_after(
    chooser: Chooser, past: tuple[int, ...], guess: int, candidates: Lists, length: int
) -> Iterator[int]:
    """Yield the guesses that each candidate takes from here, if this one is next."""
    past, matches = tuple(dict.fromkeys([*past, guess])), feedbacks(guess, candidates)
    for feedback in np.unique(matches):
        if feedback == length:
            yield 1
        else:
            part = candidates[matches == feedback]
            games = games_after(chooser, past, chooser(past, part, length), part, length)
            yield from (1 + guesses for guesses in games)

"""Strategies that look one guess ahead. Minimax and entropy are two scores over part sizes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.packed import Lists, Sizes, part_sizes
from mastermind.solver.symmetry import distinct_guesses

Score = Callable[[Sizes], NDArray[np.float64]]  # One number for each guess. Lower is better.


def minimax(sizes: Sizes) -> NDArray[np.float64]:
    """Knuth's score: the size of the largest part."""
    largest: NDArray[np.float64] = sizes.max(axis=1).astype(np.float64)
    return largest


def entropy(sizes: Sizes) -> NDArray[np.float64]:
    """The sum of m log m over the parts, which is least where the feedback has most entropy."""
    m = np.arange(int(sizes.max()) + 1, dtype=np.float64)
    # Rounded, so that a tie is a tie in whatever order the terms were added.
    total: NDArray[np.float64] = (m * np.log(np.maximum(m, 1)))[sizes].sum(axis=1).round(7)
    return total


def greedy_guess(score: Score, past: tuple[int, ...], candidates: Lists, length: int) -> int:
    """Pick the guess with the best score. Ties go to a candidate, then to the first list."""
    if len(candidates) <= 2:
        return int(candidates[0])
    guesses = distinct_guesses(past, length)
    sizes = part_sizes(guesses, candidates, length)
    scores = score(sizes)
    tied = np.flatnonzero(scores == scores.min())
    return int(guesses[tied[sizes[tied, length].argmax()]])

"""Where a guess comes from: the book, else exact search if that is quick, else entropy."""

from collections.abc import Sequence
from typing import Final

from mastermind.game import Turn
from mastermind.solver.book import stored_guess
from mastermind.solver.exact import optimal_plan
from mastermind.solver.greedy import entropy, greedy_guess
from mastermind.solver.packed import Lists, all_lists, feedbacks, pack

# The most candidates that are searched exactly at each length. Shorter lengths have no limit.
EXACT_UP_TO: Final = {7: 40, 8: 24, 9: 14, 10: 12}


def choose(past: tuple[int, ...], candidates: Lists, length: int) -> int:
    """Choose a packed guess. A position that is searched exactly leads only to others that are."""
    if not past:  # By symmetry, every first guess is as good as any other.
        return int(candidates[0])
    if guess := stored_guess(past, candidates, length):
        return guess
    if len(candidates) <= EXACT_UP_TO.get(length, 3**length):
        return optimal_plan(past, candidates, length).guess
    return greedy_guess(entropy, past, candidates, length)


def remaining(history: Sequence[Turn], length: int) -> Lists:
    """Pack `candidates(history, length)`."""
    candidates = all_lists(length)
    for turn in history:
        candidates = candidates[feedbacks(pack(turn.guess), candidates) == turn.matches]
    return candidates

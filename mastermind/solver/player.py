"""`best_guess`: exact search where it is affordable, and entropy until it is."""

from collections.abc import Sequence
from typing import Final

from mastermind.game import NoListFits, Turn, as_history
from mastermind.solver.exact import optimal_plan
from mastermind.solver.greedy import entropy, greedy_guess
from mastermind.solver.packed import MAX_SOLVED_LENGTH, Lists, all_lists, feedbacks, pack, unpack
from mastermind.spec import Code, LengthOutOfRange, as_int

# The most candidates that are searched exactly at each length. Shorter lengths have no limit.
_EXACT_UP_TO: Final = {7: 40, 8: 24, 9: 14, 10: 12}


def best_guess(history: Sequence[Turn], length: int) -> Code:
    """Choose the next guess after any history, for lengths up to 10.

    Up to length 6 the guess is optimal. Beyond that, play is at least as good as entropy's.
    The best guess need not be a candidate: this one tells the last three apart.

    >>> from mastermind import Colour
    >>> best_guess([Turn([Colour.RED] * 3, 2), Turn([Colour.GREEN] * 3, 0)], 3)
    (RED, GREEN, BLUE)
    """
    turns = as_history(history, length)
    candidates = remaining(turns, length)
    if not len(candidates):
        raise NoListFits
    past = tuple(dict.fromkeys(pack(turn.guess) for turn in turns))
    return unpack(choose(past, candidates, length), length)


def choose(past: tuple[int, ...], candidates: Lists, length: int) -> int:
    """Choose a packed guess. A position that is searched exactly leads only to others that are."""
    if not past:  # By symmetry, every first guess is as good as any other.
        return int(candidates[0])
    if len(candidates) <= _EXACT_UP_TO.get(length, 3**length):
        return optimal_plan(past, candidates, length).guess
    return greedy_guess(entropy, past, candidates, length)


def remaining(history: Sequence[Turn], length: int) -> Lists:
    """Pack `candidates(history, length)`."""
    candidates = all_lists(check_length(length))
    for turn in history:
        candidates = candidates[feedbacks(pack(turn.guess), candidates) == turn.matches]
    return candidates


def check_length(length: int) -> int:
    """Pass a length through if the solver can play it."""
    if not 0 <= as_int(length) <= MAX_SOLVED_LENGTH:
        raise LengthOutOfRange(f"the solver plays lengths up to {MAX_SOLVED_LENGTH}, not {length}")
    return length

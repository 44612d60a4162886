"""Simplified Mastermind. The rules are in `spec.py`, and a whole game is in `game.py`."""

from mastermind.game import (
    MAX_GUESSES,
    History,
    NoListFits,
    Strategy,
    TooManyGuesses,
    Turn,
    candidates,
    first_candidate,
    fits,
    is_win,
    partition,
    play,
)
from mastermind.guards import LengthOutOfRange
from mastermind.solver.player import best_guess
from mastermind.spec import Code, Colour, SizeMismatch, feedback, generate_lists, test, valid_lists

__all__ = [
    "MAX_GUESSES",
    "Code",
    "Colour",
    "History",
    "LengthOutOfRange",
    "NoListFits",
    "SizeMismatch",
    "Strategy",
    "TooManyGuesses",
    "Turn",
    "best_guess",
    "candidates",
    "feedback",
    "first_candidate",
    "fits",
    "generate_lists",
    "is_win",
    "partition",
    "play",
    "test",
    "valid_lists",
]

# `test` is a `partial`, so `help` has nothing to say of it, and pytest would take it for a test.
vars(test).update(
    __test__=False,
    __doc__="""(b) Give the feedback on a guess when the secret is blue, green, red.

    >>> test([Colour.RED, Colour.GREEN, Colour.BLUE])
    1
    """,
)

"""Simplified Mastermind. The rules are in `spec.py`, and a whole game is in `game.py`."""

from mastermind import _startup  # noqa: F401 (it must run first)
from mastermind.game import History, NoListFits, Strategy, TooManyGuesses, Turn, candidates, play
from mastermind.guards import LengthOutOfRange
from mastermind.solver.player import best_guess
from mastermind.spec import Code, Colour, SizeMismatch, feedback, generate_lists, test, valid_lists

__all__ = [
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
    "generate_lists",
    "play",
    "test",
    "valid_lists",
]

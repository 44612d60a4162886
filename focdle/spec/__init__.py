"""The rules of FoCdle, pure and typed.

Read them in this order: `equation`, then Tasks 1 to 4 in `secret`, `clues`, `restrictions` and
`guess`, then `game`. `failures` names what can go wrong, and `guards` holds no rules.
"""

from focdle.spec.clues import Clue, Colour, History, Row, colour_guess
from focdle.spec.equation import Equation, Expression, Operator, evaluate, parse
from focdle.spec.failures import (
    BrokenRule,
    InvalidClue,
    InvalidEquation,
    InvalidGuess,
    LengthMismatch,
    NoSecretFits,
    NoSuchDifficulty,
    Rule,
    TooManyGuesses,
)
from focdle.spec.game import Strategy, play, random_strategy, with_retries
from focdle.spec.guess import draw_guess
from focdle.spec.restrictions import complies
from focdle.spec.secret import Chance, draw_secret

__all__ = [
    "BrokenRule",
    "Chance",
    "Clue",
    "Colour",
    "Equation",
    "Expression",
    "History",
    "InvalidClue",
    "InvalidEquation",
    "InvalidGuess",
    "LengthMismatch",
    "NoSecretFits",
    "NoSuchDifficulty",
    "Operator",
    "Row",
    "Rule",
    "Strategy",
    "TooManyGuesses",
    "colour_guess",
    "complies",
    "draw_guess",
    "draw_secret",
    "evaluate",
    "parse",
    "play",
    "random_strategy",
    "with_retries",
]

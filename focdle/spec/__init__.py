"""The rules of FoCdle, pure and typed.

Read them in this order: `equation`, then Tasks 1 to 4 in `secret`, `clues`, `restrictions` and
`guess`, then `game`.
"""

from focdle.spec.clues import Clue, Colour, History, Row, colour_guess
from focdle.spec.equation import Equation, Expression, Operator, evaluate, parse
from focdle.spec.failures import BrokenRule, Rule
from focdle.spec.game import Strategy, play, with_retries
from focdle.spec.guess import draw_guess
from focdle.spec.restrictions import complies
from focdle.spec.secret import draw_secret

__all__ = [
    "BrokenRule",
    "Clue",
    "Colour",
    "Equation",
    "Expression",
    "History",
    "Operator",
    "Row",
    "Rule",
    "Strategy",
    "colour_guess",
    "complies",
    "draw_guess",
    "draw_secret",
    "evaluate",
    "parse",
    "play",
    "with_retries",
]

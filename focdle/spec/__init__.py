"""The rules of FoCdle, pure and typed.

Read them in this order: `equation`, then Tasks 1 to 4 in `secret`, `clues`, `restrictions` and
`guess`, then `game`. `failures` names what can go wrong, and `guards` and `histories` only check
arguments.
"""

from focdle.spec.clues import (
    Clue,
    Colour,
    History,
    Row,
    colour_guess,
    guess_of,
    is_win,
    parse_row,
    show,
)
from focdle.spec.equation import (
    DIFFICULTIES,
    SYMBOLS,
    VALUES,
    Equation,
    Expression,
    Operator,
    equate,
    evaluate,
    parse,
)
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
from focdle.spec.game import (
    MAX_GUESSES,
    Strategy,
    fits,
    partition,
    play,
    random_strategy,
    with_retries,
)
from focdle.spec.guess import draw_guess, options
from focdle.spec.restrictions import (
    At,
    AtLeast,
    Exactly,
    NotAt,
    Restriction,
    complies,
    meets,
    restrictions_of,
    unmet,
)
from focdle.spec.secret import Chance, all_secrets, draw_secret

__all__ = [
    "DIFFICULTIES",
    "MAX_GUESSES",
    "SYMBOLS",
    "VALUES",
    "At",
    "AtLeast",
    "BrokenRule",
    "Chance",
    "Clue",
    "Colour",
    "Equation",
    "Exactly",
    "Expression",
    "History",
    "InvalidClue",
    "InvalidEquation",
    "InvalidGuess",
    "LengthMismatch",
    "NoSecretFits",
    "NoSuchDifficulty",
    "NotAt",
    "Operator",
    "Restriction",
    "Row",
    "Rule",
    "Strategy",
    "TooManyGuesses",
    "all_secrets",
    "colour_guess",
    "complies",
    "draw_guess",
    "draw_secret",
    "equate",
    "evaluate",
    "fits",
    "guess_of",
    "is_win",
    "meets",
    "options",
    "parse",
    "parse_row",
    "partition",
    "play",
    "random_strategy",
    "restrictions_of",
    "show",
    "unmet",
    "with_retries",
]

"""FoCdle, as the lecture presents it. The rules are in `focdle.spec`."""

from focdle import _startup  # noqa: F401 (it must run first)
from focdle import spec as spec
from focdle.plain import Guesser, Info, InfoLike, to_all_info, to_history, to_strategy
from focdle.spec.failures import (
    InvalidClue,
    InvalidEquation,
    InvalidGuess,
    LengthMismatch,
    NegativeRetries,
    NoSecretFits,
    NoSuchDifficulty,
    TooManyGuesses,
)
from focdle.spec.game import GCOUNT_MAX
from focdle.spec.secret import MAX_TRIALS
from focdle.tasks import (
    NOT_POSSIBLE,
    all_green,
    candidates,
    create_better_guess,
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
    solve_focdle,
)

__all__ = [
    "GCOUNT_MAX",
    "MAX_TRIALS",
    "NOT_POSSIBLE",
    "Guesser",
    "Info",
    "InfoLike",
    "InvalidClue",
    "InvalidEquation",
    "InvalidGuess",
    "LengthMismatch",
    "NegativeRetries",
    "NoSecretFits",
    "NoSuchDifficulty",
    "TooManyGuesses",
    "all_green",
    "candidates",
    "create_better_guess",
    "create_guess",
    "create_secret",
    "passes_restrictions",
    "set_colors",
    "solve_focdle",
    "to_all_info",
    "to_history",
    "to_strategy",
]

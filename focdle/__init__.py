"""FoCdle, as the lecture presents it. The rules are in `focdle.spec`."""

import os
import sys

# Under `python -m focdle`, and only then, look in the current folder last. That runs this file
# before `__main__.py`, and a student's `random.py` there would replace Python's.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].removeprefix("-m") == "focdle":
    sys.path.sort(key=lambda folder: folder == os.getcwd())

from focdle import spec as spec
from focdle.plain import Guesser, Info, InfoLike, Rows, to_all_info, to_history, to_strategy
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
    partition,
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
    "Rows",
    "TooManyGuesses",
    "all_green",
    "candidates",
    "create_better_guess",
    "create_guess",
    "create_secret",
    "partition",
    "passes_restrictions",
    "set_colors",
    "solve_focdle",
    "to_all_info",
    "to_history",
    "to_strategy",
]

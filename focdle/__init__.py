"""FoCdle, as the lecture presents it. The rules are in `focdle.spec`."""

from focdle.spec.game import GCOUNT_MAX
from focdle.spec.secret import MAX_TRIALS
from focdle.tasks import (
    NOT_POSSIBLE,
    all_green,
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
    "all_green",
    "create_better_guess",
    "create_guess",
    "create_secret",
    "passes_restrictions",
    "set_colors",
    "solve_focdle",
]

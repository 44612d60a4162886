"""From a history to a guess."""

from functools import lru_cache

from focdle.solver.candidates import fitting_secrets
from focdle.solver.openings import OPENINGS
from focdle.solver.search import choose
from focdle.solver.table import secret_count
from focdle.spec.clues import History
from focdle.spec.failures import NoSecretFits


@lru_cache(maxsize=8)  # The lecture's retries ask the same question up to 11 times running.
def best_guess(difficulty: int, history: History) -> str:
    """Choose the next guess. It depends only on which secrets remain."""
    if not history:
        return OPENINGS[difficulty]
    remaining = fitting_secrets(difficulty, history)
    if not len(remaining):
        raise NoSecretFits(f"no secret of difficulty {difficulty} fits these clues")
    if len(remaining) == secret_count(difficulty):
        return OPENINGS[difficulty]
    return choose(remaining, difficulty)

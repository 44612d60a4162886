"""From a history to a guess."""

from functools import lru_cache

from focdle.solver.book import second_guess
from focdle.solver.candidates import fitting_secrets, late_yellows, opening_key
from focdle.solver.hard import choose_candidate
from focdle.solver.openings import HARD_OPENINGS, OPENINGS
from focdle.solver.packed import Secrets, row_keys
from focdle.solver.search import choose
from focdle.solver.table import secret_count
from focdle.spec.clues import History
from focdle.spec.failures import NoSecretFits
from focdle.spec.histories import as_history


@lru_cache(maxsize=8)  # The lecture's retries ask the same question up to 11 times running.
def best_guess(difficulty: int, history: History) -> str:
    """Look the first two guesses up if we can, and search for any other."""
    if not history:
        return OPENINGS[difficulty]
    if (stored := _stored(difficulty, history)) is not None:
        return stored
    return off_book(_remaining(difficulty, history), difficulty)


def hard_guess(difficulty: int, history: History) -> str:
    """Choose a true equation that fits the rows, for a game that refuses anything else."""
    if not history:
        return HARD_OPENINGS[difficulty]
    return choose_candidate(_remaining(difficulty, history), difficulty)


def after_opening(candidates: Secrets, length: int) -> str:
    """Do as `best_guess` does, given the candidates that the opening has left."""
    key = int(row_keys(OPENINGS[length], candidates[:1])[0])
    return second_guess(length, key) or choose(candidates, length)


def off_book(candidates: Secrets, length: int) -> str:
    """Do as `best_guess` does after any other rows. If they told nothing, it opens now."""
    is_unopened = len(candidates) == secret_count(length)
    return OPENINGS[length] if is_unopened else choose(candidates, length)


def _remaining(difficulty: int, history: History) -> Secrets:
    remaining = fitting_secrets(difficulty, history)
    if not len(remaining):
        raise NoSecretFits(f"no secret of difficulty {difficulty} fits these clues")
    return remaining


def _stored(difficulty: int, history: History) -> str | None:
    if len(history) > 1:
        return None
    (row,) = as_history(history, difficulty)
    key = opening_key(OPENINGS[difficulty], row)
    return None if key is None or late_yellows(row) else second_guess(difficulty, key)

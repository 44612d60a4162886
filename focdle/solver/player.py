"""From a history to its candidates, and from the candidates to a guess."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from focdle.solver.openings import OPENINGS
from focdle.solver.packed import Secrets, keep_meeting, row_key, row_keys
from focdle.solver.search import choose
from focdle.solver.table import all_secrets, secret_count
from focdle.spec.clues import Colour, History, Row, check_positions, guess_of
from focdle.spec.equation import DIFFICULTIES
from focdle.spec.failures import NoSecretFits
from focdle.spec.restrictions import restrictions


@lru_cache(maxsize=8)  # The lecture's retries ask the same question up to 11 times running.
def best_guess(difficulty: int, history: History) -> str:
    """Choose the next guess. It depends only on which secrets remain."""
    if not history:
        return OPENINGS[difficulty]
    remaining = candidates(difficulty, history)
    if not len(remaining):
        raise NoSecretFits(f"no secret of difficulty {difficulty} fits these clues")
    if len(remaining) == secret_count(difficulty):
        return OPENINGS[difficulty]
    return choose(remaining, difficulty)


def candidates(difficulty: int, history: History) -> Secrets:
    """List the secrets that could have given every row, in the table's order."""
    rows = [_in_order(row) for row in check_positions(history, difficulty)]
    secrets = all_secrets(difficulty)
    if any(map(late_yellow, rows)):
        return secrets[:0]
    opened = next((row for row in rows if guess_of(row) == OPENINGS[difficulty]), None)
    if opened:
        index, key = _opening_index(difficulty), row_key(opened)
        start, stop = index.searchsorted(np.array([key, key + 1], dtype=np.uint64) << 32)
        secrets = secrets[index[start:stop].astype(np.uint32)]
        rows.remove(opened)
    return keep_meeting(restrictions(tuple(rows)), difficulty, secrets)


def late_yellow(row: Row) -> str | None:
    """Find a symbol that is yellow to the right of its own grey, which no colouring gives."""
    greys = set()
    for clue in row:
        if clue.colour is Colour.GREY:
            greys.add(clue.symbol)
        elif clue.colour is Colour.YELLOW and clue.symbol in greys:
            return clue.symbol
    return None


def _in_order(row: Row) -> Row:
    return tuple(sorted(row, key=lambda clue: clue.position))


@lru_cache(maxsize=len(DIFFICULTIES))
def _opening_index(difficulty: int) -> NDArray[np.uint64]:
    """Sort the table by the opening's rows, so that most games begin with a look-up, not a scan.

    Each entry has a row key in its high half, and a place in the table in its low half.
    """
    index = row_keys(OPENINGS[difficulty], all_secrets(difficulty)).astype(np.uint64)
    index <<= 32
    index |= np.arange(len(index), dtype=np.uint32)
    index.sort()
    return index

"""The stored second guesses. `python docs/scripts/second_guesses.py` writes them.

The file holds two arrays for each difficulty: the sorted keys of the opening's rows that leave
many secrets, and the packed guess to make after each.
"""

from functools import lru_cache
from pathlib import Path
from typing import Final

import numpy as np

from focdle.solver.packed import RowKeys, Secrets, unpack
from focdle.spec.equation import DIFFICULTIES

BOOK: Final = Path(__file__).with_name("second_guesses.npz")


def second_guess(difficulty: int, key: int) -> str | None:
    """Look up the guess to make after the opening got the row with this key, if one is stored."""
    keys, guesses = _page(difficulty)
    place = keys.searchsorted(np.uint32(key))
    if place == len(keys) or keys[place] != key:
        return None
    return unpack(int(guesses[place]), difficulty)


@lru_cache(maxsize=len(DIFFICULTIES))
def _page(difficulty: int) -> tuple[RowKeys, Secrets]:
    with np.load(BOOK, allow_pickle=False) as book:
        return book[f"keys_{difficulty}"], book[f"guesses_{difficulty}"]

"""The stored second guesses. `python docs/scripts/second_guesses.py` writes them.

Each difficulty has a file. An entry is the key of one of the opening's rows, and the packed guess
to make. The entries are sorted by key. They are not compressed, because unpacking them would slow a
cold start.
"""

from functools import lru_cache
from pathlib import Path
from typing import Final

import numpy as np

from focdle.solver.packed import RowKeys, Secrets, unpack
from focdle.spec.equation import DIFFICULTIES

BOOK: Final = Path(__file__).with_name("second_guesses")
ENTRY: Final = np.dtype([("key", "<u4"), ("guess", "<u8")])


def second_guess(difficulty: int, key: int) -> str | None:
    """Look up the guess to make after the opening got the row with this key, if one is stored."""
    keys, guesses = _page(difficulty)
    place = keys.searchsorted(np.uint32(key))
    if place == len(keys) or keys[place] != key:
        return None
    return unpack(int(guesses[place]), difficulty)


@lru_cache(maxsize=len(DIFFICULTIES))
def _page(difficulty: int) -> tuple[RowKeys, Secrets]:
    entries = np.load(BOOK / f"{difficulty}.npy", allow_pickle=False)
    return entries["key"].copy(), entries["guess"]

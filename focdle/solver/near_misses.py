"""Equations that only just pass or fail a history, for testing other people's Task 3."""

from typing import Final

import numpy as np

from focdle.solver.packed import meets, unpack
from focdle.solver.search import spread_sample
from focdle.solver.table import all_secrets
from focdle.spec.clues import History
from focdle.spec.restrictions import restrictions

_POOL: Final = 20_000


def near_misses(difficulty: int, history: History) -> list[str]:
    """For each restriction, find an equation that breaks it and as few others as may be.

    The first in the list is the one that breaks fewest of all, and often none.
    """
    pool = spread_sample(_POOL, all_secrets(difficulty))
    demands = dict.fromkeys(restrictions(history))
    broken = np.array([~meets(demand, difficulty, pool) for demand in demands], dtype=np.uint8)
    broken = broken.reshape(len(demands), len(pool))  # (restriction, equation)
    faults = broken.sum(axis=0, dtype=np.int16)
    closest = [faults.argmin(), *np.where(broken, faults, 999).argmin(axis=1)]
    return [unpack(int(secret), difficulty) for secret in pool[closest]]

"""Play every secret of a difficulty, by sharing the decision tree out among all cores."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Final

import numpy as np

from focdle.solver.book import second_guess
from focdle.solver.hard import choose_candidate
from focdle.solver.openings import HARD_OPENINGS, OPENINGS
from focdle.solver.packed import Secrets, row_keys
from focdle.solver.table import all_secrets
from focdle.solver.tree import game_lengths, games_after, outcomes
from focdle.solver.workers import in_parallel, or_raise

_PARTS_PER_BATCH: Final = 100


def census(difficulty: int, advance: Callable[[int], None], *, hard: bool = False) -> Counter[int]:
    """Count the games of each length. `advance` hears of each batch of secrets that is done."""
    wins, parts = outcomes(
        (HARD_OPENINGS if hard else OPENINGS)[difficulty], all_secrets(difficulty)
    )
    batches = [parts[i : i + _PARTS_PER_BATCH] for i in range(0, len(parts), _PARTS_PER_BATCH)]
    lengths = Counter([1] * wins)
    in_hard_mode = partial(game_lengths, difficulty, 1, chooser=choose_candidate)
    work = in_hard_mode if hard else partial(_after_opening, difficulty)
    with in_parallel(work, batches) as results:
        for _, result in results:
            lengths.update(done := or_raise(result))
            advance(done.total())
    return lengths


def _after_opening(difficulty: int, parts: list[Secrets]) -> Counter[int]:
    keys = row_keys(OPENINGS[difficulty], np.array([part[0] for part in parts]))
    lengths: Counter[int] = Counter()
    for key, part in zip(keys.tolist(), parts, strict=True):
        if stored := second_guess(difficulty, key):
            lengths.update(games_after(stored, 1, part))
        else:
            lengths.update(game_lengths(difficulty, 1, [part]))
    return lengths

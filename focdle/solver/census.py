"""Play every secret of a difficulty, by sharing the decision tree out among all cores."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Final

from focdle.solver.openings import OPENINGS
from focdle.solver.table import all_secrets
from focdle.solver.tree import game_lengths, outcomes
from focdle.workers import in_parallel

_PARTS_PER_BATCH: Final = 100


def census(difficulty: int, advance: Callable[[int], None]) -> Counter[int]:
    """Count the games of each length. `advance` hears of each batch of secrets that is done."""
    wins, parts = outcomes(OPENINGS[difficulty], all_secrets(difficulty))
    batches = [parts[i : i + _PARTS_PER_BATCH] for i in range(0, len(parts), _PARTS_PER_BATCH)]
    lengths = Counter([1] * wins)
    with in_parallel(partial(game_lengths, difficulty, 1), batches) as results:
        for _, done in results:
            lengths.update(done)
            advance(done.total())
    return lengths

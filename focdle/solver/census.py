"""Play every secret of a difficulty, by sharing the decision tree out among all cores."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from returns.curry import partial

from focdle.solver.hard import choose_candidate
from focdle.solver.openings import HARD_OPENINGS, OPENINGS
from focdle.solver.player import after_opening
from focdle.solver.search import choose
from focdle.solver.table import all_secrets
from focdle.solver.tree import game_lengths, outcomes
from focdle.workers import in_parallel, result_of

_PARTS_PER_BATCH: Final = 100


def census(difficulty: int, advance: Callable[[int], None], *, hard: bool = False) -> Counter[int]:
    """Count the games of each length. `advance` hears of each batch of secrets that is done."""
    wins, parts = outcomes(
        (HARD_OPENINGS if hard else OPENINGS)[difficulty], all_secrets(difficulty)
    )
    batches = [parts[i : i + _PARTS_PER_BATCH] for i in range(0, len(parts), _PARTS_PER_BATCH)]
    lengths = Counter([1] * wins)
    second, later = (choose_candidate, choose_candidate) if hard else (after_opening, choose)
    work = partial(game_lengths, difficulty, 1, first=second, chooser=later)
    with in_parallel(work, batches) as results:
        for _, report in results:
            lengths.update(done := result_of(report))
            advance(done.total())
    return lengths

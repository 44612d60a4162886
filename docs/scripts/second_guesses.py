"""Search long for FoCdle's second guesses, and rewrite `focdle/solver/second_guesses/`.

It draws no random numbers and never reads the clock, so every run finds the same guesses.
"""

from argparse import ArgumentParser
from functools import partial
from itertools import islice
from multiprocessing import Pool
from typing import Final

import numpy as np
from rich.progress import track

from focdle.solver.book import BOOK, ENTRY, LARGE
from focdle.solver.openings import OPENINGS
from focdle.solver.packed import Secrets, pack, row_keys
from focdle.solver.scoring import Scorer
from focdle.solver.search import choose, explore, spell
from focdle.solver.table import all_secrets
from focdle.solver.tree import games_after, outcomes
from focdle.spec.equation import DIFFICULTIES

_STARTS: Final = 200
_STEPS: Final = dict.fromkeys(DIFFICULTIES, 225) | dict.fromkeys([7, 8, 9], 600)
_FINALISTS: Final = 3


def large_parts(difficulty: int) -> list[Secrets]:
    """List the large sets of secrets that the opening leaves, in the order of their rows' keys."""
    _, parts = outcomes(OPENINGS[difficulty], all_secrets(difficulty))
    return [part for part in parts if len(part) > LARGE]


def find_second_guess(difficulty: int, part: Secrets) -> str:
    """Search on an estimate, then let real play pick among the best finds.

    The quick search's guess is a finalist too, and no guess may lengthen its longest game beyond
    four. So a stored guess is never worse than having none.
    """
    finds: dict[float, str] = {}  # By cost, because guesses that cost the same mostly split alike.
    for guess, cost in islice(explore(Scorer(part, difficulty), _STARTS), _STEPS[difficulty]):
        finds.setdefault(cost, spell(guess))
        if cost <= 0:
            break
    quick = choose(part, difficulty)
    finalists = dict.fromkeys([quick, *(finds[cost] for cost in sorted(finds)[:_FINALISTS])])
    results = {guess: _play(guess, part) for guess in finalists}
    allowed = max(4, results[quick][1])
    return min((g for g in results if results[g][1] <= allowed), key=results.__getitem__)


def _play(guess: str, part: Secrets) -> tuple[int, int]:
    """Give the total guesses and the longest game, if this is the second guess."""
    lengths = games_after(guess, 1, part)
    return sum(lengths.elements()), max(lengths)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("difficulties", nargs="*", type=int, default=DIFFICULTIES)
    with Pool() as pool:
        for difficulty in parser.parse_args().difficulties:
            parts = large_parts(difficulty)
            found = pool.imap(partial(find_second_guess, difficulty), parts, chunksize=8)
            guesses = [pack(g) for g in track(found, f"difficulty {difficulty}", len(parts))]
            keys = row_keys(OPENINGS[difficulty], np.array([part[0] for part in parts]))
            entries = np.array(list(zip(keys.tolist(), guesses, strict=True)), dtype=ENTRY)
            np.save(BOOK / f"{difficulty}.npy", entries)


if __name__ == "__main__":
    main()

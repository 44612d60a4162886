"""Search long for FoCdle's second guesses, and rewrite `focdle/solver/second_guesses/`.

It draws no random numbers and never reads the clock, so every run finds the same guesses.
"""

from argparse import ArgumentParser
from itertools import islice
from multiprocessing import Pool
from typing import Final

import numpy as np
from returns.curry import partial
from rich.progress import track

from focdle.solver.book import BOOK, ENTRY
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
LARGE: Final = 32  # The quick search of a larger part is slow enough to be worth sparing.


def parts_to_search(difficulty: int) -> list[Secrets]:
    """List the opening's parts that leave a choice, in the order of their rows' keys."""
    _, parts = outcomes(OPENINGS[difficulty], all_secrets(difficulty))
    return [part for part in parts if len(part) > 2]


def guess_to_store(difficulty: int, part: Secrets) -> str | None:
    """A small part has an entry only if the long search beats the quick one."""
    guess = find_second_guess(difficulty, part)
    return guess if len(part) > LARGE or guess != choose(part, difficulty) else None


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
            parts = parts_to_search(difficulty)
            found = pool.imap(partial(guess_to_store, difficulty), parts, chunksize=8)
            guesses = track(found, f"difficulty {difficulty}", len(parts))
            keys = row_keys(OPENINGS[difficulty], np.array([part[0] for part in parts]))
            pairs = zip(keys.tolist(), guesses, strict=True)
            entries = np.array([(key, pack(guess)) for key, guess in pairs if guess], dtype=ENTRY)
            np.save(BOOK / f"{difficulty}.npy", entries)


if __name__ == "__main__":
    main()

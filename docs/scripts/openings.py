"""Improve the solver's nine openings, and rewrite `focdle/solver/openings.py` with them."""

from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import Final

import numpy as np
from returns.curry import partial

from focdle.solver.openings import OPENINGS
from focdle.solver.packed import Secrets, row_keys, unpack
from focdle.solver.playout import total_guesses
from focdle.solver.search import spread_sample
from focdle.solver.table import all_secrets
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

MODULE: Final = Path(__file__).parents[2] / "focdle" / "solver" / "openings.py"
_ROUNDS: Final = (
    (40, 125),
    (8, 600),
    (2, 2500),
)  # Openings to play, and on how many marks.
_GAIN: Final = 0.003  # Guesses. Less than this may be the sample's error.
_EQUATIONS: Final = 500_000  # Drawn in the search for hard mode's opening.
_SIEVES: Final = ((15_000, 20_000), (1000, 200_000), (50, 5_000_000))  # Equations, and secrets.


def improved(opening: str) -> str:
    """Step to a neighbour for as long as one does better in play, on ever larger samples.

    The sizes of the parts only keep out the hopeless ones, as they misjudge the best.
    """
    secrets = all_secrets(len(opening))
    by_size = partial(_estimated_mean, spread_sample(200_000, secrets))
    rivals = sorted(sorted(set(_neighbours(opening)) - {opening}), key=by_size)
    for kept, marks in _ROUNDS:
        means = {g: total_guesses(marks, g, secrets) / len(secrets) for g in rivals[:kept]}
        rivals = sorted(means, key=means.__getitem__)
    to_beat = total_guesses(marks, opening, secrets) / len(secrets) - _GAIN
    return improved(rivals[0]) if means[rivals[0]] < to_beat else opening


def _neighbours(guess: str) -> Iterator[str]:
    """Change one symbol, or swap two."""
    for i, symbol in product(range(len(guess)), SYMBOLS):
        yield guess[:i] + symbol + guess[i + 1 :]
    for i, j in combinations(range(len(guess)), 2):
        yield guess[:i] + guess[j] + guess[i + 1 : j] + guess[i] + guess[j + 1 :]


def find_hard_opening(seed: int, difficulty: int) -> str:
    """Sift the equations with the most different symbols, on ever larger samples of secrets."""
    secrets = all_secrets(difficulty)
    places = Random(seed).sample(range(len(secrets)), min(len(secrets), _EQUATIONS))
    equations = [unpack(secret, difficulty) for secret in secrets[places].tolist()]
    equations.sort(key=lambda equation: -len(set(equation)))
    for kept, sample in _SIEVES:
        estimate = partial(_estimated_mean, spread_sample(sample, secrets))
        equations = sorted(equations[:kept], key=estimate)
    return equations[0]


def _estimated_mean(secrets: Secrets, guess: str) -> float:
    """Price a part of m secrets at its floor of 2m - 1 guesses, plus a curve fitted to play."""
    m = np.unique(row_keys(guess, secrets), return_counts=True)[1]
    total = np.sum(2 * m - 1 + 0.11 * m * np.log1p(m / 50))
    return round(1 + float(total) / len(secrets), 9)  # Rounded, so that ties fall alike everywhere.


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="for hard mode")
    parser.add_argument("--hard", action="store_true", help="find those of hard mode instead")
    options = parser.parse_args()
    entries = []
    with ProcessPoolExecutor() as pool:
        if options.hard:
            found = pool.map(partial(find_hard_opening, options.seed), DIFFICULTIES)
        else:
            found = pool.map(improved, OPENINGS.values())
        for opening in found:
            entries.append(f'    {len(opening)}: "{opening}",\n')
            print(entries[-1], end="", flush=True)
    start = f"\n{'HARD_' if options.hard else ''}OPENINGS: Final = {{\n"
    head, _, rest = MODULE.read_text().partition(start)
    MODULE.write_text(head + start + "".join(entries) + rest[rest.index("}") :])


if __name__ == "__main__":
    main()

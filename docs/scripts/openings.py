"""Find the solver's nine openings again, and rewrite `focdle/solver/openings.py` with them.

Each search anneals on an estimate, then lets real play pick among the best finds.
"""

import re
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import log
from pathlib import Path
from random import Random
from typing import Final

import numpy as np
from toolz import groupby, take

from focdle.solver.packed import Secrets, row_keys, unpack
from focdle.solver.search import spread_sample
from focdle.solver.table import all_secrets
from focdle.solver.tree import game_lengths, outcomes
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

MODULE: Final = Path(__file__).parents[2] / "focdle" / "solver" / "openings.py"
_RUNS: Final = 10
_STEPS: Final = 4000
_SAMPLE: Final = 60_000  # Secrets that annealing sees.
_LAYOUTS: Final = 10
_KEPT_PER_LAYOUT: Final = 20  # These are estimated again, on all secrets.
_FINALISTS: Final = 6
_POSITIONS: Final = 1200  # Second-guess positions that a trial by real play plays out.
_EQUATIONS: Final = 500_000  # Drawn in the search for hard mode's opening.
_SIEVES: Final = ((15_000, 20_000), (1000, 200_000), (50, 5_000_000))  # Equations, and secrets.


def find_opening(seed: int, difficulty: int) -> str:
    """Search for the first guess of one difficulty. The same seed gives the same guess.

    The estimate sees only part sizes, and misjudges some layouts of operators. So real play first
    compares the best string of each layout, and then the best few of the layout that won.
    """
    secrets, rng = all_secrets(difficulty), Random(seed)
    on_sample = cache(partial(_estimated_mean, spread_sample(_SAMPLE, secrets)))
    on_all, played = partial(_estimated_mean, secrets), cache(partial(_played_mean, secrets))
    starts = [unpack(int(secrets[rng.randrange(len(secrets))]), difficulty) for _ in range(_RUNS)]
    finds = dict.fromkeys(found for start in starts for found in _anneal(rng, on_sample, start))
    layouts = groupby(lambda guess: re.sub(r"\d", "_", guess), sorted(finds, key=on_sample))
    ranked = [
        sorted(alike[:_KEPT_PER_LAYOUT], key=on_all) for alike in take(_LAYOUTS, layouts.values())
    ]
    best_layout = min(ranked, key=lambda alike: played(alike[0]))
    return min(best_layout[:_FINALISTS], key=played)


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


def _anneal(rng: Random, cost: Callable[[str], float], guess: str) -> Iterator[str]:
    """Wander, ever less willing to go uphill, and yield every string that is tried."""
    for step in range(_STEPS):
        other = _mutate(rng, guess)
        temperature = 0.008 * (1 - step / _STEPS) ** 2
        if cost(other) < cost(guess) - temperature * log(1 - rng.random()):
            guess = other
        yield other


def _mutate(rng: Random, guess: str) -> str:
    symbols = list(guess)
    i, j = rng.sample(range(len(guess)), 2)
    if rng.random() < 0.5:
        symbols[i] = rng.choice(SYMBOLS)
    else:
        symbols[i], symbols[j] = symbols[j], symbols[i]
    return "".join(symbols)


def _estimated_mean(secrets: Secrets, guess: str) -> float:
    """Price a part of m secrets at its floor of 2m - 1 guesses, plus a curve fitted to play."""
    m = np.unique(row_keys(guess, secrets), return_counts=True)[1]
    total = np.sum(2 * m - 1 + 0.11 * m * np.log1p(m / 50))
    return round(1 + float(total) / len(secrets), 9)  # Rounded, so that ties fall alike everywhere.


def _played_mean(secrets: Secrets, guess: str) -> float:
    """Play out the parts that hold evenly spaced secrets, with the parts in order of size."""
    wins, parts = outcomes(guess, secrets)
    parts.sort(key=len)
    marks = (np.arange(_POSITIONS) + 0.5) * (len(secrets) - wins) / _POSITIONS
    chosen = np.bincount(np.searchsorted(np.cumsum([len(part) for part in parts]), marks))
    total = 0.0
    for index in np.flatnonzero(chosen):
        lengths = game_lengths(len(guess), 1, [parts[index]])
        total += int(chosen[index]) * sum(lengths.elements()) / lengths.total()
    return (wins + total / _POSITIONS * (len(secrets) - wins)) / len(secrets)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hard", action="store_true", help="find those of hard mode instead")
    options = parser.parse_args()
    find = partial(find_hard_opening if options.hard else find_opening, options.seed)
    entries = []
    with ProcessPoolExecutor() as pool:
        for opening in pool.map(find, DIFFICULTIES):
            entries.append(f'    {len(opening)}: "{opening}",\n')
            print(entries[-1], end="", flush=True)
    start = f"\n{'HARD_' * options.hard}OPENINGS: Final = {{\n"
    head, _, rest = MODULE.read_text().partition(start)
    MODULE.write_text(head + start + "".join(entries) + rest[rest.index("}") :])


if __name__ == "__main__":
    main()

"""Choose a guess for a set of candidates: the best candidate, unless a tabu search beats it.

The strong guesses are mostly not equations, so the search ranges over all strings. Its effort is
counted in rows scored, never in seconds, and it draws no random numbers.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np

from focdle.solver.packed import Secrets, unpack
from focdle.solver.scoring import Indices, Scorer, extra_guesses
from focdle.spec.equation import SYMBOLS

_SAMPLE: Final = 1000  # Guesses are scored on at most this many candidates.
_STARTS: Final = 48  # This many candidates are tried as guesses.
_EFFORT: Final = 1_500_000  # Rows scored in one search, as far as the two step limits allow.
_MIN_STEPS: Final = 10
_MAX_STEPS: Final = 45
_STEPS_PER_START: Final = 15
_TABU_STEPS: Final = 4
# A candidate may win at once, which saves a guess. Counting a little less gives a tie to the guess
# that splits better, whose longest game is shorter.
_WIN: Final = 0.99


def choose(candidates: Secrets, length: int) -> str:
    """Pick a guess that leaves few guesses to go. It wins or rules out at least one candidate."""
    if len(candidates) <= 2:
        return unpack(int(candidates[0]), length)
    scorer = Scorer(spread_sample(_SAMPLE, candidates), length)
    size = len(scorer.candidates)
    affordable = max(_MIN_STEPS, _EFFORT // (scorer.neighbour_count * size))
    finds = explore(scorer, _STARTS)
    best, least = next(finds)
    steps = islice(finds, min(_MAX_STEPS, affordable, size + 5))
    # No other string can cost less than nothing, which settles most small sets without a step.
    while least > 0 and (step := next(steps, None)):
        if step[1] < least:
            best, least = step
    return spell(best)


def explore(scorer: Scorer, starts: int) -> Iterator[tuple[Indices, float]]:
    """Yield guesses and their costs: the best of some candidates, then a walk from each in turn."""
    size = len(scorer.candidates)
    guesses = scorer.candidates[_spread(min(starts, size), size)]
    costs = extra_guesses(scorer.hashes(guesses)) - _WIN
    guesses = guesses[costs.argsort(kind="stable")]
    yield guesses[0], float(costs.min())
    for guess in guesses:
        yield from _tabu_walk(scorer, guess)


def spell(guess: Indices) -> str:
    """Write a guess in the game's symbols."""
    return "".join(SYMBOLS[symbol] for symbol in guess.tolist())


def _tabu_walk(scorer: Scorer, guess: Indices) -> Iterator[tuple[Indices, float]]:
    """Step to the best neighbour, even uphill, without undoing any of the last few steps."""
    positions = np.arange(len(guess))
    banned_until = np.zeros((len(guess), len(SYMBOLS)), dtype=np.intp)
    for step in range(_STEPS_PER_START):
        banned_until[positions, guess] = step + 1 + _TABU_STEPS
        guess, cost = scorer.best_neighbour(guess, banned_until > step)
        yield guess, cost


def spread_sample(size: int, secrets: Secrets) -> Secrets:
    """Take up to this many secrets from all over an array, the same ones every time."""
    return secrets if len(secrets) <= size else secrets[_spread(size, len(secrets))]


def _spread(count: int, total: int) -> Indices:
    """Pick an index from each of `count` equal slices, jittered so as not to echo the digits."""
    edges = np.arange(count + 1, dtype=np.int64) * total // count
    indices: Indices = edges[:-1] + (edges[:-1] * 2_654_435_761 >> 16) % np.diff(edges)
    return indices

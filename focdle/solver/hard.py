"""Hard mode, in which every guess must be a secret that could still win.

With so few guesses to choose from, the sizes of the parts mislead: perhaps no candidate can split
a part. So the best few guesses by size are compared again, by the best reply within each part.
"""

from typing import Final

import numpy as np

from focdle.solver.packed import Secrets, unpack
from focdle.solver.scoring import COST_BEYOND, Hashes, Scorer, extra_guesses
from focdle.solver.search import spell, spread_sample

_SAMPLE: Final = 1000
_FINALISTS: Final = 8
_CHUNK: Final = 32  # Guesses hashed at a time, to keep memory small.


def choose_candidate(candidates: Secrets, length: int) -> str:
    """Pick the candidate that leaves fewest guesses to go."""
    if len(candidates) <= 2:
        return unpack(int(candidates[0]), length)
    scorer = Scorer(spread_sample(_SAMPLE, candidates), length)
    guesses = scorer.candidates
    chunks = (guesses[start : start + _CHUNK] for start in range(0, len(guesses), _CHUNK))
    rows = np.concatenate(list(map(scorer.hashes, chunks)))  # (guess, candidate)
    costs = extra_guesses(rows.copy())
    finalists = costs.argsort(kind="stable")[:_FINALISTS]
    if costs[finalists[0]] <= 1:  # At most one pair is left together, which cannot be bettered.
        return spell(guesses[finalists[0]])
    return spell(guesses[min(finalists, key=lambda guess: _two_ahead(rows, guess))])


def _two_ahead(rows: Hashes, guess: int) -> float:
    """Price a guess as `extra_guesses` would, but by the best reply in each of its parts."""
    _, part_of = np.unique(rows[guess], return_inverse=True)
    reply, candidate = np.nonzero(rows[guess][:, None] == rows[guess])  # The pairs within a part.
    keys = np.sort(reply.astype(np.int64) << 32 | rows[reply, candidate])
    reply_costs = np.zeros(len(rows))
    for k, cost in COST_BEYOND.items():  # As in `extra_guesses`, but each reply has its own run.
        reply_costs += cost * np.bincount(reply[k:][keys[k:] == keys[:-k]], minlength=len(rows))
    best = np.full(part_of.max() + 1, np.inf)
    np.minimum.at(best, part_of, reply_costs)
    return len(rows) - len(best) + float(best.sum())

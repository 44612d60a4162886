"""Play a position out, to learn how many guesses it takes: on every secret, or on a sample.

A sample puts the parts in order of size, and sticks pins in evenly spaced secrets. Only the parts
that hold a pin are played, in the same way, and they stand for the rest.
"""

from collections import Counter
from typing import Final

import numpy as np

from focdle.solver.packed import Secrets
from focdle.solver.search import choose
from focdle.solver.tree import Chooser, outcomes

_FEWEST_PINS: Final = 12


def is_exact(pins: int, candidates: Secrets) -> bool:
    """Tell whether playing every secret takes about as long as following the pins would."""
    return len(candidates) <= 16 * pins


def total_guesses(
    pins: int, guess: str, candidates: Secrets, reply: Chooser = choose, later: Chooser = choose
) -> float:
    """Add up the candidates' guesses, if this one is next, then `reply`'s, and then `later`'s."""
    wins, parts = outcomes(guess, candidates)
    parts.sort(key=len)
    if is_exact(pins, candidates):
        played = [(part, pins, 1.0) for part in parts]
    else:
        step = (len(candidates) - wins) / pins
        holders = np.cumsum(list(map(len, parts))).searchsorted((np.arange(pins) + 0.5) * step)
        held = Counter(holders.tolist())
        played = [(parts[i], held[i], held[i] * step / len(parts[i])) for i in held]

    def finish(part: Secrets, pins: int) -> float:
        if len(part) <= 2:  # One is guessed next, and the other after that.
            return 2 * len(part) - 1
        return total_guesses(max(pins, _FEWEST_PINS), reply(part, len(guess)), part, later, later)

    return len(candidates) + sum(weight * finish(part, own) for part, own, weight in played)

"""The stored strategies. `mastermind_strategies.py` and `mastermind_optimum.cpp` write them.

Each length has a file, which maps the feedback so far, one digit a turn, to the next guess. Each
strategy opens with all red, and ends where the sets are small enough to search on the spot.
"""

import json
from functools import cache
from pathlib import Path
from typing import Final

from mastermind.solver.packed import Lists, pack, unpack
from mastermind.spec import Code, Colour

BOOK: Final = Path(__file__).with_name("strategies")
_SHORTEST: Final = 6


def stored_guess(past: tuple[int, ...], candidates: Lists, length: int) -> int | None:
    """Look the next guess up, if every guess after the first has been the stored one."""
    if len(candidates) == 1:  # As after a feedback of 10, which would read as a 1 and then a 0.
        return None
    strategy, opening = _strategy(length), unpack(past[0], length)

    def after(turns: int) -> int | None:
        path = "".join(str((guess & int(candidates[0])).bit_count()) for guess in past[:turns])
        return pack(_recoloured(strategy[path], opening)) if path in strategy else None

    is_followed = all(after(turn) == past[turn] for turn in range(1, len(past)))
    return after(len(past)) if is_followed else None


def _recoloured(guess: str, opening: Code) -> Code:
    """Fit a stored guess to any opening, by swapping red with its colour at each position."""
    swaps = ({Colour.RED: colour, colour: Colour.RED} for colour in opening)
    return tuple(swap.get(c, c) for swap, c in zip(swaps, map(Colour, guess), strict=True))


@cache
def _strategy(length: int) -> dict[str, str]:
    page = BOOK / f"{length}.json"
    strategy: dict[str, str] = json.loads(page.read_bytes()) if length >= _SHORTEST else {}
    return strategy

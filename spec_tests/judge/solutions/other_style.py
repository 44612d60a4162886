"""A correct solution that shares no habit with ours, and whose `create_guess` is cleverer."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Cell(NamedTuple):
    at: int
    symbol: str
    colour: str


@dataclass
class Painter:
    names: tuple[str, str, str] = ("green", "yellow", "grey")

    def __call__(self, secret, guess):
        pairs = list(zip(secret, guess, strict=True))
        spare = Counter(s for s, g in pairs if s != g)
        cells = []
        for at, (s, g) in enumerate(pairs):
            spare[g] -= s != g
            cells.append(Cell(at, g, self.names[0 if s == g else 1 if spare[g] >= 0 else 2]))
        return cells


set_colors = Painter()


def passes_restrictions(guess, all_info):
    return np.all([set_colors(guess, [c[1] for c in row]) == row for row in all_info])


def create_guess(all_info, difficulty):
    """Fond of symbols that are known to be present. Chance only breaks ties."""
    cells = [cell for row in all_info for cell in row]
    liking = Counter(symbol for _, symbol, colour in cells if colour != "grey")
    guess = ""
    for at in range(difficulty):
        here = {symbol: colour for i, symbol, colour in cells if i == at}
        greens = [symbol for symbol in here if here[symbol] == "green"]
        allowed = greens or sorted(set("0123456789+-*%=") - set(here))
        guess += max(np.random.permutation(allowed), key=liking.__getitem__)
    return np.str_(guess)

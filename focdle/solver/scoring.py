"""Score many guesses at once against one set of candidates.

As in `packed.row_keys`, a row is fixed by which positions match and by how many copies of each
symbol match. Give each of those facts a random weight, and the sum of the weights is a hash of the
row. Changing a guess in one or two places then changes only four terms of the sum, so all of a
guess's neighbours cost little more than one addition each.
"""

from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from focdle.solver.packed import Secrets, symbols_of
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

Indices = NDArray[np.intp]  # A guess is (position,) indices into SYMBOLS.
Hashes = NDArray[np.uint32]  # (guess, candidate)
Costs = NDArray[np.float64]  # (guess,)

# Sums wrap around. A collision can only hide a split, so at worst it passes over a good guess.
_WEIGHTS: Final = np.array([Random(seed).getrandbits(32) for seed in range(30)], dtype=np.uint32)
_PAIRS: Final = {length: np.triu_indices(length, 1) for length in DIFFICULTIES}

# Each secret in a part beyond the first costs one more guess, and in large parts somewhat more.
# The two surcharges were tuned by real play.
COST_BEYOND: Final = {1: 1.0, 2: 0.25, 8: 0.2}


def extra_guesses(hashes: Hashes) -> Costs:
    """Estimate what each guess costs, in total, over a guess that tells all candidates apart.

    In a sorted line, a part of m secrets has exactly m - k entries equal to the entry k places on.
    So part sizes are priced without being counted. The hashes are sorted in place.
    """
    hashes.sort(axis=1)
    costs = np.zeros(len(hashes))
    for k, cost in COST_BEYOND.items():
        if k < hashes.shape[1]:
            repeats = hashes[:, k:] == hashes[:, :-k]
            costs += cost * repeats.view(np.uint8).sum(axis=1, dtype=np.uint16)
    return costs


class Scorer:
    """The weighted facts about a set of candidates."""

    def __init__(self, candidates: Secrets, length: int) -> None:
        spread = symbols_of(candidates, length)
        # (position, symbol, candidate)
        has = spread[:, None, :] == np.arange(len(SYMBOLS), dtype=np.uint8)[:, None]
        copies = has.sum(axis=0, dtype=np.uint8)  # (symbol, candidate)
        has_over = copies[:, None] > np.arange(length + 1, dtype=np.uint8)[:, None]
        # Symbols that stand alike in all candidates tell nothing. One is kept, as a blank.
        useful = (has != has[:, :, :1]).any(axis=(0, 2))
        useful[useful.argmin()] = True

        self.candidates: Indices = spread.T.astype(np.intp)  # (candidate, position)
        self._positions = np.arange(length)
        self._useful = np.flatnonzero(useful)
        self._green = has * _WEIGHTS[:length, None, None]  # (position, symbol, candidate)
        self._copy = has_over * _WEIGHTS[15:, None, None]  # (symbol, copies before, candidate)
        self._useful_green = self._green[:, self._useful]
        self.neighbour_count = length * len(self._useful) + len(_PAIRS[length][0])
        self._scratch = np.empty((self.neighbour_count, len(candidates)), dtype=np.uint32)

    def hashes(self, guesses: Indices) -> Hashes:
        """Hash the rows of (guess, position) guesses."""
        copies_before = np.tril(guesses[:, :, None] == guesses[:, None, :], -1).sum(axis=2)
        terms = self._green[self._positions, guesses] + self._copy[guesses, copies_before]
        hashes: Hashes = terms.sum(axis=1, dtype=np.uint32)
        return hashes

    def best_neighbour(self, guess: Indices, banned: NDArray[np.bool_]) -> tuple[Indices, float]:
        """Find the cheapest guess one change or one swap away, and its cost.

        No move may bring a symbol to a position where `banned` (position, symbol) is set, and the
        guess's own symbols must be banned where they stand. With no move left the cost is infinite.
        """
        i, j = _PAIRS[len(guess)]
        costs = extra_guesses(self._neighbour_hashes(guess))
        banned_swaps = banned[i, guess[j]] | banned[j, guess[i]]
        costs[np.concatenate([banned_swaps, banned[:, self._useful].ravel()])] = np.inf
        move = int(costs.argmin())
        neighbour = guess.copy()
        if move < len(i):
            neighbour[i[move]], neighbour[j[move]] = guess[j[move]], guess[i[move]]
        else:
            position, symbol = divmod(move - len(i), len(self._useful))
            neighbour[position] = self._useful[symbol]
        return neighbour, float(costs[move])

    def _neighbour_hashes(self, guess: Indices) -> Hashes:
        """Hash every swap of two positions, then every change of a position to a useful symbol."""
        i, j = _PAIRS[len(guess)]
        symbols = guess.tolist()
        copies = np.bincount(guess, minlength=len(SYMBOLS))
        copies_before = [symbols[:position].count(s) for position, s in enumerate(symbols)]
        greens = self._green[self._positions, guess]  # (position, candidate)
        own = (greens + self._copy[guess, copies_before]).sum(axis=0, dtype=np.uint32)

        hashes = self._scratch
        swaps, changes = hashes[: len(i)], hashes[len(i) :].reshape(self._useful_green.shape)
        moved = self._green[:, guess] - greens[:, None]  # (to, from, candidate)
        np.add(moved[i, j], moved[j, i], out=swaps)
        swaps += own
        emptied = own - greens - self._copy[guess, copies[guess] - 1]  # (position, candidate)
        np.add(emptied[:, None], self._useful_green, out=changes)
        changes += self._copy[self._useful, copies[self._useful]]
        return hashes

"""The optimal guess, by branch and bound: fewest guesses in total, then the shortest worst case."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.greedy import entropy
from mastermind.solver.packed import Lists, Sizes, feedbacks, part_sizes
from mastermind.solver.symmetry import distinct_guesses

Past = tuple[int, ...]  # The packed guesses so far.
_Bounds = NDArray[np.intp]

_NO_GUESS: Final = 0  # No list packs to this.


class Cost(NamedTuple):
    """What finding every candidate takes. Costs compare by `total`, then by `longest`."""

    total: int
    longest: int


class Plan(NamedTuple):
    """A guess and its cost. With no guess, the cost is only a lower bound."""

    cost: Cost
    guess: int


def optimal_plan(past: Past, candidates: Lists, length: int) -> Plan:
    """Find the least cost of any strategy from this position, and a guess that achieves it."""
    return Search(length).plan(past, candidates)


class Search:
    """One search, and its memory of the sets of candidates that it has met.

    With a `width` it tries only that many guesses at each position, so it proves nothing.
    """

    def __init__(self, length: int, width: int | None = None) -> None:
        self._length = length
        self._width = width
        self._known: dict[bytes, Plan] = {}

    def plan(self, past: Past, candidates: Lists, limit: int | None = None) -> Plan:
        """Find the best plan, or give up with no guess once its total must exceed `limit`."""
        limit = len(candidates) ** 2 if limit is None else limit
        known = self._bound(past, candidates)
        if known.guess == _NO_GUESS and known.cost.total <= limit:
            known = self._known[candidates.tobytes()] = self._branch(past, candidates, limit)
        return known

    def _bound(self, past: Past, candidates: Lists) -> Plan:
        """Recall what is known of a set, or else look one move ahead."""
        size = len(candidates)
        if size <= 2:
            return Plan(Cost(2 * size - 1, size), int(candidates[0]))
        key = candidates.tobytes()
        if key not in self._known:
            guesses, sizes, totals, longest = self._survey(past, candidates)
            best = np.lexsort((longest, totals))[0]
            is_settled = sizes[best].max() <= 2  # The bound on such small parts is their true cost.
            cost = Cost(int(totals[best]), int(longest[best]))
            self._known[key] = Plan(cost, int(guesses[best]) if is_settled else _NO_GUESS)
        return self._known[key]

    def _survey(self, past: Past, candidates: Lists) -> tuple[Lists, Sizes, _Bounds, _Bounds]:
        """List the guesses, their parts' sizes, and the least total and longest game of each."""
        size = len(candidates)
        guesses = distinct_guesses(past, self._length)
        sizes = part_sizes(guesses, candidates, self._length)[:, :-1]  # A win leaves nothing.
        # No guess splits a subset into more parts than the best guess splits the whole set.
        depths = _full_tree_bound(size, int(np.count_nonzero(sizes, axis=1).max()))
        largest = sizes.max(axis=1)
        totals = size + depths.cumsum()[sizes].sum(axis=1)
        totals[largest == size] = size**2 + 1  # A guess that tells nothing is never worth making.
        return guesses, sizes, totals, 1 + depths[largest]

    def _branch(self, past: Past, candidates: Lists, limit: int) -> Plan:
        """Try the guesses that could beat the best so far, those of most entropy first."""
        guesses, sizes, totals, longest = self._survey(past, candidates)
        hopeful = np.flatnonzero(totals <= limit)
        order = hopeful[np.lexsort((totals[hopeful], entropy(sizes[hopeful])))]
        floors = zip(totals[order].tolist(), longest[order].tolist(), strict=True)
        best = Plan(Cost(limit + 1, 0), _NO_GUESS)
        tried: set[frozenset[bytes]] = set()
        for guess, floor in zip(guesses[order].tolist(), floors, strict=True):
            if len(tried) == self._width:
                break
            if floor >= best.cost:
                continue
            matches = feedbacks(guess, candidates)
            parts = [candidates[matches == x] for x in range(self._length)]
            parts = sorted(filter(len, parts), key=len)
            split = frozenset(part.tobytes() for part in parts)
            if split not in tried:  # Guesses that split the set alike cost the same.
                tried.add(split)
                cost = self._cost((*past, guess), len(candidates), parts, best.cost)
                best = Plan(cost, guess) if cost < best.cost else best
        return best

    def _cost(self, past: Past, size: int, parts: list[Lists], to_beat: Cost) -> Cost:
        """Bound every part, then trade each bound for the true cost until the guess has lost."""
        costs = [self._bound(past, part).cost for part in parts]
        most = to_beat.total if to_beat.longest else to_beat.total - 1  # A tie may be shorter.
        for index, part in enumerate(parts):
            cost = _together(size, costs)
            if cost >= to_beat:
                return cost
            costs[index] = self.plan(past, part, most - cost.total + costs[index].total).cost
        return _together(size, costs)


def _together(size: int, parts: list[Cost]) -> Cost:
    """Each candidate pays for this guess, and then for those of its part."""
    return Cost(size + sum(part.total for part in parts), 1 + max(part.longest for part in parts))


@lru_cache(maxsize=4096)
def _full_tree_bound(size: int, branches: int) -> _Bounds:
    """List the soonest that the 1st, 2nd, ... candidate can be won, after a 0 for no candidate.

    One candidate at most is won at once, `branches` more on the second guess, `branches`² on the
    third, and so on. No strategy beats a tree in which every level is full.
    """
    depths = [0]
    while len(depths) <= size:
        depths += [depths[-1] + 1] * branches ** depths[-1]
    return np.array(depths[: size + 1])

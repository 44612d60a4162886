"""The optimal guess, by branch and bound: fewest guesses in total, then the shortest worst case."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.packed import Lists, feedbacks, part_sizes
from mastermind.solver.symmetry import distinct_guesses

_NO_GUESS: Final = 0  # No list packs to this.


class Cost(NamedTuple):
    """What finding every candidate takes. Costs compare by `total`, then by `longest`."""

    total: int
    longest: int


class Plan(NamedTuple):
    cost: Cost
    guess: int


def optimal_plan(past: tuple[int, ...], candidates: Lists, length: int) -> Plan:
    """Find the least cost of any strategy from this position, and a guess that achieves it."""
    return _Search(length).plan(past, candidates, limit=len(candidates) ** 2)


class _Search:
    """One search, and its memory of the sets of candidates that it has met."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._plans: dict[bytes, Plan] = {}

    def plan(self, past: tuple[int, ...], candidates: Lists, limit: int) -> Plan:
        """Find the optimal plan, or give up with no guess once its total must exceed `limit`."""
        size = len(candidates)
        if size <= 2:
            return Plan(Cost(2 * size - 1, size), int(candidates[0]))
        key = candidates.tobytes()
        known = self._plans.get(key)
        if known is None or (known.guess == _NO_GUESS and known.cost.total <= limit):
            known = self._plans[key] = self._branch(past, candidates, limit)
        return known

    def _branch(self, past: tuple[int, ...], candidates: Lists, limit: int) -> Plan:
        """Try guesses in the order of their bounds, until no bound beats the best plan so far."""
        size = len(candidates)
        guesses = distinct_guesses(past, self._length)
        sizes = part_sizes(guesses, candidates, self._length)[:, :-1]  # A win leaves nothing.
        # No guess splits a subset into more parts than the best guess splits the whole set.
        depths = _full_tree_bound(size, int(np.count_nonzero(sizes, axis=1).max()))
        floors, largest = depths.cumsum(), sizes.max(axis=1)
        totals = size + floors[sizes].sum(axis=1)
        hopeful = np.flatnonzero((largest < size) & (totals <= limit))

        best = Plan(Cost(limit + 1, 0), _NO_GUESS)
        for index in hopeful[np.lexsort((largest[hopeful], totals[hopeful]))]:
            cost = Cost(int(totals[index]), 1 + int(depths[largest[index]]))
            if cost >= best.cost:
                break
            guess = int(guesses[index])
            matches = feedbacks(guess, candidates)
            for feedback in np.argsort(-sizes[index], kind="stable"):
                # Trade each part's bound for its true cost, the largest part first.
                part = candidates[matches == feedback]
                if len(part) <= 2 or cost >= best.cost:
                    break
                others = cost.total - int(floors[len(part)])
                true = self.plan((*past, guess), part, min(limit, best.cost.total) - others).cost
                cost = Cost(others + true.total, max(cost.longest, 1 + true.longest))
            if cost < best.cost:
                best = Plan(cost, guess)
        return best


def _full_tree_bound(size: int, branches: int) -> NDArray[np.intp]:
    """List the soonest that the 1st, 2nd, ... candidate can be won, after a 0 for no candidate.

    One candidate at most is won at once, `branches` more on the second guess, `branches`² on the
    third, and so on. No strategy beats a tree in which every level is full.
    """
    depths = [0]
    while len(depths) <= size:
        depths += [depths[-1] + 1] * branches ** depths[-1]
    return np.array(depths[: size + 1])

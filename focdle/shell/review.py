"""What `review` works out for a turn of either game, and how it shows a board of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from focdle.shell.terminal import table

Cost = tuple[float | None, bool]  # In guesses, if it is known, and whether it is exact.

_ERROR: Final = 0.05  # The most by which an estimated cost is out.
_HEADER: Final = ("turn", "guess", "before", "after", "solver's guess", "cost")
_BLOCK: Final = "turn {}: {}\n  before {}, after {}\n  solver's {}\n  cost {}"
_OPENING: Final = "What each turn cost, in guesses:"
_ENDS: Final = {
    _OPENING: r"(turn lost to the solver|guesses in all)\.",
    "Secrets left by each guess:": r"you may beat it\.",  # As saved from version 1.3.
}
# A review in a copy of a terminal, however its words were wrapped. It is no part of the board.
PRINTED: Final = re.compile(
    "|".join(f"{start}((?!{start}).)*?{end}" for start, end in _ENDS.items()).replace(" ", r"\s+"),
    re.DOTALL,
)


@dataclass(frozen=True)
class Reviewed:
    """The fields are keys of `review --json`."""

    guess: str
    before: int
    expected: float
    after: int
    solver_guess: str
    solver_expected: float
    cost: float | None
    cost_is_exact: bool

    @property
    def loss(self) -> float:
        """Give the cost, unless it is too small to show or to be sure of."""
        cost = self.cost or 0
        return cost if round(cost, 2) > (0 if self.cost_is_exact else _ERROR) else 0


def expected_left(sizes: Iterable[int]) -> float:
    """Give how many secrets a guess leaves on average: each of a group leaves the whole group.

    >>> expected_left([3, 1])
    2.5
    """
    sizes = list(sizes)
    return sum(size * size for size in sizes) / sum(sizes)


def review_lines(
    turns: Sequence[Reviewed], wins: Sequence[bool], why_no_cost: str
) -> Iterator[str]:
    yield _OPENING
    cells = [
        (n, t.guess, f"{t.before:,}", f"{t.after:,}", t.solver_guess, _figure([t]))
        for n, t in enumerate(turns, start=1)
    ]
    yield from table(_HEADER, cells, _BLOCK)
    known = [turn for turn in turns if turn.cost is not None]
    if not all(turn.cost_is_exact for turn in known):
        yield f"~ marks an estimate from a sample, which may be out by {_ERROR} a turn."
    if len(known) < len(turns):
        yield why_no_cost.format(_which([n for n, turn in enumerate(turns) if turn.cost is None]))
    idle = [n for n, turn in enumerate(turns) if turn.expected == turn.before and not wins[n]]
    if idle:
        yield f"{_which(idle)} could tell nothing: every secret would give the same feedback."
    dearest = max(turns, key=lambda turn: turn.loss)
    other = "other " if len(known) < len(turns) else ""
    if dearest.loss:
        which = f"Turn {turns.index(dearest) + 1} cost most, {_figure([dearest])} guesses."
        yield f"{which} The solver would have guessed {dearest.solver_guess}."
        yield f"The turns {'with a figure ' if other else ''}cost {_figure(known)} guesses in all."
    else:
        yield f"No {other}turn lost to the solver."


def _which(indices: Sequence[int]) -> str:
    return f"{'Turns' if indices[1:] else 'Turn'} {', '.join(str(n + 1) for n in indices)}"


def _figure(turns: Sequence[Reviewed]) -> str:
    """Write the sum of some turns' costs."""
    costs = [turn.cost for turn in turns if turn.cost is not None]
    sign = "" if all(turn.cost_is_exact for turn in turns) else "~"
    return f"{sign}{sum(costs):z.2f}" if costs else "?"

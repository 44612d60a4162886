"""What `review` works out for a turn of either game, and how it shows a board of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Final

from focdle.shell.terminal import table

_HEADER: Final = ("turn", "guess", "before", "expected", "after", "solver's guess", "expected")
_BLOCK: Final = "turn {}: {}\n  before {}\n  expected {}, after {}\n  solver's {}\n  expected {}"
_OPENING: Final = "Secrets left by each guess:"
_CLOSING: Final = "The solver aims at a short game, so on one turn you may beat it."
# A review in a copy of a terminal, however its words were wrapped. It is no part of the board.
PRINTED: Final = re.compile(rf"(?s){_OPENING}((?!{_OPENING}).)*?{_CLOSING}".replace(" ", r"\s+"))


@dataclass(frozen=True)
class Reviewed:
    """The fields are keys of `review --json`."""

    guess: str
    before: int
    expected: float
    after: int
    solver_guess: str
    solver_expected: float


def expected_left(sizes: Iterable[int]) -> float:
    """Give how many secrets a guess leaves on average: each of a group leaves the whole group.

    >>> expected_left([3, 1])
    2.5
    """
    sizes = list(sizes)
    return sum(size * size for size in sizes) / sum(sizes)


def review_lines(turns: Sequence[Reviewed], wins: Sequence[bool]) -> Iterator[str]:
    yield _OPENING
    cells = [(number, *map(_figure, astuple(turn))) for number, turn in enumerate(turns, start=1)]
    yield from table(_HEADER, cells, _BLOCK)
    # By ratio, because the first turn has the most secrets, and would win by any difference.
    ratios = [turn.expected / turn.solver_expected for turn in turns]
    if (worst := max(ratios)) > 1:
        number, times = ratios.index(worst) + 1, f"{worst:,.2f} times as many"
        yield f"Turn {number} lost most: on average it leaves {times} as the solver's."
    else:
        yield "No turn lost to the solver."
    idle = [n for n, turn in enumerate(turns) if turn.expected == turn.before and not wins[n]]
    if idle:
        which = f"Turn{'s' * (len(idle) > 1)} {', '.join(str(n + 1) for n in idle)}"
        yield f"{which} could tell nothing: only one answer was possible."
    yield "Expected is the average over the secrets before. After depends on luck too."
    yield _CLOSING


def _figure(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:,.{int(isinstance(value, float))}f}"

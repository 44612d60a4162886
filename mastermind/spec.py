"""Simplified Mastermind: parts (a) to (e) of the OCaml exercise, in its order and its names.

Player A hides a list of colours. Player B proposes lists of the same length, and learns of each
only how many positions are right.

>>> RED, GREEN, BLUE = Colour
>>> feedback([RED, RED, GREEN, BLUE], [RED, GREEN, GREEN, RED])
2
"""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import total_ordering

from returns.curry import partial

from mastermind.guards import as_int, as_length, as_tuple_of, check_lists_of


@total_ordering
class Colour(Enum):
    """OCaml: `type colour = Red | Green | Blue`. As there, they sort in this order."""

    RED = "R"
    GREEN = "G"
    BLUE = "B"

    def __repr__(self) -> str:
        return self.name

    def __lt__(self, other: "Colour") -> bool:
        order = list(Colour)
        return order.index(self) < order.index(other) if other in order else NotImplemented


class SizeMismatch(ValueError):
    """OCaml: `exception SizeMismatch`. Two lists differ in length."""


Code = tuple[Colour, ...]  # A secret or a guess. OCaml: `colour list`.


def feedback(a: Sequence[Colour], b: Sequence[Colour]) -> int:
    """(a) Count the positions at which the secret `a` and the guess `b` agree.

    OCaml: `colour list -> colour list -> int`

    >>> feedback([Colour.RED, Colour.GREEN], [Colour.RED, Colour.BLUE])
    1
    """
    check_lists_of(Colour, a, b)
    if len(a) != len(b):
        raise SizeMismatch(f"the lengths differ: {len(a)} and {len(b)}")
    return sum(x == y for x, y in zip(a, b, strict=True))


# (b) The feedback on a guess when the secret is blue, green, red. It uses currying: where OCaml
#     writes `feedback secret`, we write `partial(feedback, secret)`.
# (c) Fixing the first argument leaves a function of the second. OCaml: `colour list -> int`
test: Callable[[Sequence[Colour]], int] = partial(feedback, (Colour.BLUE, Colour.GREEN, Colour.RED))


def generate_lists(n: int) -> tuple[Code, ...]:
    """(d) List all 3ⁿ lists of length `n`: each colour in front of each shorter list.

    OCaml: `int -> colour list list`

    >>> generate_lists(2)[:4]
    ((RED, RED), (RED, GREEN), (RED, BLUE), (GREEN, RED))
    """
    if as_length(n) == 0:
        return ((),)
    tails = generate_lists(n - 1)
    return tuple((head, *tail) for head in Colour for tail in tails)


def valid_lists(b: Sequence[Colour], x: int) -> tuple[Code, ...]:
    """(e) Keep the secrets that would answer the guess `b` with the feedback `x`.

    OCaml: `colour list -> int -> colour list list`

    >>> valid_lists([Colour.RED, Colour.RED], 0)
    ((GREEN, GREEN), (GREEN, BLUE), (BLUE, GREEN), (BLUE, BLUE))
    """
    b, x = as_tuple_of(Colour, b), as_int(x)
    return tuple(filter(lambda a: feedback(a, b) == x, generate_lists(len(b))))

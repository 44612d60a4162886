"""Simplified Mastermind: parts (a) to (e) of the OCaml exercise, in its order and its names.

Player A hides a list of colours. Player B proposes lists of the same length, and learns of each
only how many positions are right.

>>> RED, GREEN, BLUE = Colour
>>> feedback([RED, RED, GREEN, BLUE], [RED, GREEN, GREEN, RED])
2
"""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import Final


class Colour(Enum):
    """OCaml: `type colour = Red | Green | Blue`."""

    RED = "R"
    GREEN = "G"
    BLUE = "B"

    def __repr__(self) -> str:
        return self.name


class SizeMismatch(ValueError):
    """OCaml: `exception SizeMismatch`. Two lists differ in length."""


class LengthOutOfRange(ValueError):
    """A length is negative, or too great to work with."""


Code = tuple[Colour, ...]

MAX_LENGTH: Final = 13  # 1,594,323 lists, and each further position triples the memory.


def feedback(a: Sequence[Colour], b: Sequence[Colour]) -> int:
    """(a) Count the positions at which the secret `a` and the guess `b` agree.

    OCaml: `colour list -> colour list -> int`

    >>> feedback([Colour.RED, Colour.GREEN], [Colour.RED, Colour.BLUE])
    1
    """
    secret, guess = as_code(a), as_code(b)
    if len(secret) != len(guess):
        raise SizeMismatch(f"the lengths differ: {len(secret)} and {len(guess)}")
    return sum(colour is guess[position] for position, colour in enumerate(secret))


test: Callable[[Sequence[Colour]], int] = partial(feedback, (Colour.BLUE, Colour.GREEN, Colour.RED))
test.__doc__ = """(b) Give the feedback on a guess when the secret is blue, green, red.

    (c) Fixing the first argument leaves a function of the second, as the annotation says.

    OCaml: `colour list -> int`

    >>> test([Colour.RED, Colour.GREEN, Colour.BLUE])
    1
    """
vars(test)["__test__"] = False  # Or pytest would collect it from any suite that imports it.


def generate_lists(n: int) -> tuple[Code, ...]:
    """(d) List all 3ⁿ lists of length `n`: each colour in front of each shorter list.

    OCaml: `int -> colour list list`

    >>> generate_lists(2)[:4]
    ((RED, RED), (RED, GREEN), (RED, BLUE), (GREEN, RED))
    """
    if not 0 <= as_int(n) <= MAX_LENGTH:
        raise LengthOutOfRange(f"the length must be from 0 to {MAX_LENGTH}, not {n}")
    if n == 0:
        return ((),)
    tails = generate_lists(n - 1)
    return tuple((head, *tail) for head in Colour for tail in tails)


def valid_lists(b: Sequence[Colour], x: int) -> tuple[Code, ...]:
    """(e) Keep the secrets that would answer the guess `b` with the feedback `x`.

    OCaml: `colour list -> int -> colour list list`

    >>> valid_lists([Colour.RED, Colour.RED], 0)
    ((GREEN, GREEN), (GREEN, BLUE), (BLUE, GREEN), (BLUE, BLUE))
    """
    guess, matches = as_code(b), as_int(x)
    return tuple(filter(lambda a: feedback(a, guess) == matches, generate_lists(len(guess))))


# What OCaml's compiler checks before a program runs, Python checks here.


def as_code(colours: Sequence[Colour]) -> Code:
    """Freeze a `colour list`, or raise `TypeError`."""
    if not isinstance(colours, Sequence):
        raise TypeError(f"expected a sequence of Colour, not {colours!r}")
    for colour in colours:
        if not isinstance(colour, Colour):
            raise TypeError(f"expected a Colour, not {colour!r}")
    return tuple(colours)


def as_int(number: int) -> int:
    """Pass an `int` through, or raise `TypeError`."""
    if isinstance(number, bool) or not isinstance(number, int):
        raise TypeError(f"expected an int, not {number!r}")
    return number

"""Checks on arguments. No rule is here: OCaml's compiler would make most of these checks.

The rules import this module, so it cannot import them. They pass in what a guard must know.
"""

from collections.abc import Sequence
from numbers import Integral
from typing import Final, TypeVar

MAX_LENGTH: Final = 13  # 1,594,323 lists, and each further position triples the memory.
MAX_SOLVED_LENGTH: Final = 10

_T = TypeVar("_T")


class LengthOutOfRange(ValueError):
    """A length is negative, or too great to work with."""


def as_int(number: object) -> int:
    """Accept any integer, such as numpy's, but not `True` or `False`."""
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise TypeError(f"expected an int, not {number!r}")
    return int(number)


def as_length(n: object) -> int:
    if not 0 <= (length := as_int(n)) <= MAX_LENGTH:
        raise LengthOutOfRange(f"the length must be from 0 to {MAX_LENGTH}, not {length}")
    return length


def as_solved_length(n: object) -> int:
    if not 0 <= (length := as_int(n)) <= MAX_SOLVED_LENGTH:
        raise LengthOutOfRange(f"the solver plays lengths up to {MAX_SOLVED_LENGTH}, not {length}")
    return length


def check_lists_of(kind: type, *lists: object) -> None:
    for items in lists:
        if not isinstance(items, Sequence):
            raise TypeError(f"expected a sequence of {kind.__name__}, not {items!r}")
        for item in items:
            if not isinstance(item, kind):
                raise TypeError(f"expected a {kind.__name__}, not {item!r}")


def as_tuple_of(kind: type[_T], items: Sequence[_T]) -> tuple[_T, ...]:
    check_lists_of(kind, items)
    return tuple(items)

"""Checks on arguments, and an iterator that pickles. No rule of the game is here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from itertools import islice
from numbers import Integral
from typing import Final

from focdle.spec.failures import InvalidClue

MAX_LENGTH: Final = 100_000  # Of a row or a table that we write out. A game's has 15 at most.


def as_int(what: str, value: object) -> int:
    """Accept any integer, such as numpy's, but not `True` or `False`."""
    if type(value) is int:  # Nearly always, and much quicker to test.
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{what} must be an int, not {value!r}")
    return int(value)


def as_str(what: str, value: object) -> str:
    if not isinstance(value, str):
        hint = ": str() gives an equation's text" if is_dataclass(value) else ""
        raise TypeError(f"{what} must be a str, not {value!r}{hint}")
    return value


def as_symbol(value: object) -> str:
    if len(symbol := as_str("a symbol", value)) != 1:
        raise InvalidClue(f"a symbol is one character, not {symbol!r}")
    return symbol


def as_list(what: str, value: object) -> Sequence[object]:
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"{what} must be a list or a tuple, not {value!r}")
    return value


def check_records(kind: type, advice: str, *values: object) -> None:
    for value in values:
        if not isinstance(value, kind):
            raise TypeError(f"{value!r} is no {kind.__name__}: {advice}")


def check_chance(rng: object) -> None:
    if isinstance(rng, type) or not hasattr(rng, "choice"):
        raise TypeError(f"rng must be a random.Random, such as Random(5), not {rng!r}")


class Resumable(Iterator[str]):
    """A generator cannot be pickled, so this keeps the way to start it, and how far it has got."""

    def __init__(self, start: Callable[[], Iterator[str]], done: int = 0) -> None:
        self._start, self._done, self._rest = start, done, islice(start(), done, None)

    def __next__(self) -> str:
        self._done += 1
        return next(self._rest)

    def __reduce__(self) -> tuple[object, ...]:
        return Resumable, (self._start, self._done)

"""The lecture's plain values (lists, tuples and strings), to and from the spec's records."""

from collections.abc import Sequence
from numbers import Integral
from typing import Final

from focdle.spec.clues import Clue, Colour, History, Row
from focdle.spec.failures import InvalidClue

Info = list[tuple[int, str, str]]  # A row as we return it: (position, symbol, colour) cells.
InfoLike = Sequence[Sequence[int | str]]  # A row as we accept it: after JSON, a cell is a list.

_COLOURS: Final = {colour.value: colour for colour in Colour} | {"gray": Colour.GREY}


def to_info(row: Row) -> Info:
    """Write a row as the lecture prints it."""
    return [(clue.position, clue.symbol, clue.colour.value) for clue in row]


def to_history(all_info: object) -> History:
    """Read a list of rows, or raise what is wrong with it."""
    return tuple(map(to_row, _as_list("all_info", all_info)))


def to_row(info: object) -> Row:
    """Read a list of cells, or raise what is wrong with it."""
    return tuple(map(_to_clue, _as_list("a row", info)))


def _to_clue(cell: object) -> Clue:
    parts = _as_list("a cell of a row", cell)
    if len(parts) != 3:
        raise InvalidClue(f"a cell is (position, symbol, colour), not {cell!r}")
    position, symbol, colour = parts
    return Clue(as_int("a position", position), _to_symbol(symbol), _to_colour(colour))


def _to_symbol(value: object) -> str:
    symbol = as_str("a symbol", value)
    if len(symbol) != 1:
        raise InvalidClue(f"a symbol is one character, not {symbol!r}")
    return symbol


def _to_colour(value: object) -> Colour:
    colour = _COLOURS.get(as_str("a colour", value).strip().lower())
    if colour is None:
        raise InvalidClue(f"unknown colour {value!r}: expected green, yellow or grey")
    return colour


def _as_list(what: str, value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{what} must be a list or a tuple, not {value!r}")
    return value


def as_int(what: str, value: object) -> int:
    """Pass an integer through, or raise a `TypeError` that says `what` it should have been."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise TypeError(f"{what} must be an int, not {value!r}")
    return int(value)


def as_str(what: str, value: object) -> str:
    """Pass a string through, or raise a `TypeError` that says `what` it should have been."""
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {value!r}")
    return value

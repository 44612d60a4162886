"""The lecture's plain values (lists, tuples and strings), to and from the spec's records."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import count, starmap

from returns.curry import partial

from focdle.spec.clues import Clue, Colour, History, Row, as_row
from focdle.spec.failures import InvalidClue
from focdle.spec.game import Strategy, as_guess
from focdle.spec.guards import as_list

Info = list[tuple[int, str, str]]  # A row as we return it: (position, symbol, colour) cells.
InfoLike = Sequence[Sequence[int | str]]  # A row as we accept it: after JSON, a cell is a list.
Rows = Sequence[InfoLike | Row]  # A game as we accept it: `all_info`, or the spec's `History`.
Guesser = Callable[[list[Info], int], str]  # The signature of `create_guess`.

# A game has a few hundred different cells and meets them again and again, so each is checked once.
_clue: Callable[..., Clue] = lru_cache(maxsize=1024, typed=True)(Clue)


def to_history(all_info: Rows) -> History:
    """Read the lecture's list of rows as the spec's records, or raise what is wrong with it.

    >>> to_history([[(0, "1", "green")]])
    ((Clue(position=0, symbol='1', colour=<Colour.GREEN: 'green'>),),)
    """
    return tuple(map(to_row, as_list("all_info", all_info)))


def to_all_info(history: History) -> list[Info]:
    """Write a history as the lecture keeps it."""
    return list(map(to_info, history))


def to_strategy(guesser: Guesser, difficulty: int) -> Strategy:
    """Adapt a function with the lecture's signature. Each call hands it a new `all_info`."""
    return partial(_ask, guesser, difficulty)


def _ask(guesser: Guesser, difficulty: int, history: History) -> str:
    return as_guess(difficulty, guesser(to_all_info(history), difficulty))


def to_row(info: object) -> Row:
    """Read a list of cells, or raise what is wrong with it."""
    cells = as_list("a row", info)
    try:
        return tuple(starmap(_clue, cells))  # type: ignore[arg-type]  # Or else it is a TypeError.
    except TypeError:
        return tuple(map(_to_clue, cells))


def _to_clue(cell: object) -> Clue:
    if isinstance(cell, Clue):
        return cell
    parts = as_list("a cell of a row", cell)
    if len(parts) != 3:
        raise InvalidClue(f"a cell is (position, symbol, colour), not {cell!r}")
    return Clue(*parts)  # type: ignore[arg-type]  # A `Clue` checks and converts its own fields.


# These two read a colour's `_value_`, because its `value` would take as long as all the rest.


def to_info(row: Row) -> Info:
    """Write a row as the lecture prints it."""
    return [(clue.position, clue.symbol, clue.colour._value_) for clue in as_row(row)]


def to_cells(guess: str, colours: Iterable[Colour]) -> Info:
    """Write a guess and its colours as the lecture prints them."""
    return list(zip(count(), guess, [colour._value_ for colour in colours]))

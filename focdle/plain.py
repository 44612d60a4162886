"""The lecture's plain values (lists, tuples and strings), to and from the spec's records."""

from collections.abc import Callable, Sequence

from focdle.spec.clues import Clue, Colour, History, Row
from focdle.spec.equation import SYMBOLS
from focdle.spec.failures import InvalidClue
from focdle.spec.game import Strategy
from focdle.spec.guards import as_guess, as_list

Info = list[tuple[int, str, str]]  # A row as we return it: (position, symbol, colour) cells.
InfoLike = Sequence[Sequence[int | str]]  # A row as we accept it: after JSON, a cell is a list.
Guesser = Callable[[list[Info], int], str]  # The signature of `create_guess`.


def to_info(row: Row) -> Info:
    """Write a row as the lecture prints it."""
    return [(clue.position, clue.symbol, clue.colour.value) for clue in row]


def to_marks(row: Row) -> str:
    """Write a row's colours as `G`, `Y` and `.`."""
    return "".join("." if c.colour is Colour.GREY else c.colour.name[0] for c in row)


def to_all_info(history: History) -> list[Info]:
    """Write a history as the lecture keeps it."""
    return list(map(to_info, history))


def to_history(all_info: object) -> History:
    """Read a list of rows, or raise what is wrong with it."""
    return tuple(map(to_row, as_list("all_info", all_info)))


def to_row(info: object) -> Row:
    """Read a list of cells, or raise what is wrong with it."""
    return tuple(map(_to_clue, as_list("a row", info)))


def _to_clue(cell: object) -> Clue:
    parts = as_list("a cell of a row", cell)
    if len(parts) != 3:
        raise InvalidClue(f"a cell is (position, symbol, colour), not {cell!r}")
    return Clue(*parts)  # type: ignore[arg-type]  # A `Clue` checks and converts its own fields.


def to_strategy(guesser: Guesser, difficulty: int) -> Strategy:
    """Adapt a function with the lecture's signature. Each call hands it a new `all_info`."""
    return lambda history: as_guess(SYMBOLS, difficulty, guesser(to_all_info(history), difficulty))

"""What a misshapen answer plainly stands for, so that a slip of form hides no logic.

A reader gives None if that is not plain.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Final

from focdle.judge.cases import Case
from focdle.plain import Info
from focdle.spec import SYMBOLS, Clue, InvalidClue

COLOURS: Final = ("green", "yellow", "grey")
_TRUTHS: Final = {"true": True, "yes": True, "false": False, "no": False}


def row_meant(case: Case, value: object) -> Info | None:
    """Take the colours in the order of the cells' numbers or, if they have none, as they come."""
    if not isinstance(value, list | tuple) or len(value) != len(case.guess):
        return None
    cells = [cell if isinstance(cell, list | tuple) else [cell] for cell in value]
    columns = [list(map(str, column)) for column in zip(*cells, strict=False)]
    colours = next((found for c in columns if all(found := list(map(_colour, c)))), None)
    runs = [{str(first + n) for n in range(len(cells))} for first in (0, 1)]
    if colours and (numbers := next((c for c in columns if set(c) in runs), None)):
        colours = [colour for _, colour in sorted(zip(map(int, numbers), colours, strict=True))]
    elif not colours or (columns[1:] and list(case.guess) not in columns):
        return None
    return list(zip(range(len(cells)), case.guess, colours, strict=True))


@lru_cache(maxsize=256)  # The same few words fill thousands of rows.
def _colour(name: str) -> str:
    with suppress(InvalidClue):
        return Clue(0, "0", name).colour.value
    return ""


def odd_cell(cell: object, row: list[object]) -> str:
    """Name the slip in a cell, with no value that was drawn."""
    match cell:
        case list():
            return "has lists for its cells"
        case (int(), str(), str(name)) if name not in COLOURS and _colour(name):
            return f"spells a colour {name!r}"
        case (int(), str(), str(name)) if name in COLOURS:
            starts_at_1 = cell == row[0] == (1, *cell[1:])
            return "numbers its cells from 1" if starts_at_1 else "has a wrong position or symbol"
    return "has cells that are not (position, symbol, colour)"


def truth_meant(case: Case, value: object) -> bool | None:
    """Read a word, or the first of several values, as in `return False, "too many"`."""
    first = value[0] if isinstance(value, tuple) and value else value
    return _TRUTHS.get(str(first).strip(" []").lower())


def guess_meant(case: Case, value: object) -> str | None:
    """Join the symbols, and leave out whatever `str` or `join` put between them."""
    symbols = re.sub(r"[\s,'\"()\[\]]", "", str(value))
    is_a_guess = len(symbols) == case.difficulty and set(symbols) <= set(SYMBOLS)
    return symbols if is_a_guess else None

"""Checks on a history that is given as an argument. No rule of the game is here."""

from collections.abc import Iterable

from focdle.spec.clues import Clue, History, as_row
from focdle.spec.failures import InvalidClue


def as_history(rows: Iterable[Iterable[Clue]], length: int | None = None) -> History:
    """Each row has at most one clue for each position of the guess, whose length may be unknown."""
    history = tuple(map(as_row, rows))
    length = width_of(history) if length is None else length
    for number, row in enumerate(history, start=1):
        seen = set()
        for clue in row:
            if not 0 <= clue.position < length:
                outside = f"is outside a guess of length {length}"
                raise InvalidClue(f"row {number}: position {clue.position} {outside}")
            if clue.position in seen:
                raise InvalidClue(f"row {number}: position {clue.position} is given twice")
            seen.add(clue.position)
    return history


def width_of(history: History) -> int:
    """Give the least length of a guess that reaches every clue."""
    return max((clue.position + 1 for row in history for clue in row), default=0)

"""Task 2: colour a guess against the secret."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

from toolz import groupby, take

from focdle.spec.failures import InvalidClue, LengthMismatch


class Colour(Enum):
    GREEN = "green"  # The secret has this symbol here.
    YELLOW = "yellow"  # Not here, but the secret has a copy that no other clue accounts for.
    GREY = "grey"  # Not here, and the secret has no copy to spare.


@dataclass(frozen=True)
class Clue:
    """One coloured cell."""

    position: int
    symbol: str
    colour: Colour


Row = tuple[Clue, ...]
History = tuple[Row, ...]


def colour_guess(secret: str, guess: str) -> Row:
    """Mark the exact matches green, then give out yellows from the left. The rest is grey.

    >>> [clue.colour.value for clue in colour_guess("1+2*3=7", "3+1+1=5")]
    ['yellow', 'green', 'yellow', 'grey', 'grey', 'green', 'grey']
    """
    if len(secret) != len(guess):
        raise LengthMismatch(f"the guess has length {len(guess)}, the secret {len(secret)}")
    misses = [position for position, symbol in enumerate(guess) if symbol != secret[position]]
    colours = dict.fromkeys(misses, Colour.GREY)
    colours |= dict.fromkeys(_yellows(secret, guess, misses), Colour.YELLOW)
    return tuple(
        Clue(position, symbol, colours.get(position, Colour.GREEN))
        for position, symbol in enumerate(guess)
    )


def _yellows(secret: str, guess: str, misses: list[int]) -> list[int]:
    """Each symbol of the secret that no green claimed turns the leftmost miss of it yellow."""
    unclaimed = Counter(secret[position] for position in misses)
    misses_of = groupby(lambda position: guess[position], misses)
    return [position for s in misses_of for position in take(unclaimed[s], misses_of[s])]


def guess_of(row: Row) -> str:
    """Read the guess back from its row."""
    return "".join(clue.symbol for clue in row)


def is_win(row: Row) -> bool:
    """Tell whether a row has cells, and all of them green."""
    return {clue.colour for clue in row} == {Colour.GREEN}


def check_positions(history: History, length: int) -> History:
    """Pass a history through if its rows fit a guess of this length. A row may leave cells out."""
    for number, row in enumerate(history, start=1):
        for position, uses in Counter(clue.position for clue in row).items():
            if position not in range(length):
                raise InvalidClue(
                    f"row {number}: position {position} is outside a guess of length {length}"
                )
            if uses > 1:
                raise InvalidClue(f"row {number}: position {position} is given twice")
    return history

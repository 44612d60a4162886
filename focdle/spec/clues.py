"""Task 2: colour a guess against the secret."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from focdle.spec.guards import check_clue, check_same_length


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

    def __post_init__(self) -> None:
        check_clue(self, Colour)


Row = tuple[Clue, ...]
History = tuple[Row, ...]


def colour_guess(secret: str, guess: str) -> Row:
    """Give each symbol of the guess its position and its colour.

    >>> [clue.colour.value for clue in colour_guess("1+2*3=7", "3+1+1=5")]
    ['yellow', 'green', 'yellow', 'grey', 'grey', 'green', 'grey']
    """
    check_same_length(secret, guess)
    colours = _colours(secret, guess)
    return tuple(Clue(position, guess[position], colour) for position, colour in enumerate(colours))


def _colours(secret: str, guess: str) -> Iterator[Colour]:
    """Green if it matches. Else yellow if the secret has more unmatched copies than the guess has
    missed with so far. Else grey.
    """
    pairs = tuple(zip(secret, guess, strict=True))
    unmatched = Counter(wanted for wanted, guessed in pairs if wanted != guessed)
    missed: Counter[str] = Counter()
    for wanted, guessed in pairs:
        if guessed == wanted:
            yield Colour.GREEN
        elif unmatched[guessed] > missed[guessed]:
            yield Colour.YELLOW
        else:
            yield Colour.GREY
        missed[guessed] += guessed != wanted


def late_yellows(row: Row) -> Row:
    """Find the yellows that come after a grey copy of their symbol.

    Yellows are given out from the left, so a row that has any can never occur.

    >>> len(late_yellows((Clue(0, "1", Colour.GREY), Clue(1, "1", Colour.YELLOW))))
    1
    """
    greys = [clue for clue in row if clue.colour is Colour.GREY]
    yellows = [clue for clue in row if clue.colour is Colour.YELLOW]
    return tuple(
        yellow
        for yellow in yellows
        if any(grey.symbol == yellow.symbol and grey.position < yellow.position for grey in greys)
    )


def is_win(row: Row) -> bool:
    """A row wins if it has cells, and all of them are green."""
    return {clue.colour for clue in row} == {Colour.GREEN}


def guess_of(row: Row) -> str:
    """Read the guess back from its row."""
    return "".join(clue.symbol for clue in row)

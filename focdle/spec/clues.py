"""Task 2: colour a guess against the secret.

A symbol in its right place is green. Each other symbol of the secret makes one copy in the guess
yellow, starting from the left. All the rest are grey.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import total_ordering
from typing import Final

from returns.result import Result, Success

from focdle.spec.failures import BrokenRule, InvalidClue, LengthMismatch, Rule, broken
from focdle.spec.guards import MAX_LENGTH, as_int, as_str, as_symbol, check_records

# The words that the rule uses.


@total_ordering
class Colour(Enum):
    """What a cell says of its symbol."""

    GREEN = "green"  # The secret has this symbol here.
    YELLOW = "yellow"  # Not here, but the secret has a copy that no other clue accounts for.
    GREY = "grey"  # Not here, and the secret has no copy to spare.

    def __lt__(self, other: "Colour") -> bool:
        order = list(Colour)
        return order.index(self) < order.index(other) if other in order else NotImplemented


GREEN, YELLOW, GREY = Colour


@dataclass(frozen=True, order=True)
class Clue:
    """One coloured cell. Its colour may be given by name."""

    position: int
    symbol: str
    colour: Colour

    def __init__(self, position: int, symbol: str, colour: Colour | str) -> None:
        object.__setattr__(self, "symbol", as_symbol(symbol))
        object.__setattr__(self, "position", as_int("a position", position))
        object.__setattr__(self, "colour", colour if type(colour) is Colour else _named(colour))


Row = tuple[Clue, ...]  # One guess, coloured.
History = tuple[Row, ...]  # The rows so far.


# The rule.


def colour_guess(secret: str, guess: str) -> Row:
    """Give each symbol of the guess its position and its colour.

    >>> show(colour_guess("1+2*3=7", "3+1+1=5"))
    '3+1+1=5 YGY..G.'
    """
    coloured = colours(secret, guess)
    return tuple(map(Clue, range(len(guess)), guess, coloured))


def colours(secret: str, guess: str) -> tuple[Colour, ...]:
    """Green if it matches. Yellow if a spare copy is left after the earlier misses. Else grey."""
    if len(as_str("secret", secret)) != len(as_str("guess", guess)):
        raise LengthMismatch(f"the guess has length {len(guess)}, the secret {len(secret)}")
    places = range(len(guess))
    misses = [place for place in places if guess[place] != secret[place]]
    spare = [secret[place] for place in misses]
    tried = [guess[place] for place in misses]

    def colour(place: int, symbol: str) -> Colour:
        if place not in misses:
            return GREEN
        earlier = tried[: misses.index(place)]
        return YELLOW if spare.count(symbol) > earlier.count(symbol) else GREY

    return tuple(map(colour, places, guess))


def is_win(row: Row) -> bool:
    """A row wins if it has cells, and all of them are green."""
    return {clue.colour for clue in as_row(row)} == {GREEN}


# The rule ends here. Next comes the notation: a row as one line of text, and back.

GAP: Final = "?"  # Stands for a cell that a row leaves out, as the example of Task 4 does.
_MARKS: Final = {GREEN: "G", YELLOW: "Y", GREY: "."}


def guess_of(row: Row) -> str:
    """Read the guess back from its row."""
    return _in_place({clue.position: clue.symbol for clue in as_row(row)})


def marks_of(row: Row) -> str:
    """Write each colour as `G`, `Y` or `.`."""
    return _in_place({clue.position: _MARKS[clue.colour] for clue in row})


def show(row: Row) -> str:
    """Write a row as people do, and as `focdle assist` reads it."""
    row = as_row(row)
    return f"{guess_of(row)} {marks_of(row)}"


def parse_row(text: str) -> Result[Row, BrokenRule]:
    """Undo `show`, or say why it cannot have written this text.

    >>> parse_row("3?+ G?.").unwrap() == (Clue(0, "3", GREEN), Clue(2, "+", GREY))
    True
    """
    guess, space, marks = as_str("text", text).rpartition(" ")
    if text.endswith(("\n", "\r")):
        return broken(Rule.ROW, "it has a line end, which strip() takes off")
    if not space:
        return broken(Rule.ROW, "there is no space in the middle")
    named = {mark: colour for colour, mark in _MARKS.items()}
    if strays := [mark for mark in marks if mark not in named and mark != GAP]:
        return broken(Rule.ROW, f"{strays[0]!r} is no colour")
    if len(guess) != len(marks):
        sizes = f"there are {len(guess)} symbols and {len(marks)} colours"
        return broken(Rule.ROW, "there is more than one space" if " " in guess else sizes)
    row = tuple(Clue(n, guess[n], named[mark]) for n, mark in enumerate(marks) if mark != GAP)
    if show(row) != text:
        return broken(Rule.ROW, f"a gap is {GAP} in both halves, and is never last")
    return Success(row)


def _in_place(cells: dict[int, str]) -> str:
    if (first := min(cells, default=0)) < 0:
        raise InvalidClue(f"position {first} is below 0")
    if (last := max(cells, default=-1)) >= MAX_LENGTH:
        raise InvalidClue(f"position {last} is outside the limit of {MAX_LENGTH:,} symbols")
    return "".join([cells.get(position, GAP) for position in range(last + 1)])


# Checks on arguments.


def as_row(clues: Iterable[Clue]) -> Row:
    """A row is made of clues."""
    if isinstance(clues, Clue):
        raise TypeError("a row is a tuple of clues, and a history a tuple of rows, such as (row,)")
    row = tuple(clues)
    check_records(Clue, "convert with focdle.to_history(all_info)", *row)
    return row


def _named(name: object) -> Colour:
    try:
        return Colour(as_str("a colour", name).strip().lower().replace("gray", "grey"))
    except ValueError:
        raise InvalidClue(f"unknown colour {name!r}: expected green, yellow or grey") from None

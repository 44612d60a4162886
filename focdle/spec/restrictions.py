"""Task 3: what the rows so far demand of the secret. No arithmetic is checked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse

from returns.pipeline import flow
from toolz import groupby, mapcat

from focdle.spec.clues import Colour, History, Row
from focdle.spec.guards import as_str, check_positions


@dataclass(frozen=True)
class At:
    symbol: str
    position: int


@dataclass(frozen=True)
class NotAt:
    symbol: str
    position: int


@dataclass(frozen=True)
class AtLeast:
    symbol: str
    count: int


@dataclass(frozen=True)
class Exactly:
    symbol: str
    count: int


Restriction = At | NotAt | AtLeast | Exactly


def complies(history: History, guess: str) -> bool:
    """A guess complies if it breaks no restriction of any row.

    >>> from focdle.spec.clues import colour_guess
    >>> history = (colour_guess("1+2*3=7", "1-4+7=4"),)
    >>> complies(history, "1+2*3=7"), complies(history, "1+2*3=5")
    (True, False)
    """
    check_positions(history, len(as_str("guess", guess)))
    return not any(flow(history, restrictions, partial(broken_by, guess)))


def restrictions(history: History) -> Iterator[Restriction]:
    """Spell out what each row says, about positions and about counts."""
    yield from mapcat(_positions, history)
    yield from mapcat(_counts, history)


def _positions(row: Row) -> Iterator[At | NotAt]:
    """A green fixes its position. A yellow or a grey bans its symbol there."""
    for clue in row:
        kind = At if clue.colour is Colour.GREEN else NotAt
        yield kind(clue.symbol, clue.position)


def _counts(row: Row) -> Iterator[AtLeast | Exactly]:
    """Each green or yellow proves one copy of its symbol. A grey proves that there are no more."""
    for symbol, clues in groupby(lambda clue: clue.symbol, row).items():
        colours = [clue.colour for clue in clues]
        kind = Exactly if Colour.GREY in colours else AtLeast
        yield kind(symbol, colours.count(Colour.GREEN) + colours.count(Colour.YELLOW))


def broken_by(guess: str, demands: Iterator[Restriction]) -> Iterator[Restriction]:
    """Keep the restrictions that a guess does not meet."""
    copies = Counter(guess)

    def is_met(demand: Restriction) -> bool:
        match demand:
            case At(symbol, position):
                return guess[position] == symbol
            case NotAt(symbol, position):
                return guess[position] != symbol
            case AtLeast(symbol, count):
                return copies[symbol] >= count
            case Exactly(symbol, count):  # pragma: no branch (there is no fifth kind)
                return copies[symbol] == count

    return filterfalse(is_met, demands)

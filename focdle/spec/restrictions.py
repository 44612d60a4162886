"""Task 3: what the rows so far demand of the secret. No arithmetic is checked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from returns.pipeline import flow
from toolz import groupby, mapcat

from focdle.spec.clues import Colour, History, Row, check_positions


@dataclass(frozen=True)
class Placement:
    """This symbol is at this position, or is not."""

    symbol: str
    position: int
    present: bool


@dataclass(frozen=True)
class Copies:
    """This symbol occurs exactly this often, or at least this often."""

    symbol: str
    count: int
    exact: bool


Restriction = Placement | Copies


def complies(history: History, guess: str) -> bool:
    """Tell whether a guess meets every restriction of every row.

    >>> from focdle.spec.clues import colour_guess
    >>> history = (colour_guess("1+2*3=7", "1-4+7=4"),)
    >>> complies(history, "1+2*3=7"), complies(history, "1+2*3=5")
    (True, False)
    """
    return flow(check_positions(history, len(guess)), restrictions, partial(_meets_all, guess))


def restrictions(history: History) -> Iterator[Restriction]:
    """Spell out what each row says, about positions and about counts."""
    yield from mapcat(_placements, history)
    yield from mapcat(_copies, history)


def _placements(row: Row) -> Iterator[Placement]:
    """A green fixes its position. A yellow or a grey bans its symbol there."""
    for clue in row:
        yield Placement(clue.symbol, clue.position, present=clue.colour is Colour.GREEN)


def _copies(row: Row) -> Iterator[Copies]:
    """Each green or yellow proves one copy of its symbol. A grey proves that there are no more."""
    for symbol, clues in groupby(lambda clue: clue.symbol, row).items():
        greys = sum(clue.colour is Colour.GREY for clue in clues)
        yield Copies(symbol, len(clues) - greys, exact=greys > 0)


def _meets_all(guess: str, demands: Iterator[Restriction]) -> bool:
    return all(map(partial(meets, guess, Counter(guess)), demands))


def meets(guess: str, counts: Counter[str], demand: Restriction) -> bool:
    """Test one restriction on a guess whose symbols have been counted."""
    if isinstance(demand, Placement):
        return (guess[demand.position] == demand.symbol) == demand.present
    if demand.exact:
        return counts[demand.symbol] == demand.count
    return counts[demand.symbol] >= demand.count

"""Task 3: what the rows so far demand of the secret. No arithmetic is checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse

from returns.curry import partial
from toolz import mapcat, unique

from focdle.spec.clues import GREEN, GREY, History, Row
from focdle.spec.failures import InvalidClue
from focdle.spec.guards import as_int, as_str, as_symbol
from focdle.spec.histories import as_history


@dataclass(frozen=True)
class At:
    """The secret has this symbol at this position."""

    symbol: str
    position: int


@dataclass(frozen=True)
class NotAt:
    """The secret does not have this symbol at this position."""

    symbol: str
    position: int


@dataclass(frozen=True)
class AtLeast:
    """The secret has this many copies of the symbol, or more."""

    symbol: str
    count: int


@dataclass(frozen=True)
class Exactly:
    """The secret has just this many copies of the symbol."""

    symbol: str
    count: int


Restriction = At | NotAt | AtLeast | Exactly  # One thing that a row says of the secret.


def complies(history: History, guess: str) -> bool:
    """A guess complies if it meets every restriction of every row.

    >>> from focdle.spec.clues import colour_guess
    >>> history = (colour_guess("1+2*3=7", "1-4+7=4"),)
    >>> complies(history, "1+2*3=7"), complies(history, "1+2*3=5")
    (True, False)
    """
    history = as_history(history, len(as_str("guess", guess)))
    return all(map(partial(meets_unchecked, guess), restrictions(history)))


def unmet(history: History, guess: str) -> tuple[Restriction, ...]:
    """List the restrictions that a guess breaks, each once. It is empty just if the guess complies.

    >>> from focdle.spec.clues import colour_guess
    >>> unmet((colour_guess("1+2*3=7", "1-4+7=4"),), "1+2*3=5")
    (AtLeast(symbol='7', count=1),)
    """
    history = as_history(history, len(as_str("guess", guess)))
    return tuple(unique(filterfalse(partial(meets_unchecked, guess), restrictions(history))))


def restrictions_of(history: History) -> tuple[Restriction, ...]:
    """List what the rows prove of the secret, each restriction once.

    >>> from focdle.spec.clues import colour_guess
    >>> restrictions_of((colour_guess("1", "7"),))
    (NotAt(symbol='7', position=0), Exactly(symbol='7', count=0))
    """
    return tuple(unique(restrictions(as_history(history))))


def meets(guess: str, restriction: Restriction) -> bool:
    """Tell whether a guess meets one restriction, whose position must be inside the guess.

    >>> meets("1+2*3=7", At("+", 1)), meets("1+2*3=7", AtLeast("+", 2))
    (True, False)
    """
    return meets_unchecked(guess, _checked(guess, restriction))


# The steps. These trust their arguments, which the functions above have checked.


def meets_unchecked(guess: str, restriction: Restriction) -> bool:
    """The rule of `meets`: look at the symbol in one position, or count a symbol's copies."""
    match restriction:
        case At(symbol, position):
            return guess[position] == symbol
        case NotAt(symbol, position):
            return guess[position] != symbol
        case AtLeast(symbol, count):
            return guess.count(symbol) >= count
        case Exactly(symbol, count):  # pragma: no branch (there is no fifth kind)
            return guess.count(symbol) == count


def restrictions(history: History) -> Iterator[Restriction]:
    """Spell out what each row says, about positions and about counts."""
    yield from mapcat(_positions, history)
    yield from mapcat(_counts, history)


def _positions(row: Row) -> Iterator[At | NotAt]:
    """A green fixes its position. A yellow or a grey bans its symbol there."""
    for clue in row:
        kind = At if clue.colour is GREEN else NotAt
        yield kind(clue.symbol, clue.position)


def _counts(row: Row) -> Iterator[AtLeast | Exactly]:
    """Each green or yellow proves one copy of its symbol. A grey proves that there are no more."""
    proved = [clue.symbol for clue in row if clue.colour is not GREY]
    greyed = [clue.symbol for clue in row if clue.colour is GREY]
    for symbol in dict.fromkeys(proved + greyed):
        kind = Exactly if symbol in greyed else AtLeast
        yield kind(symbol, proved.count(symbol))


# The rule ends here. This only checks the arguments of `meets`.


def _checked(guess: str, restriction: Restriction) -> Restriction:
    if not isinstance(restriction, Restriction):
        raise TypeError(f"{restriction!r} is no At, NotAt, AtLeast or Exactly")
    length = len(as_str("guess", guess))
    as_symbol(restriction.symbol)
    if isinstance(restriction, AtLeast | Exactly):
        as_int("a count", restriction.count)
    elif not 0 <= as_int("a position", restriction.position) < length:
        raise InvalidClue(f"position {restriction.position} is outside a guess of length {length}")
    return restriction

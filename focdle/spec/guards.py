"""Checks on arguments. No rule of the game is here: each guard only names a caller's mistake.

The rules import this module, so it cannot import them. They pass in what a guard must know.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from numbers import Integral
from typing import TYPE_CHECKING

from focdle.spec.failures import (
    InvalidClue,
    InvalidEquation,
    InvalidGuess,
    LengthMismatch,
    NegativeRetries,
    Rule,
)

if TYPE_CHECKING:
    from focdle.spec.clues import Clue, History
    from focdle.spec.equation import Expression


def as_int(what: str, value: object) -> int:
    """Accept any integer, such as numpy's, but not `True` or `False`."""
    if type(value) is int:  # Nearly always, and much quicker to test.
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{what} must be an int, not {value!r}")
    return int(value)


def as_str(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {value!r}")
    return value


def as_list(what: str, value: object) -> Sequence[object]:
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"{what} must be a list or a tuple, not {value!r}")
    return value


def as_guess(symbols: str, length: int, value: object) -> str:
    """Accept any string of this many symbols. It need not be an equation."""
    guess = as_str("a guess", value)
    if len(guess) != length:
        raise InvalidGuess(f"the guess has length {len(guess)}, the secret {length}")
    if not set(guess) <= set(symbols):
        raise InvalidGuess(f"the guess {guess!r} has a symbol that is not one of {symbols}")
    return guess


def as_retries(gcount_max: object) -> int:
    if (retries := as_int("gcount_max", gcount_max)) < 0:
        raise NegativeRetries(f"gcount_max must be 0 or more, not {retries}")
    return retries


def check_chance(rng: object) -> None:
    if isinstance(rng, type) or not hasattr(rng, "choice"):
        raise TypeError(f"rng must be a random.Random, such as Random(5), not {rng!r}")


def check_same_length(secret: str, guess: str) -> None:
    if len(as_str("secret", secret)) != len(as_str("guess", guess)):
        raise LengthMismatch(f"the guess has length {len(guess)}, the secret {len(secret)}")


def check_positions(history: "History", length: int) -> None:
    """The rows must fit a guess of this length. A row may leave cells out."""
    for number, row in enumerate(history, start=1):
        for position, uses in Counter([clue.position for clue in row]).items():
            if not 0 <= position < length:
                raise InvalidClue(
                    f"row {number}: position {position} is outside a guess of length {length}"
                )
            if uses > 1:
                raise InvalidClue(f"row {number}: position {position} is given twice")


# The last two also convert a new record's fields, through `vars` because the record is frozen.


def check_expression(expression: "Expression", values: range, operators: type[Enum]) -> None:
    """An operator may be given as its symbol."""
    fields = vars(expression)
    for name in ("a", "b", "c"):
        fields[name] = as_int("a value", fields[name])
        if fields[name] not in values:
            raise InvalidEquation(f"{expression}: {Rule.VALUE_RANGE.value}")
    for name in ("first", "second"):
        if type(fields[name]) is not operators:
            try:
                fields[name] = operators(as_str("an operator", fields[name]))
            except ValueError:
                raise InvalidEquation(f"{expression}: an operator is one of + - * %") from None


def check_clue(clue: "Clue", colours: type[Enum]) -> None:
    """A colour may be given as its name, in any case or spelling and with stray spaces."""
    vars(clue)["position"] = as_int("a position", clue.position)
    if len(as_str("a symbol", clue.symbol)) != 1:
        raise InvalidClue(f"a symbol is one character, not {clue.symbol!r}")
    if type(clue.colour) is not colours:
        name = as_str("a colour", clue.colour)
        try:
            vars(clue)["colour"] = colours(name.strip().lower().replace("gray", "grey"))
        except ValueError:
            raise InvalidClue(f"unknown colour {name!r}: expected green, yellow or grey") from None

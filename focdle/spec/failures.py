"""What can go wrong. An expected "no" is a `BrokenRule` in a `Result`; a mistake is raised."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from returns.pipeline import is_successful
from returns.result import Failure, Result

_T = TypeVar("_T")


class Rule(Enum):
    """A rule of the game that some input can break."""

    SYMBOLS = "the symbols are the digits, the operators + - * % and ="
    SHAPE = "an equation is value, operator, value, operator, value, =, result"
    NO_LEADING_ZERO = "no number has a leading zero"
    VALUE_RANGE = "a value is from 1 to 99"
    POSITIVE_RESULT = "the result must be positive"
    ARITHMETIC = "the result must equal the left side"
    DIFFICULTY = "a difficulty is from 7 to 15"
    TRIALS = "the search for a secret ends after MAX_TRIALS draws"
    SOME_SYMBOL_FITS = "the clues must leave every position a symbol"
    ROW = "a row is a guess, a space, and G, Y or . for each symbol"


@dataclass(frozen=True)
class BrokenRule:
    """A rule, and what broke it."""

    rule: Rule
    cause: str

    def __str__(self) -> str:
        return f"{self.cause} ({self.rule.value})"


def broken(rule: Rule, cause: str) -> Failure[BrokenRule]:
    """Say no, and why."""
    return Failure(BrokenRule(rule, cause))


def or_raise(result: Result[_T, BrokenRule]) -> _T:
    """Give the value, or raise its broken rule, in a function that cannot answer no."""
    if is_successful(result):
        return result.unwrap()
    failure = result.failure()
    if failure.rule is Rule.DIFFICULTY:
        raise NoSuchDifficulty(str(failure))
    if failure.rule is Rule.SOME_SYMBOL_FITS:
        raise NoSecretFits(str(failure))
    raise InvalidEquation(f"the secret is not a FoCdle equation: {failure}")


class LengthMismatch(ValueError):
    """A guess and its secret differ in length."""


class InvalidClue(ValueError):
    """A clue has an impossible position, symbol or colour."""


class InvalidEquation(ValueError):
    """Something that must be a FoCdle, or part of one, is not."""


class InvalidGuess(ValueError):
    """A strategy gave something other than a string of the game's symbols."""


class NegativeRetries(ValueError):
    """`gcount_max` is below zero."""


class NoSuchDifficulty(ValueError):
    """No FoCdle has that length."""


class NoSecretFits(ValueError):
    """The clues rule out every secret."""


class TooManyGuesses(ValueError):
    """A strategy has not won after `MAX_GUESSES` guesses."""

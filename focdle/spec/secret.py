"""Task 1: draw a secret of a given difficulty."""

from collections.abc import Sequence
from typing import Final, Protocol, TypeVar

from returns.result import Failure, Result, Success

from focdle.spec.equation import DIFFICULTIES, VALUES, Equation, Expression, Operator, evaluate
from focdle.spec.failures import BrokenRule, Rule

# Only one draw in 3,436 has length 7, so even there this many all miss about once in 10¹² calls.
MAX_TRIALS: Final = 100_000

_OPERATORS: Final = tuple(Operator)
_T = TypeVar("_T")


class Chance(Protocol):
    """A source of randomness: a `random.Random`, or the `random` module itself."""

    def choice(self, seq: Sequence[_T], /) -> _T: ...


def draw_secret(rng: Chance, difficulty: int) -> Result[Equation, BrokenRule]:
    """Draw equations until one is a FoCdle of this length, so that all such are equally likely.

    >>> from random import Random
    >>> draw_secret(Random(1), 8).map(str).map(len)
    <Success: 8>
    """
    return known_difficulty(difficulty).bind(lambda length: _first_of_length(rng, length))


def known_difficulty(difficulty: int) -> Result[int, BrokenRule]:
    """Accept a length that some FoCdle has."""
    if difficulty in DIFFICULTIES:
        return Success(difficulty)
    return Failure(BrokenRule(Rule.DIFFICULTY, f"no FoCdle has length {difficulty}"))


def _first_of_length(rng: Chance, length: int) -> Result[Equation, BrokenRule]:
    for _ in range(MAX_TRIALS):
        equation = _draw_equation(rng)
        if equation.result > 0 and len(str(equation)) == length:
            return Success(equation)
    return Failure(BrokenRule(Rule.TRIALS, f"no draw had length {length}"))


def _draw_equation(rng: Chance) -> Equation:
    pick = rng.choice
    left = Expression(pick(VALUES), pick(_OPERATORS), pick(VALUES), pick(_OPERATORS), pick(VALUES))
    return Equation(left, evaluate(left))

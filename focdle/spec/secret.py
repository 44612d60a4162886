"""Task 1: draw a secret of a given difficulty, or list them all."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final, Protocol, TypeVar

from returns.curry import partial
from returns.result import Result, Success
from toolz import take

from focdle.spec.equation import DIFFICULTIES, VALUES, Equation, Expression, Operator, equate
from focdle.spec.failures import BrokenRule, Rule, broken, or_raise
from focdle.spec.guards import Resumable, as_int, check_chance

# Only one draw in 3,436 has length 7, so even there this many all miss about once in 10¹² calls.
MAX_TRIALS: Final = 100_000  # How many draws Task 1 makes before it gives up.

_T = TypeVar("_T")


class Chance(Protocol):
    """A source of randomness: a `random.Random`, or the `random` module itself."""

    def choice(self, seq: Sequence[_T], /) -> _T: ...


def draw_secret(rng: Chance, difficulty: int) -> Result[Equation, BrokenRule]:
    """Draw equations until one is a FoCdle of this length, so that all such are equally likely.

    >>> from random import Random
    >>> print(draw_secret(Random(1), 7))
    <Success: 9-1%5=8>
    """
    check_chance(rng)
    return known_difficulty(difficulty).bind(partial(_first_of_length, rng))


def all_secrets(difficulty: int) -> Iterator[str]:
    """List every FoCdle of this length, lazily: all values with all operators, the smallest first.

    >>> next(all_secrets(7))
    '1+1+1=3'
    """
    return Resumable(partial(_secrets_of_length, length_of(difficulty)))


def _secrets_of_length(length: int) -> Iterator[str]:
    values = [value for value in VALUES if len(f"{value}+1+1=1") <= length]
    equations = (
        equate(Expression(a, first, b, second, c))
        for a, b, c in product(values, repeat=3)
        if could_make(length, a, b, c)
        for first, second in product(Operator, repeat=2)
    )
    return map(str, filter(partial(is_secret, length), equations))


def is_secret(length: int, equation: Equation) -> bool:
    """A true equation can be the secret if its result is positive and its length is right."""
    return equation.result > 0 and len(str(equation)) == length


def could_make(length: int, a: int, b: int, c: int) -> bool:
    """Whatever joins three values, a result is from 1 to their product plus 2, as in 1+1+1."""
    return len(f"{a}+{b}+{c}=1") <= length <= len(f"{a}+{b}+{c}={a * b * c + 2}")


def known_difficulty(difficulty: int) -> Result[int, BrokenRule]:
    """Accept a length that some FoCdle has."""
    if (length := as_int("difficulty", difficulty)) in DIFFICULTIES:
        return Success(length)
    return broken(Rule.DIFFICULTY, f"no FoCdle has length {length}")


def length_of(difficulty: int) -> int:
    """The same, for a function that cannot answer no: it raises `NoSuchDifficulty`."""
    return or_raise(known_difficulty(difficulty))


def _first_of_length(rng: Chance, length: int) -> Result[Equation, BrokenRule]:
    """Draw, at most `MAX_TRIALS` times. Keep the FoCdles of this length. Take the first."""
    trials = take(MAX_TRIALS, map(equate, _endless_expressions(rng)))
    focdles = filter(partial(is_secret, length), trials)
    return next(map(Success, focdles), broken(Rule.TRIALS, f"no draw had length {length}"))


def _endless_expressions(rng: Chance) -> Iterator[Expression]:
    pick, operators = rng.choice, tuple(Operator)
    while True:
        yield Expression(pick(VALUES), pick(operators), pick(VALUES), pick(operators), pick(VALUES))

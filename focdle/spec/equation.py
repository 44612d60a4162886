"""What a FoCdle is: `value operator value operator value = result`, and true."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from operator import add, mod, mul, sub
from typing import Final, NamedTuple

from returns.result import Result, Success

from focdle.spec.failures import BrokenRule, Rule, broken
from focdle.spec.guards import check_expression

SYMBOLS: Final = "0123456789+-*%="
VALUES: Final = range(1, 100)
DIFFICULTIES: Final = range(7, 16)  # The lengths from 1+1+1=3 to 99*99*99=970299.


class Operator(StrEnum):
    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    MODULO = "%"


@dataclass(frozen=True)
class Expression:
    """The left side of an equation: three values, joined by two operators."""

    a: int
    first: Operator
    b: int
    second: Operator
    c: int

    def __post_init__(self) -> None:
        check_expression(self, VALUES, Operator)

    def __str__(self) -> str:
        return f"{self.a}{self.first}{self.b}{self.second}{self.c}"


@dataclass(frozen=True)
class Equation:
    """An expression and its result. The length of its text is its difficulty."""

    expression: Expression
    result: int

    def __str__(self) -> str:
        return f"{self.expression}={self.result}"


_MEANING: Final[Mapping[str, Callable[[int, int], int]]] = {"+": add, "-": sub, "*": mul, "%": mod}


def evaluate(expression: Expression) -> int:
    """Work from left to right, except that `*` and `%` go before `+` and `-`, as in Python.

    >>> evaluate(Expression(1, Operator.PLUS, 2, Operator.TIMES, 3))
    7
    """
    a, b, c = expression.a, expression.b, expression.c
    first, second = _MEANING[expression.first], _MEANING[expression.second]
    if first in (add, sub) and second in (mul, mod):
        return first(a, second(b, c))
    return second(first(a, b), c)


def equate(expression: Expression) -> Equation:
    """Complete an expression with its true result."""
    return Equation(expression, evaluate(expression))


def parse(text: str) -> Result[Equation, BrokenRule]:
    """Read a FoCdle, or name the first rule that the text breaks.

    >>> print(parse("1+2*3=7"))
    <Success: 1+2*3=7>
    >>> print(parse("1+2*3=9"))
    <Failure: the left side is 7 (the result must equal the left side)>
    """
    return (
        _uses_only_symbols(text)
        .bind(_has_seven_elements)
        .bind(_has_no_leading_zero)
        .bind(_has_values_in_range)
        .bind(_is_true)
        .bind(_has_positive_result)
    )


class _Elements(NamedTuple):
    """The parts of an equation, still as text."""

    values: tuple[str, str, str]
    operators: tuple[str, str]
    result: str


def _uses_only_symbols(text: str) -> Result[str, BrokenRule]:
    if strays := [symbol for symbol in text if symbol not in SYMBOLS]:
        return broken(Rule.SYMBOLS, f"{strays[0]!r} is not a digit, an operator or =")
    return Success(text)


def _has_seven_elements(text: str) -> Result[_Elements, BrokenRule]:
    # A negative result has the right shape, so that it is refused for being negative.
    if shape := re.fullmatch(r"(\d+)([-+*%])(\d+)([-+*%])(\d+)=(-?\d+)", text):
        a, first, b, second, c, result = shape.groups()
        return Success(_Elements((a, b, c), (first, second), result))
    return broken(Rule.SHAPE, "the shape is wrong")


def _has_no_leading_zero(elements: _Elements) -> Result[_Elements, BrokenRule]:
    numbers = (*elements.values, elements.result)
    if padded := [number for number in numbers if number.startswith("0") and number != "0"]:
        return broken(Rule.NO_LEADING_ZERO, f"{padded[0]} starts with 0")
    return Success(elements)


def _has_values_in_range(elements: _Elements) -> Result[_Elements, BrokenRule]:
    if outside := [value for value in elements.values if value == "0" or len(value) > 2]:
        side = "under 1" if outside[0] == "0" else "over 99"
        return broken(Rule.VALUE_RANGE, f"{outside[0]} is {side}")
    return Success(elements)


def _is_true(elements: _Elements) -> Result[Equation, BrokenRule]:
    a, b, c = map(int, elements.values)
    first, second = map(Operator, elements.operators)
    equation = equate(Expression(a, first, b, second, c))
    if elements.result != str(equation.result):
        return broken(Rule.ARITHMETIC, f"the left side is {equation.result}")
    return Success(equation)


def _has_positive_result(equation: Equation) -> Result[Equation, BrokenRule]:
    if equation.result <= 0:
        return broken(Rule.POSITIVE_RESULT, f"the result is {equation.result}")
    return Success(equation)

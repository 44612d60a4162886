"""What a FoCdle is: `value operator value operator value = result`, and true."""

import re
from dataclasses import dataclass
from enum import StrEnum
from operator import add, mod, mul, sub
from typing import Final

from returns.result import Failure, Result, Success

from focdle.spec.failures import BrokenRule, InvalidEquation, Rule

SYMBOLS: Final = "0123456789+-*%="
VALUES: Final = range(1, 100)
DIFFICULTIES: Final = range(7, 16)  # The lengths from 1+1+1=3 to 99*99*99=970299.


class Operator(StrEnum):
    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    MODULO = "%"


_PRECEDENCE: Final = {Operator.PLUS: 1, Operator.MINUS: 1, Operator.TIMES: 2, Operator.MODULO: 2}


@dataclass(frozen=True)
class Expression:
    """The left side of an equation: three values, joined by two operators."""

    a: int
    first: Operator
    b: int
    second: Operator
    c: int

    def __post_init__(self) -> None:
        if not (self.a in VALUES and self.b in VALUES and self.c in VALUES):
            raise InvalidEquation(f"{self}: {Rule.VALUE_RANGE.value}")

    def __str__(self) -> str:
        return f"{self.a}{self.first}{self.b}{self.second}{self.c}"


@dataclass(frozen=True)
class Equation:
    """An expression and its result. The length of its text is its difficulty."""

    expression: Expression
    result: int

    def __str__(self) -> str:
        return f"{self.expression}={self.result}"


def evaluate(expression: Expression) -> int:
    """Work from left to right, except that `*` and `%` go before `+` and `-`, as in Python.

    >>> evaluate(Expression(1, Operator.PLUS, 2, Operator.TIMES, 3))
    7
    """
    e = expression
    if _PRECEDENCE[e.second] > _PRECEDENCE[e.first]:
        return _apply(e.a, e.first, _apply(e.b, e.second, e.c))
    return _apply(_apply(e.a, e.first, e.b), e.second, e.c)


def _apply(left: int, operator: Operator, right: int) -> int:
    result: int = {"+": add, "-": sub, "*": mul, "%": mod}[operator](left, right)
    return result


def parse(text: str) -> Result[Equation, BrokenRule]:
    """Read a FoCdle, or name the first rule that the text breaks.

    >>> print(parse("1+2*3=7"))
    <Success: 1+2*3=7>
    >>> print(parse("1+2*3=9"))
    <Failure: the left side is 7 (the result must equal the left side)>
    """
    return _only_symbols(text).bind(_split).bind(_check_numbers).bind(_check_result)


def _only_symbols(text: str) -> Result[str, BrokenRule]:
    """Accept text that is written in the game's 15 symbols."""
    for symbol in text:
        if symbol not in SYMBOLS:
            return Failure(BrokenRule(Rule.SYMBOLS, f"{symbol!r} is not a digit, an operator or ="))
    return Success(text)


# The values, operators and result, as text. A result may have a sign, to be refused by name.
_Elements = tuple[str, ...]
_SHAPE: Final = re.compile(r"(\d+)([-+*%])(\d+)([-+*%])(\d+)=(-?\d+)")


def _split(text: str) -> Result[_Elements, BrokenRule]:
    if match := _SHAPE.fullmatch(text):
        return Success(match.groups())
    return Failure(BrokenRule(Rule.SHAPE, "the shape is wrong"))


def _check_numbers(elements: _Elements) -> Result[_Elements, BrokenRule]:
    a, _, b, _, c, result = elements
    for number in (a, b, c, result):
        if number.startswith("0") and number != "0":
            return Failure(BrokenRule(Rule.NO_LEADING_ZERO, f"{number} starts with 0"))
    for value in (a, b, c):
        if value == "0":
            return Failure(BrokenRule(Rule.VALUE_RANGE, "0 is under 1"))
        if len(value) > 2:
            return Failure(BrokenRule(Rule.VALUE_RANGE, f"{value} is over 99"))
    return Success(elements)


def _check_result(elements: _Elements) -> Result[Equation, BrokenRule]:
    a, first, b, second, c, result = elements
    expression = Expression(int(a), Operator(first), int(b), Operator(second), int(c))
    value = evaluate(expression)
    if result != str(value):
        return Failure(BrokenRule(Rule.ARITHMETIC, f"the left side is {value}"))
    if value <= 0:
        return Failure(BrokenRule(Rule.POSITIVE_RESULT, f"the result is {value}"))
    return Success(Equation(expression, value))

"""What a FoCdle is: `value operator value operator value = result`, and true."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from operator import add, mod, mul, sub
from typing import Final

from returns.result import Result, Success

from focdle.spec.failures import BrokenRule, InvalidEquation, Rule, broken
from focdle.spec.guards import as_int, as_str, check_records

SYMBOLS: Final = "0123456789+-*%="  # What a secret or a guess is written in.
VALUES: Final = range(1, 100)  # What each number on the left side may be.
DIFFICULTIES: Final = range(7, 16)  # The lengths from 1+1+1=3 to 99*99*99=970299.


class Operator(StrEnum):
    """What may join two values."""

    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    MODULO = "%"


_OPERATORS: Final = {operator.value: operator for operator in Operator}


@dataclass(frozen=True)
class Expression:
    """The left side of an equation: three values, joined by two operators."""

    a: int
    first: Operator
    b: int
    second: Operator
    c: int

    def __init__(self, a: int, first: str, b: int, second: str, c: int) -> None:
        for name, value in (("a", a), ("b", b), ("c", c)):
            if (number := as_int("a value", value)) not in VALUES:
                raise InvalidEquation(f"{a}{first}{b}{second}{c}: a value is from 1 to 99")
            object.__setattr__(self, name, number)
        for name, symbol in (("first", first), ("second", second)):
            if as_str("an operator", symbol) not in _OPERATORS:
                raise InvalidEquation(f"{a}{first}{b}{second}{c}: an operator is one of + - * %")
            object.__setattr__(self, name, _OPERATORS[symbol])

    def __str__(self) -> str:
        return f"{self.a}{self.first}{self.b}{self.second}{self.c}"


@dataclass(frozen=True)
class Equation:
    """An expression and a result, true or not: it can hold `1+1+1=99`, and `parse` checks it.

    The length of its text is its difficulty.
    """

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
    check_records(Expression, 'write 1+2*3 as Expression(1, "+", 2, "*", 3)', expression)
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
    if strays := [symbol for symbol in as_str("text", text) if symbol not in SYMBOLS]:
        return broken(Rule.SYMBOLS, f"{strays[0]!r} is not a digit, an operator or =")
    # A negative result has the right shape, so that it is refused for being negative.
    if not (shape := re.fullmatch(r"(\d+)([-+*%])(\d+)([-+*%])(\d+)=(-?\d+)", text)):
        return broken(Rule.SHAPE, "the shape is wrong")
    a, first, b, second, c, result = shape.groups()
    if padded := [number for number in (a, b, c, result) if number[0] == "0" and number != "0"]:
        return broken(Rule.NO_LEADING_ZERO, f"{padded[0]} starts with 0")
    values = map(Decimal, (a, b, c))  # Unlike `int`, it reads a number of any length.
    if outside := [value for value in values if value not in VALUES]:
        side = f"under {VALUES[0]}" if outside[0] < VALUES[0] else f"over {VALUES[-1]}"
        return broken(Rule.VALUE_RANGE, f"{outside[0]} is {side}")
    equation = equate(Expression(int(a), first, int(b), second, int(c)))
    if result != str(equation.result):
        return broken(Rule.ARITHMETIC, f"the left side is {equation.result}")
    if equation.result <= 0:
        return broken(Rule.POSITIVE_RESULT, f"the result is {equation.result}")
    return Success(equation)

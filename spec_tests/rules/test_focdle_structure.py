"""What is a FoCdle, and what is not."""

import numpy as np
import pytest
from returns.result import Success

from focdle import NOT_POSSIBLE, InvalidEquation, solve_focdle
from focdle.spec import Equation, Expression, Operator, Rule, evaluate, parse
from spec_tests.helpers import refuses

PLUS, MINUS, TIMES, MODULO = Operator


@pytest.mark.parametrize(
    "text",
    [
        "1+1-1=1",
        "99*99*99=970299",
    ],
)
def test_the_extremes_parse(text):
    assert parse(text).map(str) == Success(text)


def test_parse_gives_the_seven_elements():
    assert parse("25+4*12=73") == Success(Equation(Expression(25, PLUS, 4, TIMES, 12), 73))


@pytest.mark.parametrize(
    ("elements", "value"),
    [
        ((1, PLUS, 2, TIMES, 3), 7),
        ((1, MINUS, 9, MODULO, 5), -3),
        ((9, MINUS, 3, MINUS, 2), 4),
        ((7, MODULO, 4, TIMES, 3), 9),
        ((7, TIMES, 4, MODULO, 3), 1),
    ],
)
def test_evaluation_has_pythons_precedence(elements, value):
    assert evaluate(Expression(*elements)) == value


NOT_SECRETS = [
    ("83+19-100=2", Rule.VALUE_RANGE, "100 is over 99"),
    ("100+2%0=1", Rule.VALUE_RANGE, "100 is over 99"),
    ("01+02*3=7", Rule.NO_LEADING_ZERO, "01 starts with 0"),
    ("1+2%0=1", Rule.VALUE_RANGE, "0 is under 1"),
    ("01+2*3=7", Rule.NO_LEADING_ZERO, "01 starts with 0"),
    ("1+2*3=07", Rule.NO_LEADING_ZERO, "07 starts with 0"),
    ("1+2*3=9", Rule.ARITHMETIC, "the left side is 7"),
    ("1+2-3=0", Rule.POSITIVE_RESULT, "the result is 0"),
    ("1+2-5=-2", Rule.POSITIVE_RESULT, "the result is -2"),
    ("8/2+1=5", Rule.SYMBOLS, "'/' is not a digit, an operator or ="),
    ("5*6 -1=29", Rule.SYMBOLS, "' ' is not a digit, an operator or ="),
    ("1+2*3=7\n", Rule.SYMBOLS, "'\\n' is not a digit, an operator or ="),
    ("1+2*٣=7", Rule.SYMBOLS, "'٣' is not a digit, an operator or ="),
    (NOT_POSSIBLE, Rule.SYMBOLS, "'N' is not a digit, an operator or ="),
    ("", Rule.SHAPE, "the shape is wrong"),
    ("21*3=63", Rule.SHAPE, "the shape is wrong"),
    ("2**3+1=9", Rule.SHAPE, "the shape is wrong"),
    ("1+2*3=7=7", Rule.SHAPE, "the shape is wrong"),
    pytest.param("1+2*3=" + "7" * 9999, Rule.ARITHMETIC, "the left side is 7", id="huge"),
]


@pytest.mark.parametrize(("text", "rule", "cause"), NOT_SECRETS)
def test_a_non_equation_is_refused_by_the_rule_that_it_breaks(text, rule, cause):
    failure = parse(text).failure()
    assert (failure.rule, failure.cause) == (rule, cause)
    with refuses(ValueError, f"the secret is not a FoCdle equation: {cause} ({rule.value})"):
        solve_focdle(text)


@pytest.mark.parametrize(("a", "b", "c"), [(0, 1, 1), (1, 100, 1), (1, 1, 0)])
def test_an_expression_holds_only_values(a, b, c):
    with refuses(ValueError, f"{a}+{b}%{c}: a value is from 1 to 99"):
        Expression(a, PLUS, b, MODULO, c)


@pytest.mark.parametrize(
    ("elements", "error", "message"),
    [
        ((1, "/", 2, "+", 3), InvalidEquation, "1/2+3: an operator is one of + - * %"),
        ((1, "+", 2, "**", 3), InvalidEquation, "1+2**3: an operator is one of + - * %"),
        ((1, "+", 2, "", 3), InvalidEquation, "1+23: an operator is one of + - * %"),
        ((1, None, 2, "+", 3), TypeError, "an operator must be a str, not None"),
        ((1.0, "+", 2, "+", 3), TypeError, "a value must be an int, not 1.0"),
        ((1, "+", True, "+", 3), TypeError, "a value must be an int, not True"),
    ],
)
def test_a_wrong_element_is_refused_when_the_expression_is_built(elements, error, message):
    with refuses(error, message):
        Expression(*elements)


def test_an_expression_converts_plain_operators_and_numpy_values():
    expression = Expression(np.uint8(99), "*", np.uint8(99), "*", np.uint8(99))
    assert (expression.first is TIMES, expression.second is TIMES) == (True, True)
    assert evaluate(expression) == 970299

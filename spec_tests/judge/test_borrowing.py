"""An answer that comes from our own function for its task gets a warning."""

import random
from functools import cache, partial

import pytest

import focdle
from focdle import spec
from focdle.solver.player import hard_guess
from spec_tests.judge.helpers import warnings_on


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("set_colors", cache(focdle.set_colors)),
        ("set_colors", lambda *pair: focdle.to_all_info([spec.colour_guess(*pair)])[0]),
        ("passes_restrictions", lambda guess, rows: spec.fits(focdle.to_history(rows), guess)),
        ("create_guess", partial(focdle.create_guess, rng=random)),
        ("create_better_guess", lambda rows, n: hard_guess(n, focdle.to_history(rows))),
        (
            "create_better_guess",
            lambda rows, n: (
                focdle.candidates(rows, n)[0] if n == 7 else focdle.create_guess(rows, n)
            ),
        ),
    ],
)
def test_an_answer_that_comes_from_ours_gets_a_warning(name, function):
    before = focdle.create_guess.__code__, spec.complies.__code__
    assert "so its answers are not its own" in warnings_on(**{name: function})
    assert before == (focdle.create_guess.__code__, spec.complies.__code__)


def test_the_warning_names_each_fast_function_that_is_called_and_not_what_those_call():
    def guesser(all_info, difficulty):
        if difficulty == 7:
            focdle.partition("1111111", focdle.candidates(all_info, 7))
            spec.partition("1111111", ["1+2*3=7"])
        return focdle.create_guess(all_info, difficulty)

    said = warnings_on(create_better_guess=guesser)
    assert "It calls our solver (focdle.candidates, focdle.partition), so" in said


def test_using_an_earlier_task_gets_none():
    def passes_restrictions(guess, all_info):
        return all(focdle.set_colors(guess, "".join(c[1] for c in row)) == row for row in all_info)

    assert warnings_on(passes_restrictions=passes_restrictions) == ""
    assert warnings_on(create_better_guess=focdle.create_guess) == ""

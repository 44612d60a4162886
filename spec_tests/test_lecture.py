"""The FoCdle lecture's own examples, in its order. Lay this beside the slides."""

import re
from random import Random

import pytest

from focdle import (
    GCOUNT_MAX,
    create_better_guess,
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
    solve_focdle,
)
from focdle.spec import Expression, evaluate, parse


class Dice:
    """Stands in for chance, so that a random function can be steered to the slide's answer."""

    def __init__(self, outcomes):
        self.outcomes = iter(outcomes)

    def choice(self, options):
        by_name = {str(option): option for option in options}
        return by_name[next(self.outcomes)]  # It fails if the outcome was not on offer.


def test_structure_has_seven_elements():
    equation = parse("1+2*3=7").unwrap()
    assert (equation.expression, equation.result) == (Expression(1, "+", 2, "*", 3), 7)


def test_structure_evaluates_as_python_does():
    assert evaluate(Expression(21, "*", 3, "*", 1)) == 63


@pytest.mark.parametrize(
    ("difficulty", "secret"),
    [(8, "5*6-1=29"), (10, "37*50%56=2"), (12, "84%85+24=108"), (14, "27*71*40=76680")],
)
def test_task_1_create_secret(difficulty, secret):
    assert create_secret(difficulty, rng=Dice(re.findall(r"\d+|\D", secret))) == secret


def test_task_1_gives_up():
    assert create_secret(16) == "No FoCdle found of that difficulty"


def test_task_2_set_colors():
    assert set_colors("1+2*3=7", "1-4+7=4") == [
        (0, "1", "green"),
        (1, "-", "grey"),
        (2, "4", "grey"),
        (3, "+", "yellow"),
        (4, "7", "yellow"),
        (5, "=", "green"),
        (6, "4", "grey"),
    ]


def test_task_2_the_leftmost_copy_is_the_yellow():
    row = set_colors("1+2*3=7", "3+1+1=5")
    assert (row[2], row[4]) == ((2, "1", "yellow"), (4, "1", "grey"))


def test_task_3_passes_restrictions():
    all_info = [set_colors("1+2*3=7", "1-4+7=4")]
    assert passes_restrictions("1+2*3=7", all_info) is True
    assert passes_restrictions("1-4+7=4", all_info) is False


def test_task_3_the_solving_loop_uses_a_candidate_anyway():
    guesses = iter(["1-4+7=4", *["9999999"] * (GCOUNT_MAX + 1), "1+2*3=7"])
    assert solve_focdle("1+2*3=7", lambda all_info, difficulty: next(guesses)) == (3, "1+2*3=7")


@pytest.mark.parametrize(
    ("all_info", "guess"),
    [([], "143%+2227-"), ([[(0, "3", "green"), (1, "+", "grey")]], "35+=14%%3=")],
)
def test_task_4_create_guess(all_info, guess):
    assert create_guess(all_info, 10, rng=Dice(guess)) == guess


def test_bonus_create_better_guess_beats_task_4_over_more_than_100_games():
    rng = Random(0)
    secrets = [create_secret(10, rng=rng) for _ in range(101)]

    def total(guesser):
        return sum(solve_focdle(secret, guesser, gcount_max=0)[0] for secret in secrets)

    assert total(create_better_guess) < total(lambda *board: create_guess(*board, rng=rng)) / 3

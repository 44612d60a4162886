"""Task 1: a random secret."""

import random

import pytest
from returns.result import Success

from focdle import MAX_TRIALS, create_secret
from focdle.spec import Operator, Rule, draw_secret, parse

PLUS, MINUS, TIMES, MODULO = Operator


@pytest.mark.parametrize("difficulty", range(7, 16))
def test_task_1_gives_a_secret_at_each_difficulty(difficulty):
    secret = create_secret(difficulty, rng=random.Random(0))
    assert parse(secret).map(str).map(len) == Success(difficulty)


class Scripted:
    """A source of chance that repeats one expression's elements, and counts its calls."""

    def __init__(self, *elements):
        self.elements, self.calls, self.offers = elements, 0, []

    def choice(self, options):
        self.offers.append(options)
        self.calls += 1
        return self.elements[(self.calls - 1) % len(self.elements)]


@pytest.mark.parametrize("difficulty", [16, 6, 0, -1, 10**30])
def test_any_other_difficulty_gives_the_lectures_message_at_once(difficulty):
    rng = Scripted()
    assert create_secret(difficulty, rng=rng) == "No FoCdle found of that difficulty"
    assert str(draw_secret(rng, difficulty).failure()) == (
        f"no FoCdle has length {difficulty} (a difficulty is from 7 to 15)"
    )
    assert rng.calls == 0


def test_secrets_are_uniform_because_each_element_is_drawn_from_all_its_options():
    rng = Scripted(1, PLUS, 1, MINUS, 1)
    assert create_secret(7, rng=rng) == "1+1-1=1"
    values, operators = list(range(1, 100)), list("+-*%")
    assert list(map(list, rng.offers)) == [values, operators, values, operators, values]


def test_a_result_of_zero_is_drawn_again():
    assert create_secret(7, rng=Scripted(1, PLUS, 1, MINUS, 2, 1, PLUS, 1, PLUS, 2)) == "1+1+2=4"


def test_task_1_gives_up_after_max_trials():
    rng = Scripted(1, PLUS, 1, PLUS, 1)
    failure = draw_secret(rng, 8).failure()
    assert (failure.rule, failure.cause) == (Rule.TRIALS, "no draw had length 8")
    assert rng.calls / 5 == MAX_TRIALS == 100_000


def test_random_seed_reproduces_a_secret_of_difficulty_10():
    random.seed(5)
    assert create_secret() == create_secret(10, rng=random.Random(5))

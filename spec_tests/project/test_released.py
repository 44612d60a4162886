"""Calls and seeded results of the releases so far, which must work in every later release."""

from dataclasses import fields
from functools import partial
from importlib import import_module
from random import Random

import pytest

import mastermind
from focdle import create_guess, create_secret, set_colors, solve_focdle, spec, to_strategy

HOMES = {
    "focdle.plain": "Guesser Info InfoLike",
    "focdle.testing.agreement": "assert_agrees",
    "focdle.testing.strategies": "Game games secrets",
    "focdle.tasks": """NOT_POSSIBLE all_green candidates create_better_guess create_guess
        create_secret passes_restrictions set_colors solve_focdle""",
    "focdle.spec.clues": "Clue Colour History Row colour_guess",
    "focdle.spec.equation": "Equation Expression Operator evaluate parse",
    "focdle.spec.failures": "BrokenRule Rule",
    "focdle.spec.game": "GCOUNT_MAX Strategy play random_strategy with_retries",
    "focdle.spec.guess": "draw_guess options",
    "focdle.spec.restrictions": "complies meets restrictions_of",
    "focdle.spec.secret": "Chance MAX_TRIALS draw_secret",
    "mastermind.game": "Turn candidates play",
    "mastermind.guards": "LengthOutOfRange",
    "mastermind.solver.player": "best_guess",
    "mastermind.spec": "Code Colour SizeMismatch feedback generate_lists test valid_lists",
}


@pytest.mark.parametrize("home", HOMES)
def test_each_name_still_imports_from_its_first_home(home):
    assert set(HOMES[home].split()) <= set(vars(import_module(home)))


def test_seeded_results_and_the_order_of_draws():
    secrets = [create_secret(difficulty, rng=Random(1)) for difficulty in (7, 10, 15)]
    assert secrets == ["9-1%5=8", "30-98%38=8", "81*16*93=120528"]
    assert create_guess([set_colors("1+2*3=7", "1-4+7=4")], 7, rng=Random(0)) == "1%704=7"
    games = [solve_focdle("25+4*12=73", partial(create_guess, rng=Random(s))) for s in range(4)]
    assert [count for count, _ in games] == [15, 11, 14, 13]
    rng = Random(2)
    draws = create_secret(9, rng=rng), create_guess([], 9, rng=rng), rng.randrange(1000)
    assert draws == ("8%92+8=16", "5523+0111", 25)


def test_records_keep_their_fields_and_their_leniency():
    records = (spec.Expression, spec.Equation, spec.Clue, spec.BrokenRule, mastermind.Turn)
    assert [" ".join(field.name for field in fields(record)) for record in records] == [
        "a first b second c",
        "expression result",
        "position symbol colour",
        "rule cause",
        "guess matches",
    ]
    assert str(spec.Equation(spec.Expression(1, "-", 2, "*", 3), -5)) == "1-2*3=-5"
    assert mastermind.Turn([mastermind.Colour.RED], 99).matches == 99


def test_arguments_keep_their_names():
    red, secret = [mastermind.Colour.RED], "1+2*3=7"
    assert mastermind.feedback(a=red, b=red) == len(mastermind.valid_lists(b=red, x=1)) == 1
    assert mastermind.candidates(history=[], length=1) == mastermind.generate_lists(n=1)
    assert mastermind.best_guess(history=[], length=1) == tuple(red)
    strategy = spec.with_retries(gcount_max=1, strategy=lambda history: secret)
    history = spec.play(strategy=strategy, secret=secret)
    assert history == (spec.colour_guess(secret=secret, guess=secret),)
    assert spec.complies(history=history, guess=secret)
    assert spec.draw_guess(rng=Random(), difficulty=7, history=history).unwrap() == secret
    assert spec.evaluate(expression=spec.parse(text=secret).unwrap().expression) == 7


def test_a_strategy_can_be_called_with_its_history_by_name():
    plain = to_strategy(lambda all_info, difficulty: "1" * difficulty, 7)
    for strategy in (plain, spec.with_retries(1, plain), spec.random_strategy(Random(), 7)):
        assert len(strategy(history=())) == 7


def test_a_number_too_long_for_int_still_breaks_a_named_rule():
    assert spec.parse("9" * 5000 + "+1+1=3").failure().cause.endswith("99 is over 99")
    assert spec.parse("1+1+1=" + "9" * 5000).failure().rule is spec.Rule.ARITHMETIC

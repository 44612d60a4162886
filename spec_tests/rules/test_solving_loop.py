"""The lecture's solving loop."""

import random
from functools import partial

import pytest

from focdle import GCOUNT_MAX, create_guess, create_secret, solve_focdle, spec
from focdle.spec import (
    Equation,
    Expression,
    colour_guess,
    draw_secret,
    play,
    random_strategy,
    with_retries,
)
from focdle.spec.clues import guess_of
from spec_tests.helpers import info, refuses

SECRET = "1+2*3=7"


def scripted(*guesses):
    """Make a guesser that says these in turn, and a list of the arguments that it gets."""
    calls = []

    def guesser(all_info, difficulty):
        calls.append((list(all_info), difficulty))
        all_info.clear()  # The loop must not depend on what it handed over.
        return guesses[len(calls) - 1]

    return guesser, calls


def test_the_loop_returns_the_count_and_the_winning_guess():
    guesser, calls = scripted("1-4+7=4", SECRET)
    assert solve_focdle(SECRET, guesser) == (2, SECRET)
    assert calls == [([], 7), ([info("1-4+7=4 G..YYG.")], 7)]


def test_the_default_guesser_is_task_4():
    random.seed(3)
    by_default = [solve_focdle("25+4*12=73") for _ in range(5)], random.random()
    rng = random.Random(3)
    task_4 = partial(create_guess, rng=rng)
    assert by_default == ([solve_focdle("25+4*12=73", task_4) for _ in range(5)], rng.random())


def test_the_winning_guess_is_read_from_the_board(monkeypatch):
    monkeypatch.setattr(spec, "play", lambda *_: (colour_guess("1+1+1=3", "1+1+1=3"),))
    assert solve_focdle(SECRET) == (1, "1+1+1=3")


def test_the_steps_of_a_game_compose():
    rng = random.Random(0)
    game = draw_secret(rng, 9).map(partial(play, with_retries(10, random_strategy(rng, 9))))
    assert guess_of(game.unwrap()[-1]) == create_secret(9, rng=random.Random(0))


@pytest.mark.parametrize(
    ("equation", "cause"),
    [
        (Equation(Expression(1, "+", 2, "*", 3), 9), "the left side is 7"),
        (Equation(Expression(1, "+", 2, "-", 3), 0), "the result is 0"),
    ],
)
def test_an_equation_that_is_no_focdle_is_no_secret(equation, cause):
    with pytest.raises(spec.InvalidEquation, match=cause):
        play(str, equation)


def test_the_random_strategy_refuses_a_difficulty_before_any_game():
    with pytest.raises(spec.NoSuchDifficulty):
        random_strategy(random, 16)


@pytest.mark.parametrize(("misses", "count"), [(10, 2), (11, 3)])
def test_the_eleventh_candidate_is_used_whether_or_not_it_complies(misses, count):
    guesser, calls = scripted("1-4+7=4", *["9999999"] * misses, SECRET)
    assert solve_focdle(SECRET, guesser) == (count, SECRET)
    assert len(calls) == misses + 2
    assert GCOUNT_MAX == 10


def test_the_bonus_contest_takes_each_guess_as_it_comes():
    guesser, calls = scripted("1-4+7=4", "9999999", SECRET)
    assert solve_focdle(SECRET, guesser, gcount_max=0) == (3, SECRET)
    assert [len(all_info) for all_info, _ in calls] == [0, 1, 2]


def test_negative_retries_are_refused():
    with refuses(ValueError, "gcount_max must be 0 or more, not -1"):
        solve_focdle(SECRET, gcount_max=-1)


def test_a_game_stops_after_100_guesses():
    assert len(play(lambda history: SECRET if len(history) == 99 else "1111111", SECRET)) == 100
    with refuses(ValueError, "no win after 100 guesses"):
        play(lambda history: SECRET if len(history) == 100 else "1111111", SECRET)


@pytest.mark.parametrize(
    ("guess", "error", "message"),
    [
        (None, TypeError, "a guess must be a str, not None"),
        ("1+2", ValueError, "the guess has length 3, the secret 7"),
        (
            "8/2+1=5",
            ValueError,
            "the guess '8/2+1=5' has a symbol that is not one of 0123456789+-*%=",
        ),
    ],
)
def test_what_is_no_guess_ends_the_game(guess, error, message):
    with refuses(error, message):
        play(lambda history: guess, SECRET)
    with refuses(error, message):
        solve_focdle(SECRET, scripted("1-4+7=4", guess)[0])


def test_a_guess_may_use_all_15_symbols():
    guesser, _ = scripted("0123456789+-*%=", "99*99*99=970299")
    assert solve_focdle("99*99*99=970299", guesser, gcount_max=0)[0] == 2

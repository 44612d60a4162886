"""Each FoCdle function names what is wrong with its arguments."""

import random
from functools import partial

import pytest

from focdle import (
    candidates,
    create_better_guess,
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
    solve_focdle,
)
from focdle.spec import (
    draw_guess,
    draw_secret,
    random_strategy,
)
from focdle.spec.failures import NoSuchDifficulty
from spec_tests.helpers import refuses


def test_the_better_guess_is_for_difficulty_10_too():
    assert len(create_better_guess([])) == len(candidates([])[0]) == 10


@pytest.mark.parametrize("rng", [0, 5, "seed", False, random.Random])
@pytest.mark.parametrize(
    "call",
    [
        lambda rng: create_secret(16, rng=rng),
        lambda rng: create_guess([], rng=rng),
        lambda rng: draw_secret(rng, 7),
        lambda rng: draw_guess(rng, 7, ()),
        lambda rng: random_strategy(rng, 7),
    ],
)
def test_a_seed_is_not_taken_for_a_generator(call, rng):
    with refuses(TypeError, f"rng must be a random.Random, such as Random(5), not {rng!r}"):
        call(rng)


@pytest.mark.parametrize(
    "task",
    [
        partial(passes_restrictions, "1+2*3=7"),
        *(partial(f, difficulty=7) for f in (create_guess, create_better_guess, candidates)),
    ],
)
@pytest.mark.parametrize(
    ("row", "error", "message"),
    [
        ([(7, "1", "grey")], ValueError, "row 2: position 7 is outside a guess of length 7"),
        ([(-1, "1", "grey")], ValueError, "row 2: position -1 is outside a guess of length 7"),
        ([(0, "1", "grey"), (0, "2", "grey")], ValueError, "row 2: position 0 is given twice"),
        ([(0, "1", "blue")], ValueError, "unknown colour 'blue': expected green, yellow or grey"),
        ([(0, "12", "grey")], ValueError, "a symbol is one character, not '12'"),
        ([(0, "1")], ValueError, "a cell is (position, symbol, colour), not (0, '1')"),
        ([("0", "1", "grey")], TypeError, "a position must be an int, not '0'"),
        ([(True, "1", "grey")], TypeError, "a position must be an int, not True"),
        ([(0, 1, "grey")], TypeError, "a symbol must be a str, not 1"),
        ([(0, "1", None)], TypeError, "a colour must be a str, not None"),
        ((0, "1", "grey"), TypeError, "a cell of a row must be a list or a tuple, not 0"),
        ("G..", TypeError, "a row must be a list or a tuple, not 'G..'"),
    ],
)
def test_a_bad_row_is_named_even_after_a_row_that_already_fails(task, row, error, message):
    with refuses(error, message):
        task([[(0, "9", "green")], row])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(create_secret, "10"), "difficulty must be an int, not '10'"),
        (partial(create_guess, [], 7.0), "difficulty must be an int, not 7.0"),
        (partial(create_better_guess, [], None), "difficulty must be an int, not None"),
        (partial(create_guess, None), "all_info must be a list or a tuple, not None"),
        (partial(set_colors, 1, "1"), "secret must be a str, not 1"),
        (partial(set_colors, "1", ["1"]), "guess must be a str, not ['1']"),
        (partial(passes_restrictions, None, []), "guess must be a str, not None"),
        (partial(solve_focdle, 7), "secret must be a str, not 7"),
        (partial(solve_focdle, "1+2*3=7", gcount_max="1"), "gcount_max must be an int, not '1'"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with refuses(TypeError, message):
        call()


@pytest.mark.parametrize("task", [create_guess, create_better_guess, candidates])
@pytest.mark.parametrize("difficulty", [-1, 0, 6, 16, 10**12])
def test_there_is_no_guess_for_a_difficulty_that_does_not_exist(task, difficulty):
    message = f"no FoCdle has length {difficulty} (a difficulty is from 7 to 15)"
    with refuses(NoSuchDifficulty, message):
        task([], difficulty)

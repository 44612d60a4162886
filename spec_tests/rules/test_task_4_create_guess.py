"""Task 4: a guess that obeys each position."""

import random

import pytest

from focdle import (
    create_guess,
    to_history,
)
from focdle.spec import (
    Clue,
    Colour,
    Rule,
    draw_guess,
    options,
)
from focdle.spec.failures import InvalidClue, NoSecretFits, NoSuchDifficulty
from spec_tests.helpers import refuses


def test_random_seed_reproduces_a_guess_of_difficulty_10():
    random.seed(5)
    assert create_guess([]) == create_guess([], 10, rng=random.Random(5))


@pytest.mark.parametrize(
    "all_info",
    [
        [[(2, "1", "green")], [(2, "2", "green")]],
        [[(2, "1", "green")], [(2, "1", "yellow")]],
        [[(2, symbol, "grey")] for symbol in "0123456789+-*%="],
        [[(2, "x", "green")]],
    ],
)
def test_a_position_with_no_symbol_left_is_named(all_info):
    message = "no symbol is left for position 2 (the clues must leave every position a symbol)"
    with refuses(NoSecretFits, message):
        create_guess(all_info, 7)


def test_in_the_spec_no_symbol_left_is_a_value():
    history = ((Clue(0, "1", Colour.GREEN),), (Clue(0, "1", Colour.GREY),))
    assert draw_guess(random.Random(0), 7, history).failure().rule is Rule.SOME_SYMBOL_FITS


def test_the_table_has_a_green_alone_no_banned_symbol_and_nothing_where_clues_clash():
    rows = [[(0, "3", "green"), (1, "+", "grey"), (2, "1", "green")], [(2, "1", "yellow")]]
    assert options(to_history(rows), 4) == ("3", "0123456789-*%=", "", "0123456789+-*%=")
    assert options((), 0) == ()


@pytest.mark.parametrize(
    ("length", "error", "message"),
    [
        (-1, NoSuchDifficulty, "a length is from 0 to 100,000, not -1"),
        (100_001, NoSuchDifficulty, "a length is from 0 to 100,000, not 100001"),
        (2, InvalidClue, "row 1: position 2 is outside a guess of length 2"),
        (None, TypeError, "length must be an int, not None"),
    ],
)
def test_the_table_needs_a_length_that_reaches_every_clue(length, error, message):
    with refuses(error, message):
        options(((Clue(2, "1", Colour.GREEN),),), length)


def test_a_table_may_be_as_long_as_the_limit():
    assert len(options((), 100_000)) == 100_000

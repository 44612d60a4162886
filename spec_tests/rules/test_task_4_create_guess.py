"""Task 4: a guess that obeys each position."""

import random

import pytest

from focdle import (
    create_guess,
)
from focdle.spec import (
    Clue,
    Colour,
    Rule,
    draw_guess,
)
from focdle.spec.failures import NoSecretFits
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

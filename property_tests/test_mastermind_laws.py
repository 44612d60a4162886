from functools import partial
from itertools import product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import (
    Colour,
    SizeMismatch,
    candidates,
    feedback,
    generate_lists,
    play,
    test,
    valid_lists,
)
from mastermind.game import first_candidate
from mastermind.testing import assert_agrees, codes
from property_tests.views import mastermind_games

lists = st.integers(0, 5).flatmap(codes)
pairs = st.integers(0, 8).flatmap(lambda n: st.tuples(codes(n), codes(n)))


def test_our_own_functions_keep_the_shipped_laws():
    assert_agrees(
        feedback=feedback, test=test, generate_lists=generate_lists, valid_lists=valid_lists
    )


@given(pairs)
def test_feedback_is_symmetric(pair):
    assert feedback(*pair) == feedback(*reversed(pair))


@given(pairs)
def test_feedback_is_the_length_only_on_equal_lists(pair):
    a, b = pair
    assert feedback(a, a) == len(a)
    assert (feedback(a, b) == len(a)) == (a == b)


@given(pairs, pairs)
def test_feedback_adds_up_over_concatenation(left, right):
    assert feedback(left[0] + right[0], left[1] + right[1]) == feedback(*left) + feedback(*right)


@given(lists, codes(1))
def test_unequal_lengths_always_mismatch(a, extra):
    for pair in ((a, a + extra), (a + extra, a)):
        with pytest.raises(SizeMismatch):
            feedback(*pair)


@given(codes(3))
def test_test_is_feedback_with_the_secret_fixed(guess):
    assert test(guess) == feedback([Colour.BLUE, Colour.GREEN, Colour.RED], guess)


@pytest.mark.parametrize("n", range(8))
def test_generate_lists_is_every_list_once_in_order(n):
    assert len(set(generate_lists(n))) == 3**n
    assert generate_lists(n) == tuple(product(Colour, repeat=n))


@given(lists)
def test_valid_lists_partitions_all_lists_binomially(guess):
    n = len(guess)
    parts = [valid_lists(guess, x) for x in range(n + 1)]
    assert [len(part) for part in parts] == [comb(n, x) * 2 ** (n - x) for x in range(n + 1)]
    assert set().union(*parts) == set(generate_lists(n))


@given(mastermind_games(5))
def test_candidates_are_valid_for_every_turn_and_include_the_secret(game):
    secret, history = game
    everything = set(generate_lists(len(secret)))
    expected = everything.intersection(*(valid_lists(t.guess, t.matches) for t in history))
    assert set(candidates(history, len(secret))) == expected
    assert secret in expected


@given(lists)
def test_first_candidate_wins_without_repeating_itself(secret):
    guesses = [turn.guess for turn in play(partial(first_candidate, length=len(secret)), secret)]
    assert guesses[-1] == secret
    assert len(set(guesses)) == len(guesses)

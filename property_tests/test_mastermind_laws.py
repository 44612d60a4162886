"""The theory of Mastermind: what holds for every list, turn and game."""

from functools import partial
from itertools import chain, product
from math import comb

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mastermind import (
    Colour,
    SizeMismatch,
    Turn,
    candidates,
    feedback,
    first_candidate,
    fits,
    generate_lists,
    partition,
    play,
    test,
    valid_lists,
)
from mastermind.testing import codes
from property_tests.views import mastermind_games

lists = st.integers(0, 5).flatmap(codes)
pairs = st.integers(0, 8).flatmap(lambda n: st.tuples(codes(n), codes(n)))


@given(pairs)
def test_feedback_is_symmetric(pair):
    assert feedback(*pair) == feedback(*reversed(pair))


@given(pairs)
def test_feedback_is_the_length_only_on_equal_lists(pair):
    a, b = pair
    assert feedback(a, a) == len(a)
    assert (feedback(a, b) == len(a)) == (a == b)


@given(pairs, st.permutations(list(Colour)))
def test_recolouring_both_lists_changes_no_feedback(pair, colours):
    new = dict(zip(Colour, colours, strict=True))
    assert feedback(*([new[colour] for colour in code] for code in pair)) == feedback(*pair)


@given(pairs, st.data())
def test_one_permutation_of_both_lists_changes_no_feedback(pair, data):
    order = data.draw(st.permutations(range(len(pair[0]))))
    assert feedback(*([code[place] for place in order] for code in pair)) == feedback(*pair)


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


@settings(max_examples=settings().max_examples // 4)  # Each may go through 6,561 lists.
@given(pairs)
@example((tuple(Colour) * 2 + (Colour.RED,) * 2, (Colour.RED,) * 8))
def test_the_secret_is_among_the_valid_lists_of_its_feedback(pair):
    secret, guess = pair
    assert secret in valid_lists(guess, feedback(secret, guess))


@given(lists)
def test_valid_lists_partitions_all_lists_binomially(guess):
    n = len(guess)
    parts = [valid_lists(guess, x) for x in range(n + 1)]
    assert [len(part) for part in parts] == [comb(n, x) * 2 ** (n - x) for x in range(n + 1)]
    assert set().union(*parts) == set(generate_lists(n))


@given(mastermind_games(5))
def test_candidates_are_valid_for_every_turn_and_include_the_secret(game):
    secret, history = game.secret, game.history
    everything = set(generate_lists(len(secret)))
    expected = everything.intersection(*(valid_lists(t.guess, t.matches) for t in history))
    assert set(candidates(history, len(secret))) == expected
    assert secret in expected


@given(pairs)
def test_a_losing_guess_fails_its_own_turn(pair):
    secret, guess = pair
    assert fits([Turn(guess, feedback(secret, guess))], guess) == (guess == secret)


@given(mastermind_games(4, min_turns=1))
def test_more_turns_never_add_a_candidate(game):
    secret, history = game.secret, game.history
    assert set(candidates(history, len(secret))) <= set(candidates(history[:-1], len(secret)))


@given(mastermind_games(4, min_turns=1))
def test_a_partition_holds_each_secret_once_and_each_part_is_the_candidates_after_its_turn(game):
    (*before, last), length = game.history, len(game.secret)
    parts = partition(last.guess, candidates(before, length))
    assert tuple(sorted(chain(*parts.values()))) == candidates(before, length)
    assert dict(parts) == {x: candidates([*before, Turn(last.guess, x)], length) for x in parts}


@given(lists)
def test_first_candidate_wins_without_repeating_itself(secret):
    guesses = [turn.guess for turn in play(partial(first_candidate, length=len(secret)), secret)]
    assert guesses[-1] == secret
    assert len(set(guesses)) == len(guesses)

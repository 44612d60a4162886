"""The fast Mastermind code against the spec, and against a search with no tricks."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import Turn, best_guess, candidates, feedback, generate_lists, partition
from mastermind.cli.advice import cost, objection, spell
from mastermind.solver.choice import remaining
from mastermind.solver.exact import optimal_plan
from mastermind.solver.packed import all_lists, feedbacks, pack, part_sizes, unpack
from mastermind.solver.symmetry import distinct_guesses
from mastermind.testing import codes
from property_tests.views import mastermind_games


@cache
def naive(secrets):
    """The least (total, longest) over every guess: no bound, no symmetry and no packing."""
    costs = []
    for guess in generate_lists(len(secrets[0])):
        parts = dict(partition(guess, secrets))
        parts.pop(len(guess), None)
        if all(len(part) < len(secrets) for part in parts.values()):
            below = [naive(part) for part in parts.values()]
            total = len(secrets) + sum(total for total, _ in below)
            costs.append((total, 1 + max((longest for _, longest in below), default=0)))
    return min(costs)


def played(history, length):
    """The (total, longest) that `best_guess` really takes from a position."""
    counts = []
    for secret in candidates(history, length):
        turns = history
        while len(turns) == len(history) or turns[-1].guess != secret:
            guess = best_guess(turns, length)
            turns += (Turn(guess, feedback(secret, guess)),)
        counts.append(len(turns) - len(history))
    return sum(counts), max(counts)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_the_search_equals_a_naive_one_from_the_start(length):
    assert optimal_plan((), all_lists(length), length).cost == naive(generate_lists(length))
    assert played((), length) == naive(generate_lists(length))


@given(mastermind_games(3))
def test_play_is_optimal_after_any_history(game):
    secret, history = game.secret, game.history
    assert played(history, len(secret)) == naive(candidates(history, len(secret)))


@pytest.mark.parametrize("length", range(7))
def test_packed_lists_are_generate_lists(length):
    assert tuple(unpack(int(n), length) for n in all_lists(length)) == generate_lists(length)
    assert [pack(code) for code in generate_lists(length)] == all_lists(length).tolist()


@given(st.integers(1, 10).flatmap(lambda n: st.lists(codes(n), min_size=1, max_size=9)))
def test_fast_feedback_equals_feedback(lists):
    guess, array = lists[0], np.array([pack(code) for code in lists], dtype=np.uint32)
    expected = [feedback(secret, guess) for secret in lists]
    assert feedbacks(pack(guess), array).tolist() == expected
    sizes = part_sizes(array, array, len(guess))[0]
    parts = partition(guess, lists)
    assert sizes.tolist() == [len(parts.get(x, ())) for x in range(len(guess) + 1)]


@given(mastermind_games(5))
def test_fast_filtering_equals_candidates(game):
    secret, history = game.secret, game.history
    lists = remaining(history, len(secret))
    assert tuple(unpack(int(n), len(secret)) for n in lists) == candidates(history, len(secret))


@given(mastermind_games(6))
def test_the_symmetry_loses_no_way_to_split_the_candidates(game):
    secret, history = game.secret, game.history
    length, lists = len(secret), remaining(history, len(secret))
    few = distinct_guesses(tuple(pack(turn.guess) for turn in history), length)
    splits = [
        set(map(tuple, part_sizes(g, lists, length).tolist())) for g in (few, all_lists(length))
    ]
    assert splits[0] == splits[1]


@given(mastermind_games(10, min_turns=2).filter(lambda game: len(game.secret) != 6))
def test_the_solver_makes_progress_after_any_history(game):
    secret, history = game.secret, game.history
    guess, length = best_guess(history, len(secret)), len(secret)
    after = remaining((*history, Turn(guess, feedback(secret, guess))), length)
    assert guess == secret or len(after) < len(remaining(history, length))


@given(st.lists(st.builds(Turn, codes(3), st.integers(0, 3)), max_size=5).map(tuple))
def test_a_clash_fits_nothing_and_no_turn_of_it_can_be_spared(history):
    clash = [history[index] for index in (objection(3, history) or [[]])[0]]
    assert bool(clash) == (not candidates(history, 3)) == (not candidates(clash, 3))
    for index in range(len(clash)):
        assert candidates(clash[:index] + clash[index + 1 :], 3)


@given(mastermind_games(5, min_turns=1))
def test_where_the_solver_is_optimal_no_turn_costs_less_than_nothing(game):
    *history, turn = game.history
    ours = best_guess(history, len(turn.guess))
    guesses, is_exact = cost(tuple(history), spell(turn.guess), spell(ours))
    assert (guesses >= 0, is_exact) == (True, True)

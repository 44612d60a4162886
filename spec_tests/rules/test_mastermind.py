"""Where the exercise is silent: edge cases, bad input and whole games."""

from dataclasses import FrozenInstanceError
from functools import partial

import numpy as np
import pytest

from mastermind import (
    Colour,
    LengthOutOfRange,
    SizeMismatch,
    Turn,
    best_guess,
    candidates,
    feedback,
    first_candidate,
    fits,
    generate_lists,
    guards,
    is_win,
    partition,
    play,
    test,
    valid_lists,
)
from spec_tests.helpers import refuses

R, G, B = Colour


def test_part_b_is_a_partial_application_that_pytest_leaves_alone():
    assert (test.func, test.args, test.__test__) == (feedback, ((B, G, R),), False)


def test_length_0_has_the_one_empty_list():
    assert generate_lists(0) == valid_lists([], 0) == ((),)


@pytest.mark.parametrize("x", [-1, 3])
def test_impossible_feedback_has_no_lists(x):
    assert valid_lists([R, G], x) == ()


def test_the_longest_length_is_13_and_is_allowed(monkeypatch):
    assert guards.MAX_LENGTH == 13
    monkeypatch.setattr(guards, "MAX_LENGTH", 2)
    assert len(generate_lists(2)) == 9


@pytest.mark.parametrize("n", [-1, 14, 10**9])
def test_a_length_out_of_range_is_refused(n):
    with refuses(ValueError, f"the length must be from 0 to 13, not {n}"):
        generate_lists(n)


def test_unequal_lengths_are_refused():
    with refuses(SizeMismatch, "the lengths differ: 2 and 1"):
        feedback([R, G], [R])
    with refuses(SizeMismatch, "a guess has length 1 in a game of length 2"):
        candidates([Turn([R, R], 3), Turn([R], 0)], 2)
    assert issubclass(SizeMismatch, ValueError)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(feedback, [R, "G"], [R, G]), "expected a Colour, not 'G'"),
        (partial(feedback, [R], "R"), "expected a Colour, not 'R'"),
        (partial(feedback, {R}, [R]), "expected a sequence of Colour, not {RED}"),
        (partial(valid_lists, [None], 0), "expected a Colour, not None"),
        (partial(valid_lists, [R], "1"), "expected an int, not '1'"),
        (partial(generate_lists, 1.5), "expected an int, not 1.5"),
        (partial(generate_lists, True), "expected an int, not True"),
        (partial(Turn, [R], None), "expected an int, not None"),
        (partial(candidates, [([R], 1)], 1), "expected a Turn, not ([RED], 1)"),
        (partial(fits, [([R], 1)], [R]), "expected a Turn, not ([RED], 1)"),
        (partial(fits, [], "R"), "expected a Colour, not 'R'"),
        (partial(is_win, ([R], 1)), "expected a Turn, not ([RED], 1)"),
        (partial(partition, "R", [[R]]), "expected a Colour, not 'R'"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with refuses(TypeError, message):
        call()


@pytest.mark.parametrize("integer", [np.int64, np.uint8])
def test_numpy_integers_do_wherever_an_int_does(integer):
    assert generate_lists(integer(2)) == generate_lists(2)
    assert valid_lists([R, G], integer(1)) == valid_lists([R, G], 1)
    assert repr(Turn([R], integer(1))) == "Turn(guess=(RED,), matches=1)"
    assert candidates([Turn([R], 0)], integer(1)) == ((G,), (B,))
    assert best_guess([Turn([R] * 6, 5)], integer(6)) == best_guess([Turn([R] * 6, 5)], 6)


def test_the_solver_takes_lengths_from_0_to_10():
    assert [len(best_guess([], n)) for n in (0, 10)] == [0, 10]
    for n in (-1, 11, 10**9):
        with refuses(LengthOutOfRange, f"the solver plays lengths up to 10, not {n}"):
            best_guess([], n)


def test_a_turn_is_frozen_and_keeps_its_own_guess():
    guess = [R, G]
    turn = Turn(guess, 1)
    guess.pop()
    assert {turn} == {Turn((R, G), 1)}
    with pytest.raises(FrozenInstanceError):
        turn.matches = 2


def test_clashing_turns_leave_no_list():
    first = Turn([R, R, R], 2)
    assert candidates([first, Turn([G, G, G], 2)], 3) == ()
    assert len(candidates([first], 3)) == 6
    assert candidates([first, Turn([G, G, G], 1)], 3) == ((R, R, G), (R, G, R), (G, R, R))
    with refuses(ValueError, "no list fits these turns"):
        first_candidate([first, Turn([G, G, G], 2)], 3)


@pytest.mark.parametrize(
    ("n", "total", "longest"), [(1, 6, 3), (2, 25, 4), (3, 97, 5), (4, 362, 9)]
)
def test_first_candidate_plays_every_secret(n, total, longest):
    counts = [len(play(partial(first_candidate, length=n), s)) for s in generate_lists(n)]
    assert (sum(counts), max(counts)) == (total, longest)


def test_a_game_stops_after_100_guesses():
    assert len(play(lambda history: [G] if len(history) == 99 else [R], [G])) == 100
    with refuses(ValueError, "no win after 100 guesses"):
        play(lambda history: [G] if len(history) == 100 else [R], [G])


def test_colours_lists_and_turns_sort_as_in_ocaml():
    assert sorted(set(generate_lists(2))) == list(generate_lists(2))
    assert (R < G, G < G, G <= G, B > G, R >= B) == (True, False, True, True, False)
    assert max(Turn([G], 0), Turn([R], 1)) == Turn([G], 0)
    with pytest.raises(TypeError, match="not supported"):
        sorted([R, "G"])


def test_a_secret_fits_only_if_it_gives_every_feedback():
    turns = [Turn([R, R], 1), Turn([G, G], 1)]
    assert [fits(iter(turns), s) for s in ([R, G], [R, B], [G, B])] == [True, False, False]
    with pytest.raises(SizeMismatch):
        fits([Turn([R], 0), Turn([R, R], 0)], [R])


def test_a_partition_holds_tuples_in_their_order():
    parts = partition([R, R], iter([[B, B], [R, G], [G, G]]))
    assert parts == {0: ((B, B), (G, G)), 1: ((R, G),)}

"""The fast FoCdle code against the spec, and the laws of the player."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from returns.result import Success

import focdle
from focdle import spec
from focdle.cli.advice import objection, remaining
from focdle.plain import to_all_info
from focdle.solver.candidates import fitting_secrets
from focdle.solver.openings import OPENINGS
from focdle.solver.packed import keep_meeting, pack, row_key, row_keys, split, symbols_of, unpack
from focdle.solver.player import best_guess
from focdle.solver.scoring import Scorer
from focdle.solver.search import spread_sample
from focdle.solver.table import all_secrets, secret_at, secret_count
from focdle.spec import (
    Clue,
    Colour,
    Equation,
    colour_guess,
    complies,
    evaluate,
    parse,
    play,
)
from focdle.spec.clues import guess_of
from focdle.spec.equation import SYMBOLS
from focdle.spec.restrictions import restrictions
from focdle.spec.secret import could_make
from focdle.testing import guesses, secrets
from property_tests.views import expressions, focdle_games

every_difficulty = pytest.mark.parametrize("difficulty", range(7, 16))


def packed(texts):
    return np.array([pack(text) for text in texts], dtype=np.uint64)


def texts(array, length):
    return [unpack(int(number), length) for number in array]


def grouping(keys):
    groups = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    return sorted(groups.values())


@cache
def sevens():
    return sorted(spec.all_secrets(7), key=pack)


def test_the_table_is_all_of_difficulty_7():
    assert texts(all_secrets(7), 7) == sevens()


@every_difficulty
@given(data=st.data())
def test_every_entry_of_the_table_is_a_secret(difficulty, data):
    index = data.draw(st.integers(0, secret_count(difficulty) - 1))
    assert parse(secret_at(difficulty, index)).map(str).map(len) == Success(difficulty)


@every_difficulty
def test_the_first_secrets_that_the_spec_lists_are_in_the_table_once_each(difficulty):
    first = packed(islice(spec.all_secrets(difficulty), 500))
    table = all_secrets(difficulty)
    assert len(set(first)) == np.count_nonzero(table[table.searchsorted(first)] == first) == 500


@given(expressions)
def test_every_secret_is_in_the_table(expression):
    assume(evaluate(expression) > 0)
    secret = str(Equation(expression, evaluate(expression)))
    assert could_make(len(secret), expression.a, expression.b, expression.c)
    table = all_secrets(len(secret))
    assert table[np.searchsorted(table, np.uint64(pack(secret)))] == pack(secret)


@every_difficulty
@given(data=st.data())
def test_fast_colouring_and_filtering_equal_the_spec(difficulty, data):
    game = data.draw(focdle_games(difficulty, 1, 3))
    secret, history = game.secret, game.history
    strings = [secret, *data.draw(st.lists(guesses(secret), max_size=6))]
    guess = data.draw(guesses(secret))
    rows = [colour_guess(text, guess) for text in strings]
    keys = row_keys(guess, packed(strings)).tolist()
    assert grouping(keys) == grouping(rows)
    assert keys == [row_key(row) for row in rows]
    kept = keep_meeting(restrictions(history), difficulty, packed(strings))
    assert texts(kept, difficulty) == [text for text in strings if complies(history, text)]


def assert_same_groups(guess, fast, plain):
    parts, expected = focdle.partition(guess, fast), spec.partition(guess, plain)
    assert [(row, tuple(parts[row])) for row in parts] == list(expected.items())
    assert list(map(tuple, parts.values())) == list(expected.values())
    assert (len(parts), parts == expected, parts == {(): ()}) == (len(expected), True, False)
    return parts


@given(focdle_games(max_rows=1), st.data())
def test_the_fast_partition_is_the_specs_and_its_groups_split_again(game, data):
    secret, history = game.secret, game.history
    left = focdle.candidates(history, len(secret))
    left = left[:: (len(left) // 60 + 1) * data.draw(st.sampled_from([1, -1]))]
    parts = assert_same_groups(data.draw(guesses(secret)), left, left)
    largest = max(parts.values(), key=len)
    assert_same_groups(data.draw(guesses(secret)), largest, largest)


@given(st.integers(0, 17), st.sampled_from([SYMBOLS, "01=", "1+ae?"]), st.data())
def test_the_fast_partition_is_the_specs_on_any_strings(length, alphabet, data):
    text = st.text(alphabet, min_size=length, max_size=length)
    strings = data.draw(st.lists(text))
    assert_same_groups(data.draw(text), iter(strings + strings[:2]), strings + strings[:2])


@pytest.mark.parametrize("guess", [OPENINGS[7], "1+1+1=3", "1111111", "3+3*3=9", "=21%%12"])
def test_fast_colouring_equals_the_spec_on_all_of_difficulty_7(guess):
    parts = {row: list(part) for row, part in spec.partition(guess, sevens()).items()}
    assert sorted(texts(part, 7) for part in split(guess, all_secrets(7))) == sorted(parts.values())
    for row, part in parts.items():
        assert texts(fitting_secrets(7, (row,)), 7) == part


@settings(max_examples=settings().max_examples // 5)  # Each colours all of difficulty 7.
@given(focdle_games(7, max_rows=2), st.data())
def test_candidates_equal_a_plain_filter_over_the_spec(game, data):
    rows = list(game.history)
    if rows and data.draw(st.booleans()):  # Shuffled colours mostly fit nothing.
        colours = data.draw(st.permutations([clue.colour for clue in rows[0]]))
        rows[0] = tuple(map(Clue, range(7), guess_of(rows[0]), colours))
    plain = [s for s in sevens() if spec.fits(rows, s)]
    assert list(focdle.candidates(to_all_info(tuple(rows)), 7)) == plain


# Short rows in any order, with colours that need not be true of any secret.
loose_clues = st.builds(Clue, st.integers(0, 6), st.sampled_from("12+=9x"), st.sampled_from(Colour))
loose_rows = st.lists(loose_clues, max_size=4, unique_by=lambda clue: clue.position).map(tuple)


@given(st.lists(loose_rows, max_size=3).map(tuple))
def test_fast_filtering_equals_the_spec_on_short_and_false_rows(history):
    sample = all_secrets(7)[::9]
    kept = keep_meeting(restrictions(history), 7, sample)
    assert texts(kept, 7) == [secret for secret in sevens()[::9] if complies(history, secret)]
    left = set(focdle.candidates(history, 7))
    assert [s in left for s in sevens()[::45]] == [spec.fits(history, s) for s in sevens()[::45]]


@given(secrets())
def test_the_openings_index_changes_no_result(secret):
    length = len(secret)
    history = (colour_guess(secret, OPENINGS[length]),)
    plain = keep_meeting(restrictions(history), length, all_secrets(length))
    with patch("focdle.solver.candidates._SCANS_BEFORE_INDEX", 0):
        assert np.array_equal(fitting_secrets(length, history), plain)


@given(secrets(), st.data())
def test_a_neighbours_cost_is_that_of_its_true_parts(secret, data):
    length = len(secret)
    sample = spread_sample(80, all_secrets(length))
    scorer = Scorer(sample, length)
    guess = symbols_of(packed([data.draw(guesses(secret))]), length)[:, 0].astype(np.intp)
    banned = guess[:, None] == np.arange(len(SYMBOLS))
    neighbour, cost = scorer.best_neighbour(guess, banned)
    spelt = "".join(SYMBOLS[symbol] for symbol in neighbour)
    keys = row_keys(spelt, sample)
    assert 1 <= np.count_nonzero(neighbour != guess) <= 2
    assert grouping(scorer.hashes(neighbour[None])[0].tolist()) == grouping(keys.tolist())
    sizes = Counter(colour_guess(text, spelt) for text in texts(sample, length)).values()
    assert cost == pytest.approx(sum(m - 1 + max(m - 2, 0) / 4 + max(m - 8, 0) / 5 for m in sizes))


@given(focdle_games(max_rows=2), st.data())
def test_the_solver_makes_progress_after_any_history(game, data):
    secret, history = game.secret, game.history
    length = len(secret)
    if history and data.draw(st.booleans()):  # Cut a row short, keeping what is true without it.
        history = (*history[1:], tuple(c for c in history[0] if c.colour.value != "grey"))
    before = remaining(length, history)
    guess = best_guess(length, history)
    if before == 1:
        assert guess == secret
    else:
        assert 1 <= remaining(length, (*history, colour_guess(secret, guess))) < before


@given(secrets())
def test_the_solver_wins_within_5_guesses(secret):
    assert len(play(lambda history: best_guess(len(secret), history), secret)) <= 5


@given(st.lists(focdle_games(7, 1, 2), min_size=1, max_size=3))
def test_a_clash_fits_nothing_and_no_row_of_it_can_be_spared(several):
    history = tuple(row for game in several for row in game.history)
    clash = [history[index] for index in (objection(7, history) or [[]])[0]]
    assert bool(clash) == (remaining(7, history) == 0) == (remaining(7, tuple(clash)) == 0)
    for index in range(len(clash)):
        assert remaining(7, (*clash[:index], *clash[index + 1 :]))

import copy
import re
from collections import Counter
from functools import partial
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Success

import focdle
from focdle.judge.laws import TASKS
from focdle.plain import to_history, to_info
from focdle.solver.candidates import late_yellows
from focdle.spec import (
    Colour,
    Equation,
    colour_guess,
    complies,
    draw_guess,
    draw_secret,
    evaluate,
    parse,
    play,
    random_strategy,
    with_retries,
)
from focdle.spec.clues import guess_of, is_win
from focdle.spec.equation import SYMBOLS
from focdle.testing import Game, assert_agrees, games, secrets
from focdle.testing.strategies import guesses, rngs
from property_tests.views import expressions, positions

games_and_strings = positions(max_rows=3).flatmap(
    lambda g: st.tuples(st.just(g[1]), st.just(g[0]) | guesses(g[0]))
)
secrets_and_guesses = secrets().flatmap(lambda secret: st.tuples(st.just(secret), guesses(secret)))


@pytest.mark.parametrize("name", TASKS)
def test_our_own_functions_keep_the_shipped_laws(name):
    assert_agrees(**{name: getattr(focdle, name)})


@given(st.integers(7, 15).flatmap(lambda n: st.tuples(st.just(n), games(n))))
def test_a_generated_game_is_a_real_one(drawn):
    difficulty, game = drawn
    assert (is_focdle(game.secret), len(game.secret)) == (True, difficulty)
    played = ["".join(cell[1] for cell in row) for row in game.all_info]
    assert game == Game(game.secret, [focdle.set_colors(game.secret, g) for g in played])
    assert game.secret not in played


@given(expressions)
def test_evaluation_agrees_with_python(expression):
    assert evaluate(expression) == eval(str(expression))


@given(expressions)
def test_parsing_inverts_printing(expression):
    equation = Equation(expression, evaluate(expression))
    assert (parse(str(equation)) == Success(equation)) == (equation.result > 0)


def is_focdle(text):
    """The lecture's definition, with Python's own arithmetic."""
    shape = re.fullmatch(r"([1-9][0-9]?[-+*%]){2}[1-9][0-9]?=[1-9][0-9]*", text)
    return bool(shape) and eval(text.replace("=", "=="))


@given(secrets() | secrets().flatmap(guesses) | st.text())
def test_exactly_the_focdles_parse_and_they_print_as_they_were_written(text):
    assert parse(text).map(str).value_or(None) == (text if is_focdle(text) else None)


@given(rngs, st.integers(7, 15))
def test_every_secret_drawn_is_valid_and_has_the_asked_length(rng, difficulty):
    secret = draw_secret(rng, difficulty).unwrap()
    assert parse(str(secret)) == Success(secret)
    assert len(str(secret)) == difficulty


@given(secrets_and_guesses)
def test_greens_are_the_exact_matches(pair):
    secret, guess = pair
    row = colour_guess(secret, guess)
    assert guess_of(row) == guess
    assert [c.colour is Colour.GREEN for c in row] == [a == b for a, b in zip(*pair, strict=True)]
    assert is_win(row) == (guess == secret)


@given(secrets_and_guesses)
def test_greens_and_yellows_are_the_symbols_in_common(pair):
    found = Counter(c.symbol for c in colour_guess(*pair) if c.colour is not Colour.GREY)
    assert found == Counter(pair[0]) & Counter(pair[1])


@given(secrets_and_guesses)
def test_no_yellow_comes_after_a_grey_of_its_symbol(pair):
    assert late_yellows(colour_guess(*pair)) == ()


@given(positions())
def test_a_secret_passes_its_own_clues(game):
    secret, history = game
    assert complies(history, secret)


@given(games_and_strings)
def test_a_string_passes_exactly_when_it_reproduces_the_rows(case):
    history, text = case
    assert complies(history, text) == all(colour_guess(text, guess_of(r)) == r for r in history)


def test_a_string_passes_exactly_when_it_reproduces_the_row_on_a_small_alphabet():
    strings = ["".join(symbols) for symbols in product("12+", repeat=4)]
    for guess in strings:
        rows = {text: colour_guess(text, guess) for text in strings}
        for row, text in product(set(rows.values()), strings):
            assert complies((row,), text) == (rows[text] == row)


@given(games_and_strings)
def test_more_rows_never_admit_more_strings(case):
    history, text = case
    verdicts = [complies(history[:rows], text) for rows in range(len(history) + 1)]
    assert verdicts == sorted(verdicts, reverse=True)


@given(games_and_strings, rngs)
def test_the_order_of_rows_and_cells_does_not_matter(case, rng):
    history, text = case
    shuffled = tuple(tuple(rng.sample(row, len(row))) for row in rng.sample(history, len(history)))
    assert complies(shuffled, text) == complies(history, text)


def obeys(history, position, symbol):
    clues = [clue for row in history for clue in row if clue.position == position]
    return all((clue.symbol == symbol) == (clue.colour is Colour.GREEN) for clue in clues)


@given(positions(), rngs)
def test_task_4_obeys_each_position(game, rng):
    secret, history = game
    guess = draw_guess(rng, len(secret), history).unwrap()
    assert len(guess) == len(secret)
    assert all(obeys(history, position, symbol) for position, symbol in enumerate(guess))


class Nth:
    """A source of chance that always takes the same place in line."""

    def __init__(self, n):
        self.n = n

    def choice(self, options):
        return options[self.n % len(options)]


@given(positions())
def test_task_4_can_produce_every_allowed_symbol(game):
    secret, history = game
    drawn = [draw_guess(Nth(n), len(secret), history).unwrap() for n in range(len(SYMBOLS))]
    for position, produced in enumerate(zip(*drawn, strict=True)):
        assert set(produced) == {s for s in SYMBOLS if obeys(history, position, s)}


@given(secrets(), st.integers(0, 999), st.sampled_from([0, 1, focdle.GCOUNT_MAX]))
def test_the_lectures_loop_wins_within_15_guesses(secret, seed, gcount_max):
    guesser = partial(focdle.create_guess, rng=Random(seed))
    history = play(with_retries(gcount_max, random_strategy(Random(seed), len(secret))), secret)
    assert focdle.solve_focdle(secret, guesser, gcount_max=gcount_max) == (len(history), secret)
    assert [is_win(row) for row in history] == [False] * (len(history) - 1) + [True]
    assert len(history) <= 15


@given(positions())
def test_plain_values_lose_nothing_and_are_never_changed(game):
    secret, history = game
    all_info = [to_info(row) for row in history]
    before = copy.deepcopy(all_info)
    assert to_history(all_info) == history
    assert focdle.passes_restrictions(secret, all_info)
    focdle.create_guess(all_info, len(secret))
    focdle.create_better_guess(all_info, len(secret))
    assert all_info == before

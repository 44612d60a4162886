"""The theory of FoCdle: what holds for every equation, row, board and game."""

import copy
import re
from collections import Counter
from functools import partial
from itertools import chain, combinations, product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from returns.result import Success

import focdle
from focdle import to_all_info, to_history, to_strategy
from focdle.spec import (
    At,
    AtLeast,
    Clue,
    Colour,
    Equation,
    Exactly,
    NotAt,
    all_secrets,
    colour_guess,
    complies,
    draw_guess,
    draw_secret,
    evaluate,
    fits,
    meets,
    options,
    parse,
    parse_row,
    partition,
    play,
    random_strategy,
    restrictions_of,
    show,
    unmet,
    with_retries,
)
from focdle.spec.clues import guess_of, is_win
from focdle.spec.equation import SYMBOLS
from focdle.testing import games, guesses, secrets
from property_tests.views import expressions, focdle_games, rngs

histories_and_guesses = focdle_games(max_rows=3).flatmap(
    lambda game: st.tuples(st.just(game.history), st.just(game.secret) | guesses(game.secret))
)
secrets_and_guesses = secrets().flatmap(lambda secret: st.tuples(st.just(secret), guesses(secret)))


SEVENS = list(all_secrets(7))[::41]  # A small game, to list candidates in.

# Equations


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


# Colours


@given(secrets_and_guesses)
def test_greens_are_the_exact_matches(pair):
    secret, guess = pair
    row = colour_guess(secret, guess)
    assert guess_of(row) == guess
    for clue in row:
        assert (clue.colour is Colour.GREEN) == (clue.symbol == secret[clue.position])
    assert is_win(row) == (guess == secret)


@given(secrets_and_guesses)
def test_greens_and_yellows_are_the_symbols_in_common(pair):
    secret, guess = pair
    found = [clue.symbol for clue in colour_guess(secret, guess) if clue.colour is not Colour.GREY]
    assert Counter(found) == Counter(secret) & Counter(guess)


@given(secrets_and_guesses)
def test_no_yellow_comes_after_a_grey_of_its_symbol(pair):
    for left, right in combinations(colour_guess(*pair), 2):
        if left.symbol == right.symbol and left.colour is Colour.GREY:
            assert right.colour is not Colour.YELLOW


@given(secrets_and_guesses, st.permutations(SYMBOLS))
def test_renaming_the_symbols_changes_no_colour(pair, names):
    renamed = [text.translate(str.maketrans(SYMBOLS, "".join(names))) for text in pair]
    assert [c.colour for c in colour_guess(*renamed)] == [c.colour for c in colour_guess(*pair)]


# Restrictions


@given(secrets_and_guesses)
def test_a_losing_guess_fails_its_own_row(pair):
    secret, guess = pair
    assert complies((colour_guess(secret, guess),), guess) == (guess == secret)


@given(games())
def test_a_secret_passes_its_own_clues(game):
    assert complies(game.history, game.secret)


@given(games())
def test_the_secret_meets_every_restriction(game):
    assert all(meets(game.secret, restriction) for restriction in restrictions_of(game.history))


@given(histories_and_guesses)
def test_a_guess_complies_just_if_it_meets_every_restriction(case):
    history, guess = case
    broken = tuple(each for each in restrictions_of(history) if not meets(guess, each))
    assert complies(history, guess) == (broken == ())
    assert unmet(history, guess) == broken


@given(focdle_games(max_rows=4))
def test_a_history_proves_what_its_rows_prove_and_says_each_thing_once(game):
    proved = {each for row in game.history for each in restrictions_of((row,))}
    assert Counter(restrictions_of(game.history * 2)) == Counter(proved)


@given(histories_and_guesses)
def test_a_string_passes_exactly_when_it_reproduces_the_rows(case):
    history, text = case
    assert complies(history, text) == all(colour_guess(text, guess_of(r)) == r for r in history)


def test_a_string_passes_exactly_when_it_reproduces_the_row_on_a_small_alphabet():
    strings = ["".join(symbols) for symbols in product("12+", repeat=4)]
    for guess in strings:
        rows = {text: colour_guess(text, guess) for text in strings}
        for row, text in product(set(rows.values()), strings):
            assert complies((row,), text) == (rows[text] == row)


@given(histories_and_guesses)
def test_a_repeated_row_leaves_no_more_unmet(case):
    history, guess = case
    assert unmet(history * 2, guess) == unmet(history, guess)


@given(games(), st.data())
def test_what_is_unmet_is_true_of_the_secret_and_false_of_the_guess(game, data):
    def holds(each, text):
        if type(each) in (At, NotAt):
            return (text[each.position] == each.symbol) == (type(each) is At)
        spare = Counter(text)[each.symbol] - each.count
        return {AtLeast: spare >= 0, Exactly: spare == 0}[type(each)]

    guess = data.draw(guesses(game.secret))
    broken = unmet(game.history, guess)
    assert len(set(broken)) == len(broken)
    assert all(holds(each, game.secret) and not holds(each, guess) for each in broken)


@given(histories_and_guesses)
def test_more_rows_never_admit_more_strings(case):
    history, text = case
    verdicts = [complies(history[:rows], text) for rows in range(len(history) + 1)]
    assert verdicts == sorted(verdicts, reverse=True)


@given(histories_and_guesses, rngs)
def test_the_order_of_rows_and_cells_does_not_matter(case, rng):
    history, text = case
    shuffled = tuple(tuple(rng.sample(row, len(row))) for row in rng.sample(history, len(history)))
    assert complies(shuffled, text) == complies(history, text)


# Candidates


def candidates(history):
    return tuple(secret for secret in SEVENS if fits(history, secret))


@given(games())
def test_a_secret_fits_its_own_rows(game):
    assert fits(game.history, game.secret)


@given(focdle_games(7, min_rows=1, max_rows=2))
def test_more_rows_never_add_a_candidate(game):
    assert set(candidates(game.history)) <= set(candidates(game.history[:-1]))


@given(histories_and_guesses, st.data())
def test_a_candidate_always_complies(case, data):
    history, text = case
    cut = tuple(row[data.draw(st.slices(len(row)))] for row in history)
    assert fits(history, text) == complies(history, text)
    assert fits(cut, text) <= complies(cut, text)


@settings(max_examples=settings().max_examples // 10)  # Each filters the game once for every part.
@given(secrets(7).flatmap(guesses))
def test_a_partition_holds_each_secret_once_and_each_part_is_the_candidates_after_its_row(guess):
    parts = partition(guess, SEVENS)
    assert sorted(chain(*parts.values())) == sorted(SEVENS)
    assert dict(parts) == {row: candidates((row,)) for row in parts}


# Task 4, and whole games


def obeys(clue, symbol):
    return (clue.symbol == symbol) == (clue.colour is Colour.GREEN)


@given(games())
def test_the_options_are_the_symbols_that_obey_each_clue_at_their_position(game):
    history = game.history
    for position, symbols in enumerate(options(history, len(game.secret))):
        clues = [row[position] for row in history]
        assert list(symbols) == [s for s in SYMBOLS if all(obeys(clue, s) for clue in clues)]
        assert game.secret[position] in symbols


@given(games(), rngs)
def test_task_4_picks_only_from_the_options(game, rng):
    history, length = game.history, len(game.secret)
    guess = draw_guess(rng, length, history).unwrap()
    assert len(guess) == length
    assert all(symbol in own for symbol, own in zip(guess, options(history, length), strict=True))


class Nth:
    """A source of chance that always takes the same place in line."""

    def __init__(self, n):
        self.n = n

    def choice(self, line):
        return line[self.n % len(line)]


@given(games())
def test_task_4_can_pick_every_option(game):
    history, length = game.history, len(game.secret)
    drawn = [draw_guess(Nth(n), length, history).unwrap() for n in range(len(SYMBOLS))]
    for position, symbols in enumerate(options(history, length)):
        assert {guess[position] for guess in drawn} == set(symbols)


@given(secrets(), st.integers(0, 999), st.sampled_from([0, 1, focdle.GCOUNT_MAX]))
def test_the_lectures_loop_wins_within_15_guesses(secret, seed, gcount_max):
    guesser = partial(focdle.create_guess, rng=Random(seed))
    history = play(with_retries(gcount_max, random_strategy(Random(seed), len(secret))), secret)
    assert focdle.solve_focdle(secret, guesser, gcount_max=gcount_max) == (len(history), secret)
    assert [is_win(row) for row in history] == [False] * (len(history) - 1) + [True]
    assert len(history) <= 15


@given(secrets(), st.integers(0, 999))
def test_with_no_retries_a_strategy_plays_as_it_did(secret, seed):
    one, other = (random_strategy(Random(seed), len(secret)) for _ in range(2))
    assert play(with_retries(0, one), secret) == play(other, secret)


# Plain values


@given(games())
def test_the_converters_go_there_and_back(game):
    history = to_history(game.all_info)
    assert to_all_info(history) == game.all_info
    assert history == tuple(colour_guess(game.secret, guess_of(row)) for row in history)
    assert to_history(to_all_info(history)) == history


@given(games(), st.integers(0, 999))
def test_a_converted_guesser_is_the_specs_strategy(game, seed):
    secret, history = game.secret, game.history
    converted = to_strategy(partial(focdle.create_guess, rng=Random(seed)), len(secret))
    assert converted(history) == random_strategy(Random(seed), len(secret))(history)


@given(games())
def test_the_lectures_functions_never_change_their_rows(game):
    secret, history = game.secret, game.history
    all_info = to_all_info(history)
    before = copy.deepcopy(all_info)
    assert focdle.passes_restrictions(secret, all_info)
    focdle.create_guess(all_info, len(secret))
    focdle.create_better_guess(all_info, len(secret))
    assert all_info == before


cells = st.tuples(st.sampled_from("1+?G. \n"), st.sampled_from(Colour))


@given(st.dictionaries(st.integers(0, 14), cells))
def test_parse_row_undoes_show(cells):
    row = tuple(Clue(position, *cells[position]) for position in sorted(cells))
    assert parse_row(show(row)) == Success(row)


@given(st.text("1?G.g ", max_size=7) | st.from_regex(r"[1?]{2} [G?]{2}", fullmatch=True))
def test_parse_row_reads_only_what_show_writes(text):
    assert parse_row(text).map(show).value_or(text) == text

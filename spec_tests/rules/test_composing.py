"""The parts of FoCdle that a player is built from, and how plain values and records meet."""

from functools import partial
from random import Random

import pytest

import focdle
from focdle import set_colors, spec, to_all_info, to_history, to_strategy
from focdle.spec import Clue, Colour, all_secrets, colour_guess, fits, partition, show
from spec_tests.helpers import info, refuses

SECRET = "1+2*3=7"
PLAIN = info("1-4+7=4 G..YYG.")
ROW = colour_guess(SECRET, "1-4+7=4")
EQUATION = spec.parse(SECRET).unwrap()


def test_all_secrets_lists_difficulty_7_once_each():
    listed = list(all_secrets(7))
    assert (listed[0], listed[-1]) == ("1+1+1=3", "9%9+9=9")
    assert len(listed) == len(set(listed)) == 4518
    assert {spec.parse(secret).map(str).map(len).unwrap() for secret in listed} == {7}


def test_all_secrets_reaches_the_longest_results_and_the_widest_values():
    assert (next(all_secrets(8)), next(all_secrets(15))) == ("1+1+8=10", "11*92*99=100188")
    assert "1+1%99=2" in all_secrets(8)


def test_all_secrets_refuses_a_difficulty_before_it_is_read():
    with pytest.raises(spec.NoSuchDifficulty):
        all_secrets(16)


def test_a_secret_fits_only_if_it_gives_every_row():
    history = (ROW, colour_guess(SECRET, "6666666"))
    assert [fits(history, s) for s in (SECRET, "1+1*6=7", "1+1+1=3")] == [True, False, False]


def test_a_yellow_after_a_grey_complies_but_does_not_fit():
    history = to_history([info("3+1+1=5 YG..YG.")])
    assert (spec.complies(history, SECRET), fits(history, SECRET)) == (True, False)


def test_a_row_with_cells_left_out_fits_by_the_cells_that_it_has():
    assert [fits((cut,), SECRET) for cut in (ROW[:2], ROW[3:], ROW[::-2], ())] == [True] * 4
    assert not fits((colour_guess(SECRET, "3+1+1=5")[3:],), SECRET)


def test_a_row_longer_than_the_secret_is_refused_even_after_a_row_that_does_not_fit():
    history = (colour_guess("1+1+1=3", "3+1+1=5"), colour_guess("12+3-4=11", "12+3-4=11"))
    assert not fits(history[:1], SECRET)
    with refuses(spec.InvalidClue, "row 2: position 7 is outside a guess of length 7"):
        fits(history, SECRET)


def test_a_partition_keeps_the_order_of_its_secrets():
    parts = partition("1-4+7=4", iter([SECRET, "1-4+7=4", "1+1*6=7"]))
    assert {show(row): parts[row] for row in parts} == {
        "1-4+7=4 G..YYG.": (SECRET, "1+1*6=7"),
        "1-4+7=4 GGGGGGG": ("1-4+7=4",),
    }


def test_show_puts_each_cell_in_its_place():
    assert show(ROW[::-1]) == "1-4+7=4 G..YYG."
    assert (show(ROW[1::2]), show(ROW[:1]), show(())) == ("?-?+?= ?.?Y?G", "1 G", " ")


def test_colours_and_so_rows_can_be_sorted():
    assert sorted([Colour.YELLOW, Colour.GREY, Colour.GREEN]) == list(Colour)
    assert (Colour.GREY < Colour.GREY, Colour.GREY >= Colour.GREEN) == (False, True)
    assert min(ROW, colour_guess("1-4+7=4", "1-4+7=4")) != ROW
    with pytest.raises(TypeError, match="not supported"):
        sorted([Colour.GREY, "green"])


def test_the_lectures_functions_take_records():
    history = spec.play(lambda history: focdle.create_better_guess(history, 7), SECRET)
    assert history == spec.play(to_strategy(focdle.create_better_guess, 7), SECRET)
    assert focdle.all_green(history[-1])
    assert to_history([ROW, PLAIN, [*ROW[:3], *PLAIN[3:]]]) == (ROW,) * 3


WALKERS = [
    partial(spec.complies, guess="9999999"),
    partial(fits, secret="9999999"),
    spec.restrictions_of,
    partial(spec.options, length=7),
    lambda history: spec.draw_guess(Random(0), 7, history),
    lambda history: spec.with_retries(9, spec.random_strategy(Random(0), 7))(history),
    to_all_info,
    *(lambda history, f=f: list(map(f, history)) for f in (show, spec.guess_of, spec.is_win)),
]


@pytest.mark.parametrize("function", WALKERS)
def test_an_iterator_gets_the_answer_of_its_tuple(function):
    assert function(iter([iter(ROW)])) == function((ROW,)) != function(())


@pytest.mark.parametrize("function", WALKERS)
def test_a_plain_row_is_refused_with_the_name_of_its_converter(function):
    with refuses(
        TypeError, "(0, '1', 'green') is no Clue: convert with focdle.to_history(all_info)"
    ):
        function([PLAIN])


@pytest.mark.parametrize("function", WALKERS)
def test_one_row_is_not_taken_for_a_history(function):
    message = "a row is a tuple of clues, and a history a tuple of rows, such as (row,)"
    with refuses(TypeError, message):
        function(ROW)


@pytest.mark.parametrize("function", [spec.evaluate, spec.equate])
def test_text_is_no_expression_and_the_advice_works(function):
    advice = 'Expression(1, "+", 2, "*", 3)'
    with refuses(TypeError, f"'1+2*3' is no Expression: write 1+2*3 as {advice}"):
        function("1+2*3")
    assert function(eval(advice, vars(spec))) in (7, EQUATION)


@pytest.mark.parametrize("function", [show, spec.guess_of])
@pytest.mark.parametrize("position", [100_000, 10**9])
def test_a_row_that_is_too_long_to_write_is_refused(function, position):
    assert function((Clue(99_999, "1", "grey"),)).index("1") == 99_999
    with refuses(spec.InvalidClue, f"position {position} is outside the limit of 100,000 symbols"):
        function((Clue(position, "1", "grey"),))


@pytest.mark.parametrize("function", [show, spec.guess_of])
def test_a_clue_before_the_start_of_a_row_is_refused(function):
    with refuses(spec.InvalidClue, "position -1 is below 0"):
        function((Clue(0, "1", "grey"), Clue(-1, "1", "grey")))


@pytest.mark.parametrize(
    ("what", "function"),
    [
        ("text", spec.parse),
        ("secret", partial(set_colors, guess=SECRET)),
        ("guess", partial(colour_guess, SECRET)),
        ("secret", partial(fits, ())),
        ("guess", partial(spec.meets, restriction=spec.AtLeast("1", 1))),
        ("secret", lambda secret: partition(SECRET, [secret])),
        ("a guess", lambda guess: spec.with_retries(1, lambda _: guess)(())),
    ],
)
def test_an_equation_is_no_text(what, function):
    message = f"{what} must be a str, not {EQUATION!r}: str() gives an equation's text"
    with refuses(TypeError, message):
        function(EQUATION)


def test_a_cell_that_only_equals_a_known_one_is_still_checked():
    assert to_history([[(1, "1", "grey")]]) == ((Clue(1, "1", Colour.GREY),),)
    for cell in [(True, "1", "grey"), (1.0, "1", "grey"), ([1], "1", "grey")]:
        with refuses(TypeError, f"a position must be an int, not {cell[0]!r}"):
            to_history([[cell]])


@pytest.mark.parametrize("retries", [0, 3])
@pytest.mark.parametrize("guess", ["", "1+2*3=", "1+2*3=77"])
def test_a_guess_of_the_wrong_length_is_the_strategys_fault_with_or_without_retries(retries, guess):
    strategy = spec.with_retries(retries, lambda history: guess if history else "1-4+7=4")
    known = "at least 7" if retries and len(guess) < 7 else "7"  # The retries see only the rows.
    with refuses(spec.InvalidGuess, f"the guess has length {len(guess)}, the secret {known}"):
        spec.play(strategy, SECRET)
    assert spec.with_retries(retries, lambda _: guess)(()) == guess  # No row shows the length yet.


@pytest.mark.parametrize("cells", [2, 8])
def test_a_cut_row_gives_no_false_length_for_the_secret(cells):
    cut = spec.colour_guess("25+4*12=73", "10+2*30=70")[:cells]
    with refuses(spec.InvalidGuess, f"the guess has length 1, the secret at least {cells}"):
        spec.with_retries(1, lambda _: "1")((cut,))


@pytest.mark.parametrize(
    "answer",
    [
        lambda board: focdle.candidates(board)[0],
        focdle.create_guess,
        focdle.create_better_guess,
    ],
)
def test_full_rows_give_the_difficulty_and_any_others_leave_it_at_10(answer):
    seven, ten, fifteen = (set_colors(s, "8" * len(s)) for s in (SECRET, "25+4*12=73", "9" * 15))
    boards = [[seven], [seven[::-1], seven], [fifteen], [], [seven[:6]], [seven, ten], [ten[3:]]]
    assert [len(answer(board)) for board in boards] == [7, 7, 15, 10, 10, 10, 10]

"""Any text gives a row or a named failure, and every way to write a row gives that row."""

import re

from hypothesis import given
from hypothesis import strategies as st
from returns.pipeline import is_successful
from returns.result import Success

import focdle.cli.reading
import mastermind.cli.reading
from focdle.spec import Colour
from focdle.spec.clues import guess_of
from property_tests.views import mastermind_games, positions

PIECES = [
    *"0129+-*%=gybxr.,;: \t\n\r#'\"()[]🟩⬛\ufe0f\0²٣",
    "grey",
    "red",
    ":green_square:",
    "(0, '1', 'green')",
]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
files = st.binary() | st.builds(
    str.encode, texts, st.sampled_from(["utf-8", "utf-16", "utf-16-be"])
)

NOTATIONS = [
    "GY.",
    "gyb",
    "GY-",
    "GPX",
    "210",
    "🟩🟨⬛",
    "🟧🟦⬜",
    ["🟩\ufe0f", "🟪\ufe0f", "⬜\ufe0f"],
    ["Green", "YELLOW", "gray"],
    [":large_green_square:", ":yellow_square:", ":black_large_square:"],
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SIGNS = [{}, FULL_WIDTH, str.maketrans("-*", "\N{MINUS SIGN}\N{MULTIPLICATION SIGN}")]
gaps = st.sampled_from([" ", "\t", ",", ";", ": ", " , ", '","'])
rows = positions(min_rows=1).map(lambda game: game[1][0])


CAUSES = re.compile(
    r"is not (one of the symbols|a colour|made of)|symbols?[,:]|too long|a row is"
    r"|a list (needs|has)|is missing|cannot have|over 100 rows"
)


def check(result, is_well_formed):
    if is_successful(result):
        assert is_well_formed(result.unwrap())
    else:
        assert CAUSES.search(result.failure().cause)


def is_row(row):
    return 7 <= len(row) <= 15 and set(guess_of(row)) <= set("0123456789+-*%=")


def is_turn(turn):
    return 0 <= turn.matches <= len(turn.guess) <= 10


@given(texts)
def test_any_text_gives_a_row_or_a_named_failure(text):
    check(focdle.cli.reading.read_row(text), is_row)
    check(focdle.cli.reading.read_reply("1+2*3=7", text), is_row)
    check(focdle.cli.reading.read_guess(7, text), re.compile(r"[-+*%=0-9]{7}").fullmatch)
    check(mastermind.cli.reading.read_turn(text), is_turn)
    check(mastermind.cli.reading.read_code(text), lambda code: 1 <= len(code) <= 10)


@given(files)
def test_any_file_gives_a_board_or_a_named_failure(data):
    check(focdle.cli.reading.read_board(data), lambda board: all(map(is_row, board.values())))
    check(mastermind.cli.reading.read_board(data), lambda board: all(map(is_turn, board.values())))


def marks(row, notation):
    return [notation[list(Colour).index(clue.colour)] for clue in row]


@given(rows, st.sampled_from(NOTATIONS), st.sampled_from(SIGNS), gaps, st.booleans(), st.booleans())
def test_every_way_to_write_a_row_gives_that_row(row, notation, signs, gap, wide_guess, wide_marks):
    guess, colours = (
        (" " * wide_guess).join(guess_of(row)),
        (" " * wide_marks).join(marks(row, notation)),
    )
    line = f" {guess}{gap}{colours} ".translate(signs)
    assert focdle.cli.reading.read_board(line.encode()) == Success({1: row})
    assert focdle.cli.reading.read_reply(guess_of(row), colours) == Success(row)


@given(rows, st.data())
def test_a_row_with_one_slip_is_never_taken_for_a_title(row, data):
    line = f"{guess_of(row)} {''.join(marks(row, 'GY.'))}"
    at = data.draw(st.integers(0, len(line) - 1))
    slipped = (
        line[:at] + data.draw(st.sampled_from(["", "o", "/", "Z" + line[at]])) + line[at + 1 :]
    )
    assert focdle.cli.reading.read_board(slipped.encode()) != Success({})


@given(mastermind_games(10, min_turns=1), gaps, st.sampled_from(["", " ", "; ", ","]), st.data())
def test_every_way_to_write_a_turn_gives_that_turn(game, gap, between, data):
    turn = game[1][0]
    write = data.draw(
        st.sampled_from([lambda c: c.value, lambda c: c.name, lambda c: c.name.title()])
    )
    line = f"[{between.join(map(write, turn.guess))}]{gap}{turn.matches}"
    for form in (line, line.lower(), line.translate(FULL_WIDTH)):
        assert mastermind.cli.reading.read_board(form.encode()) == Success({1: turn})


@given(mastermind_games(10, min_turns=1), st.data())
def test_a_turn_with_one_slip_is_never_taken_for_a_title(game, data):
    turn = game[1][0]
    line = f"{''.join(colour.value for colour in turn.guess)} {turn.matches}"
    at = data.draw(st.integers(0, len(line) - 1))
    slipped = (
        line[:at] + data.draw(st.sampled_from(["", "o", "/", "Z" + line[at]])) + line[at + 1 :]
    )
    assert mastermind.cli.reading.read_board(slipped.encode()) != Success({})

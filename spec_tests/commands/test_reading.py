"""Rows and files as people really give them."""

import json

import pytest
from returns.result import Success

import focdle.cli.reading
import mastermind.cli.reading
from focdle.plain import to_row
from mastermind import Colour, Turn
from spec_tests.helpers import info

R, G, B = Colour
CLEAN = "1-4+7=4 G..YYG."
ROW, SECOND = to_row(info(CLEAN)), to_row(info("3+3+3=9 .G..GG."))


@pytest.mark.parametrize(
    "line",
    [
        CLEAN,
        "1-4+7=4 gbbyygb",
        "1-4+7=4 G--YYG-",
        "1-4+7=4 GXXPPGX",
        "1-4+7=4,2001120",
        "1 - 4 + 7 = 4   G..YYG.",
        "1\N{EN DASH}4+7=4: G..YYG.",
        "1-4+7=4 green grey gray yellow yellow green grey",
        "1-4+7=4 🟩⬛⬛🟨🟨🟩⬛",
        "1-4+7=4 🟩⬜⬜🟪🟪🟩⬜",
        "1-4+7=4 🟧⬜⬜🟦🟦🟧⬜",
        "1-4+7=4G..YYG.",
        "1-4+7=4\N{NO-BREAK SPACE}G..YYG. # my first try",
        "| 1-4+7=4 | G..YYG. |",
        repr(info(CLEAN)),
        repr(info(CLEAN)).replace("green'", "Green '"),
        json.dumps(info(CLEAN)),
        '"' + json.dumps(info(CLEAN)).replace('"', '""') + '"',
    ],
)
def test_each_form_of_a_row_is_the_clean_row(line):
    assert focdle.cli.reading.read_board(line.encode()) == Success({1: ROW})


@pytest.mark.parametrize("times", ["x", " X ", "\N{MULTIPLICATION SIGN}", "✖\ufe0f", "·"])
def test_a_times_sign_is_a_star(times):
    assert focdle.cli.reading.read_guess(7, f"1+2{times}3=7") == Success("1+2*3=7")


def test_an_ellipsis_is_three_greys():
    assert focdle.cli.reading.read_row("1-4+7=4 G…YG.") == Success(to_row(info("1-4+7=4 G...YG.")))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1-4+7=4 G..YYG", "7 symbols, 6 colours"),
        ("1-4+7=4", "7 symbols, 0 colours"),
        ("🟩⬛⬛🟨🟨🟩⬛", "0 symbols, 7 colours"),
        ("1+2*5=11 200112", "8 symbols, 6 colours"),
        ("8/2+1=5 G..YYG.", "'/' is not one of the symbols"),
        ("3²+1-1=9 G..YYG..", "'²' is not one of the symbols"),
        ("1-4+7=4 G..ZYG.", "'z' is not a colour"),
        ("1*%111** GYo.....", "'o' is not a colour"),
        ("0000011o.G..GYG", "a row is a guess, a space and its colours"),
        ("1+2=3 GGGGG", "5 symbols: a row has 7 to 15"),
        ("guess 1-4+7=4 G..YYG.", "'g' is not one of the symbols"),
        (repr(info(CLEAN)[::-1]), "for each position, in order"),
        (repr(info(CLEAN)).replace("grey", "pink"), "'pink' is not a colour"),
        pytest.param("1 " * 999, "too long to be a row", id="long"),
    ],
)
def test_a_mistyped_row_is_refused_with_its_line_number_even_at_the_top(line, cause):
    message = focdle.cli.reading.read_board(f"# game\n{line}\n{CLEAN}".encode()).failure().cause
    assert message.startswith("line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    "line",
    [
        "RRGB 2",
        "red red green blue 2",
        "[Red; Red; Green; Blue] 2",
        "rrgb:2",
        "RRGB,2.0",
        "🟥🟥🟩🟦 -> 2",
    ],
)
def test_each_form_of_a_turn_is_the_clean_turn(line):
    assert mastermind.cli.reading.read_board(line.encode()) == Success({1: Turn([R, R, G, B], 2)})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("RRGB", "the number of matches is missing"),
        ("RRGX", "the number of matches is missing"),
        ("RRGB two", "the number of matches is missing"),
        ("RRGB 5", "length 4 cannot have 5 matches"),
        ("RRGB -1", "'-' is not made of"),
        ("RRGB 1 2", "'1' is not made of"),
        ("RRYB 2", "'rryb' is not made of"),
        ("two words,2", "'two' is not made of"),
        ("YYOO 2", "'yyoo' is not made of"),
        ("red yellow pink pink 2", "'yellow' is not made of"),
        ("R" * 11 + " 2", "1 to 10 colours, and this has 11"),
    ],
)
def test_a_mistyped_turn_is_refused_with_its_line_number_even_at_the_top(line, cause):
    message = mastermind.cli.reading.read_board(f"# game\n{line}\nRRGB 2".encode()).failure().cause
    assert message.startswith("line 2: ")
    assert cause in message


BOARDS = pytest.mark.parametrize(
    ("reading", "cells", "rows"),
    [
        (focdle.cli.reading, ["1-4+7=4", "G..YYG.", "3+3+3=9", ".G..GG."], [ROW, SECOND]),
        (mastermind.cli.reading, ["RRR", "2", "GGG", "1"], [Turn([R] * 3, 2), Turn([G] * 3, 1)]),
    ],
    ids=["focdle", "mastermind"],
)


@BOARDS
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "{} {}\r\n{} {}\r\n",
        "{} {}\r{} {}",
        '"Guess","Feedback"\n"{}","{}"\n,\n"{}","{}"\n',
        "Bob's big café game, 2026-12-25\n=======\n"
        "guess\tcolours\n\n{}\t{}\n# then\n\n{}\t{}\t# close\n",
        "Game 2\nsep=;\n{};{};;\n{};{};;",
    ],
)
def test_each_form_of_a_file_is_the_clean_board(reading, cells, rows, encoding, layout):
    board = reading.read_board(layout.format(*cells).encode(encoding))
    assert list(board.unwrap().values()) == rows


@BOARDS
def test_below_the_first_row_nothing_is_skipped_and_every_bad_line_is_named(reading, cells, rows):
    text = "{} {}\nsome words\n{} {}\nmore words".format(*cells)
    lines = reading.read_board(text.encode()).failure().cause.splitlines()
    assert [line.partition(":")[0] for line in lines] == ["line 2", "line 4"]


@BOARDS
def test_the_limits_are_100_rows_and_1_mb(reading, cells, rows):
    line = "{} {}\n".format(*cells).encode()
    assert list(reading.read_board(line * 100).unwrap().values()) == rows[:1] * 100
    assert reading.read_board(line * 101).failure().cause == "the input has over 100 rows"
    assert reading.read_board(b"words\n" * 201).failure().cause == "the input has over 100 rows"
    assert reading.read_board(b"#" * 1_000_000) == Success({})
    assert reading.read_board(b"#" * 1_000_001).failure().cause == "the input is over 1 MB"

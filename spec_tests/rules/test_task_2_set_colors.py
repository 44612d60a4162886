"""Task 2: the colours of a guess."""

from itertools import product

import pytest

from focdle import (
    all_green,
    passes_restrictions,
    set_colors,
)
from focdle.solver.candidates import late_yellows
from focdle.spec import (
    BrokenRule,
    Clue,
    Colour,
    Rule,
    colour_guess,
    parse_row,
    show,
)
from focdle.spec.clues import guess_of, marks_of
from spec_tests.helpers import info, refuses


@pytest.mark.parametrize(
    ("secret", "row"),
    [
        ("1+2*3=7", "1-4+7=4 G..YYG."),
        ("1+2*3=7", "3+3+3=9 .G..GG."),
        ("1+2*3=7", "2*2+2=6 .YGY.G."),
        ("1+2*3=7", "3+1+1=5 YGY..G."),
        ("1+2*3=7", "1+3*2=7 GGYGYGG"),
        ("1*71%13=6", "1*71%34=3 GGGGGY.G."),
        ("2+1+1=4", "1+3*1=4 YG..GGG"),
        ("5*3%6=3", "6*2-6=6 .G..GG."),
        ("1+3%2=2", "4-1%4=3 ..YG.GY"),
        ("25+4*12=73", "13+12-8=17 YYG.Y..G.Y"),
        ("25+4*12=73", "72+31%6=73 .YG.Y..GGG"),
        ("25+4*12=73", "21+20*4=55 GYGY.YYGY."),
        ("abbey", "bobby Y.G.G"),
    ],
)
def test_known_rows_are_coloured_so_and_their_secret_passes(secret, row):
    assert set_colors(secret, row.split()[0]) == info(row)
    assert passes_restrictions(secret, [info(row)]) is True
    assert all_green(info(row)) is False


def test_a_row_holds_its_guess_and_its_marks():
    assert marks_of(colour_guess("1+2*3=7", "1-4+7=4")) == "G..YYG."
    assert guess_of(colour_guess("1+2*3=7", "1-4+7=4")) == "1-4+7=4"


def test_only_a_row_of_greens_wins():
    assert all_green(info("1+2*3=7 GGGGGGG")) is True
    assert all_green([]) is False


def test_a_row_can_occur_exactly_when_it_has_no_late_yellow():
    occurring = {colour_guess("".join(s), "11211333")[:5] for s in product("123", repeat=8)}
    for colours in product(Colour, repeat=5):
        row = tuple(map(Clue, range(5), "11211", colours))
        if [clue.colour for clue in row].count(Colour.YELLOW) <= 3:  # The secret has room for 3.
            assert (row in occurring) == (not late_yellows(row)) == (not late_yellows(row[::-1]))


def test_long_strings_are_coloured_and_checked_whole():
    secret, guess = "12" * 5_000, "21" * 5_000
    row = set_colors(secret, guess)
    assert [colour for _, _, colour in row] == ["yellow"] * 10_000
    assert passes_restrictions(secret, [row])


def test_unequal_lengths_are_refused():
    with refuses(ValueError, "the guess has length 6, the secret 7"):
        set_colors("1+2*3=7", "1+2*3=")


@pytest.mark.parametrize("line", ["1-4+7=4 G..YYG.", "3?+ G?.", "?  G.", " "])
def test_a_row_is_read_back_as_it_was_shown(line):
    assert show(parse_row(line).unwrap()) == line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there is no space in the middle"),
        ("3+1+1=5 YGY..G", "there are 7 symbols and 6 colours"),
        ("3+1+1=5 YGY..G..", "there are 7 symbols and 8 colours"),
        ("3+1+1= YGY..G..", "there are 6 symbols and 8 colours"),
        ("3+1+1=5 ", "there are 7 symbols and 0 colours"),
        (" 1+ GG", "there is more than one space"),
        ("1+  GG", "there is more than one space"),
        ("1+ GG ", "there is more than one space"),
        ("1 + G G", "there is more than one space"),
        ("1+ green", "'g' is no colour"),
        ("1+,GG", "there is no space in the middle"),
        ("1+ Gg", "'g' is no colour"),
        ("1+ ?G", "a gap is ? in both halves, and is never last"),
        ("1? G?", "a gap is ? in both halves, and is never last"),
    ],
)
def test_what_show_cannot_have_written_is_no_row(text, cause):
    assert parse_row(text).failure() == BrokenRule(Rule.ROW, cause)
    with refuses(TypeError, "text must be a str, not None"):
        parse_row(None)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_line_from_a_file_is_told_of_its_line_end(end):
    cause = "it has a line end, which strip() takes off"
    assert parse_row(f"1+2*3=7 GGGGGGG{end}").failure() == BrokenRule(Rule.ROW, cause)

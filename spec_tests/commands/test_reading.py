"""Rows and files as people really give them."""

import json
import pprint
from functools import partial

import pytest

from focdle.cli.boards import board as boards
from focdle.cli.boards.lines import row_lines
from focdle.cli.boards.notation import read_guess
from focdle.plain import to_row
from focdle.spec.clues import guess_of
from mastermind import Colour, Turn
from mastermind.cli.turns import read_turn
from spec_tests.helpers import CTRL_D, converse, info, read_focdle, read_mastermind, refusal, run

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
        "1-4+7=4\n🟩⬛⬛🟨🟨🟩⬛",
        "My game\n1. 1 - 4 + 7 = 4 # first\r\n\r\n   G . . Y Y G . # close",
        "1-4+7=4\n2001120",
        "Guess #1: 1-4+7=4\nG..YYG.",
        "#1 1-4+7=4 # first\nG..YYG.",
        "🟩⬛⬛🟨🟨🟩⬛ 1-4+7=4",
        "🟩⬛⬛🟨🟨🟩⬛1-4+7=4",
        "1. 🟩⬜⬜🟨🟨🟩⬜1 - 4 + 7 = 4",
        "G..YYG.1-4+7=4",
        "1) G--YYG- -> 1 - 4 + 7 = 4",
        '"G..YYG.";"1-4+7=4"',
        "1-4+7=4\N{NO-BREAK SPACE}G..YYG. # my first try",
        "| 1-4+7=4 | G..YYG. |",
        "1 -4+7=4 G.. YYG.",
        "1. 1-4+7=4 G..YYG.",
        "1) 1-4+7=4 - G..YYG.",
        "1 - 1-4+7=4 - G--YYG-",
        "- 1-4+7=4 - G--YYG-",
        "* 3. 1-4+7=4 -> 2001120",
        "Guess #1: 1-4+7=4 => G..YYG.",
        "#1 1 - 4 + 7 = 4 G . . Y Y G .",
        "0,1-4+7=4,2001120",
        "| 1 | `1-4\\+7=4` | G..YYG. |",
        "> • 1-4+7=4 → 🟩⬛⬛🟨🟨🟩⬛",
        " 1  1  -  4  +  7  =  4  G..YYG.  14 left",
        repr(info(CLEAN)),
        repr(info(CLEAN)).replace("green'", "Green '"),
        json.dumps(info(CLEAN)),
        ";".join(map(repr, info(CLEAN))),
        '"' + json.dumps(info(CLEAN)).replace('"', '""') + '"',
        repr(info(CLEAN)).replace("'", "\u2019").replace("yellow", "purple"),
        *(f"{lead}{info(CLEAN)} # close" for lead in ("1. ", "Guess #2: ", "- ", "0,", "row = ")),
    ],
)
def test_each_form_of_a_row_is_the_clean_row(line):
    assert read_focdle(line) == [ROW]


@pytest.mark.parametrize("times", ["x", " X ", "\N{MULTIPLICATION SIGN}", "✖\ufe0f", "·"])
def test_a_times_sign_is_a_star(times):
    assert read_guess(7, f"1+2{times}3=7") == "1+2*3=7"


def test_an_ellipsis_is_three_greys():
    assert read_focdle("1-4+7=4 G…YG.") == [to_row(info("1-4+7=4 G...YG."))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1-4+7=4 G..YYG", "7 symbols, 6 colours"),
        ("1-4+7=4", "7 symbols, 0 colours"),
        ("🟩⬛⬛🟨🟨🟩⬛", "these colours need their guess"),
        ("1+2*5=11 200112", "8 symbols, 6 colours"),
        ("8/2+1=5 G..YYG.", "'/' is not one of the symbols"),
        ("3²+1-1=9 G..YYG..", "'²' is not one of the symbols"),
        ("1-4+7=4 G..ZYG.", "'Z' is not a colour"),
        ("1*%111** GYo.....", "'o' is not a colour"),
        ("0000011o.G..GYG", "a row is a guess, a space and its colours"),
        ("1+2+3=6 GGgGgGg", "g beside G or Y is ambiguous"),
        ("1+2+3=6 ggYgggg", "g beside G or Y is ambiguous"),
        ("# 1-4+7=4 G..YYG.", "a row after # is ambiguous"),
        ("#1 1-4+7=4 G..YYG", "7 symbols, 6 colours"),
        ("1 1-4+7=4 G..YYG..", "7 symbols, 8 colours"),
        ("- 1-4+7=4 -G--YYG-", "7 symbols, 8 colours"),
        ("3 5 + 4 * 1 2 = 8 3 GG.Y.....", "10 symbols, 9 colours"),
        ("Alice #1: 1-4+7=4 G..YYG.", "a row is a guess"),
        ("------- -------", "a rule line, or a row of greys"),
        ("1+2=3 GGGGG", "5 symbols: a row has 7 to 15"),
        ("guess 1-4+7=4 G..YYG.", "'g' is not one of the symbols"),
        (repr(info(CLEAN)[::-1]), "for each position, in order"),
        (repr(info(CLEAN)).replace("grey", "pink"), "'pink' is not a colour"),
        (repr(info(CLEAN)).replace("'-'", "'-' + x"), "for each position, in order"),
        (repr(info(CLEAN)[:5]), "5 symbols: a row has 7 to 15"),
        (f"# {info(CLEAN)}", "a row after # is ambiguous"),
        (f"{CLEAN} {info(CLEAN)}", "is ambiguous: delete that"),
        ("1-4+7=4,G..YYG.,checked", "'checked' is in an extra column"),
        ("2\tZoe\t1-4+7=4\tG..YYG.", "'Zoe' is in an extra column"),
        ("1-4+7=4\n-------", "7 symbols, 0 colours"),
        ("🟩⬛⬛🟨🟨🟩⬛\n1-4+7=4", "these colours need their guess"),
        ("🟩⬛⬛🟨🟨🟩 1-4+7=4", "a row is a guess"),
        ("| 1 | 2001120 | 1-4+7=4 |", "the columns are swapped"),
        pytest.param("1 " * 999, "too long to be a row", id="long"),
    ],
)
@pytest.mark.parametrize("layout", ["# game\n{}\n" + CLEAN, CLEAN + "\n{}\nThat is all"])
def test_a_mistyped_row_is_refused_with_its_line_number_even_first_or_last(line, cause, layout):
    message = refusal(read_focdle, layout.format(line))
    assert message.startswith("line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("guess", "colours", "line", "cause"),
    [
        ("1+2*3=7", "...YYGF", 2, "'F' is not a colour"),
        ("1+2*3=7", "...YYG", 2, "7 symbols, 6 colours"),
        ("1+2*3=7", "...YYG..", 2, "7 symbols, 8 colours"),
        ("1+2*3=7", "GY", 2, "7 symbols, 2 colours"),
        ("1 1+2*3=7", "...YYG..", 2, "7 symbols, 8 colours"),
        ("Guess 1: 1 + 2 * 3 = 7", ". . . Y Y G F # close", 2, "'F' is not a colour"),
        ("1+2*3=7", "🟩⬛⬛🟨🟨🟩", 2, "7 symbols, 6 colours"),
        ("1+2*3=7", "🟩⬛⬛🟨🟨🟩🟥", 2, "'🟥' is not a colour"),
        ("1+2*3=7", "green grey gren yellow yellow green grey", 2, "'r' is not a colour"),
        ("1+2*3=7", "200112", 2, "7 symbols, 6 colours"),
        ("8/2+1=5", "G..YYG.", 1, "'/' is not one of the symbols"),
    ],
)
def test_a_slip_in_a_row_on_two_lines_is_named_as_on_one_and_at_its_own_line(
    guess, colours, line, cause
):
    message = refusal(read_focdle, f"{guess}\n{colours}\n{CLEAN}")
    assert message.startswith(f"line {line}: {cause}")
    assert message[7:] == refusal(read_focdle, f"{guess} {colours}\n{CLEAN}")[7:]


def test_a_slip_on_two_lines_is_never_taken_for_a_title_nor_a_title_for_a_slip():
    assert refusal(read_focdle, f"12\nBye\n{CLEAN}").startswith("line ")
    assert read_focdle(f"----------\nBy\n{CLEAN}") == [ROW]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("1+2 and more", "GGY"),  # Too little of it is symbols.
        ("1+2*3=7", "Bye now"),  # Too little of it is colours.
        ("1+2*3=7", "1+1+1=2"),  # It is more like a guess than like colours.
    ],
)
def test_lines_that_are_not_plainly_two_halves_are_not_joined(above, below):
    assert refusal(read_focdle, f"{above}\n{below}").startswith("line 1: ")
    assert (1, above) in row_lines(f"{above}\n{below}")


@pytest.mark.parametrize(
    "text", ["| 2 | 1+1+1=1 -\nGGGGGG.", "2 - 1 1 * 5 2 % 8 6 = 2\n2221222122"]
)
def test_the_end_of_a_guess_is_never_read_as_the_start_of_the_colours_below(text):
    assert refusal(read_focdle, text).startswith("line ")


def test_colours_below_a_whole_row_are_refused_alone():
    assert refusal(read_focdle, "1+1+1=1 2222220\nGGGGGG.").startswith("line 2: these colours need")


def test_a_date_above_a_word_that_is_nearly_colours_is_a_title():
    assert read_focdle(f"2026-12-25\nBy Bo\n{CLEAN}") == [ROW]


def test_a_guess_at_a_prompt_is_not_joined_to_what_is_below_it():
    assert read_focdle(f"Next guess: 1+2*3=7\n> 1+2*3=7\n> GGY\n 1 {CLEAN}") == [ROW]


@pytest.mark.parametrize("below", ["1+1+1=3", "Sent from my phone", CLEAN])
def test_a_guess_with_no_colours_is_not_blamed_on_the_line_below(below):
    assert refusal(read_focdle, f"1+2*3=7\n{below}").startswith("line 1: 7 symbols, 0 colours")


@pytest.mark.parametrize(
    "line",
    [
        "RRGB 2",
        "red red green blue 2",
        "[Red; Red; Green; Blue] 2",
        "rrgb:2",
        "RRGB,2.0",
        "RRGB 2/4",
        "1. red red green blue: 2 / 4 # close",
        "Guess #1: RRGB 2",
        "#1 RRGB 2",
        "1. RRGB - 2",
        "- 1) red red green blue => 2 # close",
        "0,RRGB,2",
        "| 1 | R R G B | 2 |",
        " 1 RRGB 2 right, 1,024 left",
        "🟥🟥🟩🟦 -> 2",
        "RRGB 2 black",
        "1. RRGB: 2 Black pegs",
        "RRGB 2 hits",
        "RRGB 2hits",
        "RRGB\n2",
        "Guess #1: RRGB\n2",
        "#1 R R G B # my own\n2 right",
        "1. [Red; Red; Green; Blue] # mine\n\n-> 2 right",
    ],
)
def test_each_form_of_a_turn_is_the_clean_turn(line):
    assert read_mastermind(line) == [Turn([R, R, G, B], 2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("RRGB", "the number of matches is missing"),
        ("RRGX", "the number of matches is missing"),
        ("RRGB two", "the number of matches is missing"),
        ("RRGB 2 white", "we do not know 'white' after the number"),
        ("1. RRGB 2 in place", "we do not know 'in place' after the number"),
        ("RRGB 2 right colours", "we do not know 'colours' after the number"),
        ("1 black red green blue 2", "'black' is not made of"),
        ("RRGB,2,checked", "'checked' is in an extra column"),
        ("1\tRRGB\t2\t2026-12-25", "'2026-12-25' is in an extra column"),
        ("Zoe;RRGB;2", "'zoe' is in an extra column"),
        ("2,RRGB", "the columns are swapped"),
        ("| 1 | 2 | R R G B |", "the columns are swapped"),
        ("RRGB 5", "length 4 cannot have 5 matches"),
        ("RRGB 2/5", "length 4 cannot have matches out of 5"),
        ("RRGB 5/4", "length 4 cannot have 5 matches"),
        ("RRGB 1 2/4", "no white pegs"),
        ("Zoe,2/4", "'zoe' is not made of"),
        ("YYOO 2/4", "'yyoo' is not made of"),
        ("RRGB -1", "'-' is not made of"),
        ("RRGB 1 1", "one number, not two: this game has no white pegs"),
        ("2) RRGB 1 black 2 white", "no white pegs"),
        ("RRGB,1,0", "no white pegs"),
        ("# RRGB 1", "a turn after # is ambiguous"),
        ("Guess #1: RRYB 1", "'rryb' is not made of"),
        ("#1 RRYB 1", "'rryb' is not made of"),
        ("Bob's #1: RRGB 1", "write a turn like"),
        ("RRYB 2", "'rryb' is not made of"),
        ("two words,2", "'two' is not made of"),
        ("YYOO 2", "'yyoo' is not made of"),
        ("red yellow pink pink 2", "'yellow' is not made of"),
        ("RGB\n1/4", "length 3 cannot have matches out of 4"),
        ("RGBB\n11", "length 4 cannot have 11 matches"),
        ("RRG\n4 right", "length 3 cannot have 4 matches"),
        ("Guess 2: R5BG 3 correct", "'r5bg' is not made of"),
        ("Row 2 - R G B B\n3 corect", "the number of matches is missing"),
        ("R G B B -> O right", "the number of matches is missing"),
        ("[R; G; B; B] z # so close", "the number of matches is missing"),
        ("RedBleu 1/2", "'redbleu' is not made of"),
        ("GreeRned 0/2", "'greerned' is not made of"),
        ("try 3 -> 1/1", "a turn has one number"),
        ("Bleu 0/1", "'bleu' is not made of"),
        ("R" * 11 + " 2", "1 to 10 colours, and this has 11"),
    ],
)
@pytest.mark.parametrize("layout", ["# game\n{}\nRRGB 2", "RRGB 2\n{}\nThat is all"])
def test_a_mistyped_turn_is_refused_with_its_line_number_even_first_or_last(line, cause, layout):
    message = refusal(read_mastermind, layout.format(line))
    assert message.startswith("line 2: ")
    assert cause in message


@pytest.mark.parametrize("line", ["2 black", "2 hits", "2 right", "2 right # close"])
def test_a_number_with_its_word_is_the_feedback_on_the_suggestion(line):
    assert read_turn(line, (R, R, G, B)) == Turn([R, R, G, B], 2)


def test_a_number_with_a_word_that_we_do_not_know_is_not_called_missing():
    assert "we do not know 'bulls'" in refusal(partial(read_turn, suggestion=(R, R)), "2 bulls")


BOARDS = pytest.mark.parametrize(
    ("read", "cells", "rows"),
    [
        (read_focdle, ["1-4+7=4", "G..YYG.", "3+3+3=9", ".G..GG."], [ROW, SECOND]),
        (read_mastermind, ["RRR", "2", "GGG", "1"], [Turn([R] * 3, 2), Turn([G] * 3, 1)]),
    ],
    ids=["focdle", "mastermind"],
)


@BOARDS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "layout",
    [
        "{} {}\r\n{} {}\r\n",
        "{} {}\r{} {}",
        '"Guess","Feedback"\n"{}","{}"\n,\n"{}","{}"\n',
        "Bob's big café game, 2026-12-25\n=======\n"
        "guess\tcolours\n\n{}\t{}\n# then\n\n{}\t{}\t# close\n",
        "Game 2\nsep=;\n{};{};;\n{};{};;",
        "Game 25/12/2026 09:30\n{} {}\n----------\n{} {}\n==========",
        "## Today\n```\n| # | Guess | Got |\n|---|:-:|---|\n| 1 | {} | {} |\n| 2 | {} | {} |\n```",
        "guess    got\n-------  -------\n1. {}  {}\n1. {}  {}",
        ",guess,got\n0,{},{}\n1,{},{}",
        "https://example.org/\n{} {}\n{} {}\nhttps://example.org/",
        "{} {}\n{} {}\n\nSent from my phone\nGame 25/12/2026 09:30",
    ],
)
def test_each_form_of_a_file_is_the_clean_board(read, cells, rows, encoding, layout):
    assert read(layout.format(*cells).encode(encoding)) == rows


@BOARDS
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_utf_16_with_no_mark_is_refused_by_name(read, cells, rows, encoding):
    assert "UTF-16 with no byte-order mark" in refusal(read, " ".join(cells).encode(encoding))


@BOARDS
def test_among_the_rows_nothing_is_skipped_and_every_bad_line_is_named(read, cells, rows):
    text = "{0} {1}\nsome words\n{2} {3}\nmore words\n{0} {1}".format(*cells)
    lines = refusal(read, text).splitlines()
    assert [line.partition(":")[0] for line in lines if line[0] == "l"] == ["line 2", "line 4"]


@BOARDS
@pytest.mark.parametrize(
    "title", ["FoCdle Daily 50 - 2/6, try 2", "Week 3 - 12=5 go 2", "Score 2+1"]
)
@pytest.mark.parametrize("layout", ["{4}\n{0} {1}\n{2} {3}", "{0} {1}\n{2} {3}\n{4}"])
def test_a_title_that_may_be_a_turn_is_refused_with_a_cure_that_works(
    read, cells, rows, title, layout
):
    assert "put # before it" in refusal(read, layout.format(*cells, title))
    assert read(layout.format(*cells, f"#{title}")) == rows


def test_a_shared_games_title_is_refused_with_the_cure_and_a_mistyped_row_without():
    assert "#" not in refusal(read_focdle, "1-4+7=4 G..YYG")
    assert "put # before it" in refusal(read_focdle, f"FoCdle Daily 50 - 2/6\n{CLEAN}")


@BOARDS
def test_the_limits_are_100_rows_and_1_mb(read, cells, rows):
    line = "{} {}\n".format(*cells).encode()
    assert read(line * 100) == rows[:1] * 100
    assert refusal(read, line * 101) == "the input has over 100 rows"
    assert refusal(read, b"words\n" * 2001) == "the input has over 2,000 lines"
    assert read(b"#" * 1_000_000) == []
    assert refusal(read, b"#" * 1_000_001) == "the input is over 1 MB"


@pytest.mark.parametrize(
    "write",
    [
        repr,
        json.dumps,
        pprint.pformat,
        lambda all_info: json.dumps({"all_info": all_info}, indent=2),
        lambda all_info: f"all_info = [\n    {all_info[0]},\n    {all_info[1]},\n]",
    ],
)
def test_all_info_is_read_on_one_line_or_many(write):
    assert read_focdle(write([info(CLEAN), info("3+3+3=9 .G..GG.")])) == [ROW, SECOND]


def test_lists_and_written_rows_keep_their_order_and_nothing_beside_them_is_skipped():
    assert read_focdle(f"3+3+3=9 .G..GG.\n{info(CLEAN)}\n{CLEAN}") == [SECOND, ROW, ROW]
    assert refusal(read_focdle, f"\n{pprint.pformat(info(CLEAN))} oops").startswith("line 8: ")


def test_a_score_out_of_the_length_is_a_reply_and_a_date_is_still_a_title():
    assert read_turn("2/4", (R, R, G, B)) == Turn([R, R, G, B], 2)
    assert len(read_mastermind("Friday 3/4\nWed 3/4\nPage 1/2\nGame 1/4\nRRGB 2/4\nAll right")) == 1


def test_a_reply_may_be_one_pasted_row():
    assert boards.read_reply("1111111", repr([info(CLEAN)]), None) == ROW
    reply = repr([info(CLEAN)] * 2)
    assert "one row, and this has 2" in refusal(lambda text: boards.read_reply("", text, 7), reply)


@pytest.mark.parametrize(
    ("line", "clean"),
    [
        ("1) 8-59%4=5 - ....YYG.", "8-59%4=5 ....YYG."),
        ("- 9*69%8=5 - ..Y.Y.G.", "9*69%8=5 ..Y.Y.G."),
        ("* 9*69%8=5 - - - Y - Y - G -", "9*69%8=5 ..Y.Y.G."),
        ("1 + 14 - 7 = 8 - G - - Y Y G -", "1+14-7=8 .G..YYG."),
        ("-9*69%8=5 ---Y-Y-G-", "-9*69%8=5 ...Y.Y.G."),
    ],
)
def test_a_label_and_a_dash_are_not_taken_for_a_symbol_and_a_grey(line, clean):
    assert read_focdle(line) == [to_row(info(clean))]


def test_a_row_that_is_all_gaps_is_not_taken_for_a_title():
    line = "Guess #1: 249 % - % 9 -> Y . . Y . . ."
    assert read_focdle(line) == [to_row(info("249%-%9 Y..Y..."))]


def test_a_last_symbol_is_told_from_a_link_by_the_board_or_not_at_all():
    assert guess_of(read_focdle("1 %  =  %  *  *  =  - GGY....")[0]) == "1%=%**="  # Only this fits.
    line = "1 2  3  4  5  6  7  - Y......"
    assert "ambiguous" in refusal(read_focdle, line)
    assert guess_of(read_focdle(f"{line}\n2 {CLEAN}")[0]) == "234567-"


@pytest.mark.parametrize(
    ("line", "clean"),
    [
        ("+ 0 + 1 + 1 = 12 - G G G G G G G G", "+0+1+1=12 .GGGGGGGG"),
        ("+ 9 % 8 + 8 =  =  G G G G . G .", "9%8+8== GGGG.G."),
        ("-  -  + 1 % 1 = 8 - 0 2 2 2 2 2 2", "-+1%1=8 .GGGGGG"),
    ],
)
def test_a_guess_that_is_spaced_as_a_sum_is_read_if_only_it_fits(line, clean):
    assert read_focdle(line) == [to_row(info(clean))]


def test_a_guess_that_is_spaced_as_a_sum_is_not_shortened_by_guesswork():
    line = "+ 7 * 38 % 4 = 2 - G G G G G G G G"
    assert "may be +7*38%4=2 -GGGGGGGG or 7*38%4=2 GGGGGGGG" in refusal(read_focdle, line)
    assert guess_of(boards.read_board(line, 9)[0][1]) == "+7*38%4=2"


def test_a_line_with_two_readings_is_settled_by_the_board_or_refused():
    line = "1 8 - 5 9 % 4 = 5 - - - - - Y Y G -"
    assert "it may be 18-59%4=5 -----YYG- or 8-59%4=5 ----YYG-" in refusal(read_focdle, line)
    assert guess_of(read_focdle(f"{line}\n00000000 ........")[0]) == "8-59%4=5"
    assert guess_of(boards.read_board(line, 9)[0][1]) == "18-59%4=5"


def test_rows_on_two_lines_keep_their_order_and_a_list_above_a_grid_is_refused():
    assert read_focdle("1-4+7=4\nG..YYG.\n3+3+3=9\n.G..GG.") == [ROW, SECOND]
    assert refusal(read_focdle, "1-4+7=4\n3+3+3=9\nG..YYG.\n.G..GG.").startswith("line 1: ")


@pytest.mark.parametrize(
    "text",
    [
        "* 7 - 2 - 9 = 6 -- G G - G - G -",
        "1 1 + 2 * 3 = 7 - G - - Y Y G -",
        "*  +  +  +  +  =  +  = --G--Y--",
        "guess,colours\n------- -------",
        f"{CLEAN}\n- ------- = ------- |",
    ],
)
def test_a_board_that_may_be_another_is_refused_as_ambiguous(text):
    assert "ambiguous" in refusal(read_focdle, text)


def test_a_first_row_whose_guess_looks_like_a_date_is_no_title():
    assert refusal(read_focdle, "0 11-1-11 -- - Y - - - -").startswith("line 1: ")


def test_g_in_one_row_and_capitals_in_another_need_a_grey_to_tell_them_apart():
    assert "ambiguous" in refusal(read_focdle, "1+2+3=6 ggggggg\n1+3*2=7 GGYGYGG")
    assert len(read_focdle(f"{CLEAN}\n1+2*3=7 ggggggg")) == 2


GUESSES = {"focdle": ["1111111", "1+2+3=6", "9-1%5=8"], "mastermind": ["RRRR", "GGBB", "RBBR"]}
SIZES = {"focdle": ["--difficulty", "7"], "mastermind": ["--length", "4"]}
READERS = {"focdle": read_focdle, "mastermind": read_mastermind}


@pytest.mark.parametrize("game", READERS)
@pytest.mark.parametrize("columns", ["40", "80"])
def test_what_play_shows_on_a_terminal_is_read_back(game, columns):
    first, second, last = GUESSES[game]
    typed = [first, "why", "hint", "12", second, "help", last, "review"]
    _, screens = converse(game, ["play", *SIZES[game], "--seed", "1"], typed, COLUMNS=columns)
    assert "You won in 3" in screens[-2]
    assert "What each turn cost" in screens[-1]
    turns = json.loads(run(game, "review", "--json", stdin="".join(screens)).stdout)["turns"]
    assert [turn["guess"] for turn in turns] == GUESSES[game]


@pytest.mark.parametrize("game", READERS)
def test_what_solve_and_assist_print_is_read_back(game):
    solved = run(game, "solve", "--seed", 1).stdout
    assert f"in {len(rows := READERS[game](solved))} guesses" in solved
    board = "\n".join(solved.splitlines()[:2])
    assert READERS[game](run(game, "assist", stdin=board).stdout) == rows[: 1 + (game != "focdle")]


@pytest.mark.parametrize(("game", "reply"), [("focdle", ".YY...."), ("mastermind", "1")])
def test_a_conversation_with_assist_is_read_back_unless_a_row_was_undone(game, reply):
    second = {"focdle": "0000000 .......", "mastermind": "GGGG 1"}[game]
    _, screens = converse(game, ["assist", *SIZES[game]], [reply, second, "undo", CTRL_D])
    assert len(READERS[game]("".join(screens[:3]))) == 2
    assert "the last copy of the board lacks it" in refusal(READERS[game], "".join(screens))

"""Any text gives a row or a named failure, and a row is never read as another."""

import json
import pprint
import re
from contextlib import suppress
from functools import partial

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from focdle import to_all_info
from focdle.cli.boards.board import read_reply
from focdle.cli.boards.notation import read_guess
from focdle.cli.commands.assist import Focdle
from focdle.shell.terminal import BadInput
from focdle.spec import show
from focdle.spec.clues import guess_of
from mastermind.cli.assist import Mastermind
from mastermind.cli.turns import read_code, read_turn
from property_tests.views import focdle_games, mastermind_games
from property_tests.writing import BREAKS, LABELS, LINKS, NOTATIONS, marks, talking
from spec_tests.helpers import read_focdle, read_mastermind, refusal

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

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SIGNS = [{}, FULL_WIDTH, str.maketrans("-*", "\N{MINUS SIGN}\N{MULTIPLICATION SIGN}")]
gaps = st.sampled_from([" ", "\t", ",", ";", ": ", " , ", '","'])
rows = focdle_games(min_rows=1).map(lambda game: game.history[0])


CAUSES = re.compile(
    r"is not (one of the symbols|a colour|made of)|symbols?[,:]|too long|a row is|need their guess"
    r"|a list (needs|has)|is missing|cannot have|over 100 rows|ambiguous|no white pegs"
    r"|not plain text|extra column|swapped|one row|after the number"
)


def attempt(read, *arguments):
    """Give what was read, or None for a refusal that names its cause."""
    try:
        return read(*arguments)
    except ValueError as error:
        cause = error
    assert type(cause).__name__ == "BadInput"
    assert CAUSES.search(str(cause))
    return None


def check(result, is_well_formed):
    assert result is None or is_well_formed(result)


def is_row(row):
    return 7 <= len(row) <= 15 and set(guess_of(row)) <= set("0123456789+-*%=")


def is_turn(turn):
    return 0 <= turn.matches <= len(turn.guess) <= 10


@given(texts)
def test_any_text_gives_a_row_or_a_named_failure(text):
    check(attempt(read_reply, "1+2*3=7", text, None), is_row)
    check(attempt(read_guess, 7, text), re.compile(r"[-+*%=0-9]{7}").fullmatch)
    check(attempt(read_turn, text), is_turn)
    check(attempt(read_code, text), lambda code: 1 <= len(code) <= 10)


@given(files)
def test_any_file_gives_a_board_or_a_named_failure(data):
    check(attempt(read_focdle, data), lambda board: all(map(is_row, board)))
    check(attempt(read_mastermind, data), lambda board: all(map(is_turn, board)))


@given(rows)
def test_assist_reads_what_show_writes(row):
    assert read_focdle(show(row)) == [row]


# Only these can also be, letter for letter, a rule line or a row with a label and a dash.
DRESSED_TOO = re.compile(r"[-+*=\s:]+| [-+*01] \d( \S)+ -[-GY ]+")


@given(rows, st.sampled_from(NOTATIONS), st.sampled_from(SIGNS), gaps, st.booleans(), st.booleans())
def test_a_row_is_read_however_it_is_written_unless_that_is_ambiguous(
    row, notation, signs, gap, wide_guess, wide_marks
):
    guess, colours = (
        (" " * wide_guess).join(guess_of(row)),
        (" " * wide_marks).join(marks(row, notation)),
    )
    line = f" {guess}{gap}{colours} ".translate(signs)
    if attempt(read_focdle, line) != [row]:
        assert DRESSED_TOO.fullmatch(line)
        assert "ambiguous" in refusal(read_focdle, line)
    assert read_reply(guess_of(row), colours, None) == row


def test_a_row_that_looks_dressed_is_refused_only_if_it_has_two_readings():
    clear = [" + 2 + - 3 * 2 0 * ----Y---- ", " * 3 0 0 1 - + 1 1 -G--Y---G "]
    unclear = [" ---+*-*+- --------- ", " 0 1 - 2 * + 1 + 4 - Y - - - Y - Y - "]
    assert all(map(DRESSED_TOO.fullmatch, clear + unclear))
    read = [show(row) for line in clear for row in read_focdle(line)]
    assert read == ["+2+-3*20* ....Y....", "*3001-+11 .G..Y...G"]
    assert all("ambiguous" in refusal(read_focdle, line) for line in unclear)


@given(mastermind_games(10, min_turns=1), gaps, st.sampled_from(["", " ", "; ", ","]), st.data())
def test_every_way_to_write_a_turn_gives_that_turn(game, gap, between, data):
    turn = game.history[0]
    write = data.draw(
        st.sampled_from([lambda c: c.value, lambda c: c.name, lambda c: c.name.title()])
    )
    line = f"[{between.join(map(write, turn.guess))}]{gap}{turn.matches}"
    for form in (line, line.lower(), line.translate(FULL_WIDTH)):
        assert read_mastermind(form) == [turn]


TRIMMINGS = ["", "", "Game 25/12/2026", "guess,colours", "----------", "|---|---|", "# a note"]


@st.composite
def dressed(draw, cells):
    """Write guesses and their feedback with labels, links, titles and rule lines."""
    label, link = draw(st.sampled_from(LABELS)), draw(st.sampled_from(LINKS))
    first, end = draw(st.integers(0, 1)), draw(st.sampled_from(["", " |", " # so close"]))
    lines = [f"{label.format(n)}{a}{link}{b}{end}" for n, (a, b) in enumerate(cells, first)]
    above, below = draw(st.sampled_from(TRIMMINGS)), draw(st.sampled_from(TRIMMINGS[4:]))
    return draw(st.sampled_from(["\n", "\r\n"])).join([above, *lines, below]), link


@settings(max_examples=5 * settings().max_examples)
@given(focdle_games(min_rows=1, max_rows=3), st.sampled_from(NOTATIONS), st.booleans(), st.data())
def test_a_dressed_board_is_the_clean_one_or_is_refused(game, notation, wide_marks, data):
    board = list(game.history)
    space = data.draw(st.sampled_from([str, partial(re.sub, r"(\D)", r" \1 "), "  ".join]))
    cells = [(space(guess_of(row)), (" " * wide_marks).join(marks(row, notation))) for row in board]
    text, link = data.draw(dressed(cells))
    assume(not re.search(r"(?m)^-{15,}\s*$", text))  # Nothing tells that from a rule line.
    read = attempt(read_focdle, text)
    assert read in (board, None)
    if space is str and not wide_marks and link not in (" -", "-") and "-----" not in str(cells):
        assert read == board


@settings(max_examples=3 * settings().max_examples)
@given(mastermind_games(10, min_turns=1), st.sampled_from(["", " ", ", "]), st.data())
def test_dressed_turns_are_the_clean_ones_or_are_refused(game, between, data):
    spell = data.draw(st.sampled_from([lambda c: c.value, lambda c: c.name.lower()]))
    cells = [(between.join(map(spell, turn.guess)), turn.matches) for turn in game.history]
    text, link = data.draw(dressed(cells))
    assert attempt(read_mastermind, text) == (None if link in (" -", "-") else list(game.history))


def typed(game, suggestion, text):
    """Type each line at `assist`'s prompt, and give the board."""
    conversation = talking(game, suggestion)
    for line in filter(str.strip, text.splitlines()):
        with suppress(BadInput):
            conversation.hear(line)
    return list(conversation.history)


links = st.sampled_from(BREAKS) | st.sampled_from(LINKS)


@st.composite
def written(draw, guess, feedback):
    label, end = draw(st.sampled_from(LABELS)), draw(st.sampled_from(["", " |", " # so close"]))
    above = draw(st.sampled_from(["", "", "My game\n"]))
    return f"{above}{label.format(draw(st.integers(0, 3)))}{guess}{draw(links)}{feedback}{end}"


@settings(max_examples=2 * settings().max_examples)
@given(rows, st.sampled_from(NOTATIONS), st.sampled_from(SIGNS), st.booleans(), st.data())
def test_lines_that_are_one_row_in_a_pipe_are_that_row_when_typed(row, notation, signs, wide, data):
    space = data.draw(st.sampled_from([str, partial(re.sub, r"(\D)", r" \1 "), " ".join]))
    text = data.draw(written(space(guess_of(row)), (" " * wide).join(marks(row, notation))))
    game = Focdle(data.draw(st.sampled_from([None, len(row)])))
    piped = attempt(game.read_board, text := text.translate(signs))
    assume(piped and len(piped[0][1]) == (game.size or len(piped[0][1])))
    assert typed(game, "3" * (game.size or 10), text) == [row for _, row in piped]


@given(st.text("012", min_size=7, max_size=7), st.text("012", min_size=7, max_size=7))
def test_a_guess_that_could_be_feedback_is_read_as_in_a_pipe_too(guess, digits):
    assume(guess != digits)  # That may be one feedback typed twice, so `assist` asks.
    text = f"{guess}\n{digits}"
    assert typed(Focdle(7), "3333333", text) == read_focdle(text) != []


@given(rows, st.booleans(), st.integers(20, 200))
def test_a_row_that_is_printed_on_several_lines_is_that_row_when_typed(row, is_alone, width):
    value = to_all_info((row,))[0] if is_alone else to_all_info((row,))
    folded = re.sub(rf"(.{{{width}}}.*?\),) ", r"\1\n", repr(value))
    for text in (folded, pprint.pformat(value, width=width), json.dumps(value, indent=2)):
        assert typed(Focdle(None), "3" * 10, text) == read_focdle(text) == [row]


@settings(max_examples=3 * settings().max_examples)
@given(mastermind_games(10, min_turns=1), st.sampled_from(["", " ", "; "]), st.data())
def test_lines_that_are_one_turn_in_a_pipe_are_that_turn_when_typed(game, between, data):
    turn = game.history[0]
    spell = data.draw(st.sampled_from([lambda c: c.value, lambda c: c.name.lower()]))
    word = data.draw(st.sampled_from(["", " right", " black", f"/{len(turn.guess)}"]))
    text = data.draw(written(between.join(map(spell, turn.guess)), f"{turn.matches}{word}"))
    size = data.draw(st.sampled_from([None, len(turn.guess)]))
    assume(not re.search(r"-\d", text))  # A dash that touches the number is a minus sign.
    assert typed(Mastermind(size), "R" * (size or 4), text) == read_mastermind(text) == [turn]

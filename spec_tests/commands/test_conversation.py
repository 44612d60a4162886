"""`assist` on a terminal keeps each feedback with its own guess, and says which that is."""

import re

import pytest

from focdle.cli.commands.assist import Focdle
from focdle.shell.conversation import Conversation
from focdle.shell.text import plain
from focdle.spec import show
from mastermind.cli.assist import Mastermind
from property_tests.writing import talking
from spec_tests.helpers import CTRL_D, converse, info, read_focdle, read_mastermind, refusal, run

SIZES = {"focdle": ["--difficulty", "8"], "mastermind": ["--length", "4"]}
# Two guesses, feedback for either, a slip in each half, and what is said of the first slip.
LINES = {
    "focdle": ("9*8-7=65", "9*8-6=66", ".G.G.GYY", ".G.G.GY", "9*8/7=65", "'/' is not one of"),
    "mastermind": ("RGBB", "GGBB", "2", "5", "RGXB", "'rgxb' is not made of"),
}
each_game = pytest.mark.parametrize("game", SIZES)


def talk(game, *lines, columns="200"):
    """Give the guess that each prompt names, and the screens."""
    arguments = ["assist", *SIZES[game]]
    _, screens = converse(game, arguments, [*lines, CTRL_D], NO_COLOR="1", COLUMNS=columns)
    screens = list(map(plain, screens))
    return [re.search(r"Feedback for (\S+)> $", screen)[1] for screen in screens[:-1]], screens


@each_game
def test_a_guess_alone_waits_through_a_slip_and_is_dropped_or_replaced(game):
    own, other, feedback, slip, *_ = LINES[game]
    prompts, screens = talk(game, other, "undo", other, own, slip, feedback, other, "undo", "undo")
    first, second = prompts[0], prompts[6]
    assert prompts == [first, other, first, other, own, own, second, other, second, first]
    assert f"Feedback alone is now for your guess, {own}." in screens[5]
    assert f" 1 {own} {feedback}" in screens[6]
    assert f"Next guess: {second}" in screens[6]


@each_game
def test_the_refusal_of_a_guess_says_what_feedback_alone_would_mean(game):
    own, *_, slip, cause = LINES[game]
    prompts, screens = talk(game, slip, own[:-1])
    assert len(set(prompts)) == 1
    assert cause in screens[1]
    assert f"the secret has length {len(own)}, and this has {len(own) - 1}" in screens[2]
    for screen in screens[1:3]:
        assert f"Feedback alone is now for the suggested guess, {prompts[0]}." in screen


def test_a_line_that_could_be_a_guess_or_feedback_is_asked_about_once():
    prompts, screens = talk("focdle", "00000000", ".......G", "undo", "00000100", "yes", "22222220")
    assert ["could be a guess or feedback" in screen for screen in screens[:7]] == [
        *(False, True, False, False, True, False, False)
    ]
    assert " 1 00000000 .......G" in screens[2]
    assert f" 1 {prompts[0]} .....Y.." in screens[5]
    assert prompts[6] != "22222220"


@each_game
@pytest.mark.parametrize("columns", ["30", "40", "80"])
def test_a_copy_of_the_conversation_is_the_board_with_each_turn_once(game, columns):
    own, other, feedback, slip, bad, _ = LINES[game]
    lines = ["00000000", "........", "undo", "hint", bad, other, f"{own} {slip}", slip, feedback]
    _, screens = talk(game, *lines, columns=columns)
    if game == "focdle":
        assert list(map(show, read_focdle("".join(screens)))) == [f"{own} {feedback}"]
    else:
        assert read_mastermind("".join(screens)) == read_mastermind(f"{own} {feedback}")


@each_game
def test_the_guess_of_a_refused_line_waits_for_its_mended_feedback(game):
    own, _, feedback, slip, *_ = LINES[game]
    prompts, screens = talk(game, f"{own} {slip}", feedback)
    assert prompts[1] == own
    assert "Only the guess was kept: " in screens[1]
    assert f" 1 {own} {feedback}" in screens[2]


@pytest.mark.parametrize(
    ("game", "line", "guess"),
    [
        (Focdle(None), "12+34-6=40 ...Y.Y.Y.", "12+34-6=40"),
        (Focdle(None), "1-4+7=4 GWWYYGW", "1-4+7=4"),
        (Focdle(None), "1-4+7=4 GY", "1-4+7=4"),
        (Focdle(None), "1-4+7=4-G..YYG.", "1-4+7=4"),
        (Focdle(None), "1-4+7=4 - G..YYG", "1-4+7=4"),
        (Focdle(None), "G..YYG 1-4+7=4", "1-4+7=4"),
        (Focdle(7), "1-4+7=4 200112", "1-4+7=4"),
        (Focdle(7), "1111111 GGgGgGg", "1111111"),
        (Focdle(7), "1/4+7=4 G..YYG", None),
        (Focdle(7), "9 - 4 + 7 = 4 + 1", None),
        (Focdle(7), "2 1 1 0 0 1 0 0", None),
        (Focdle(7), "11-4+7=8 G..YYG.", None),
        (Mastermind(None), "RGBB 22", "RGBB"),
        (Mastermind(None), "RGBBG22", "RGBBG"),
        (Mastermind(None), "red green blue two", "RGB"),
        (Mastermind(None), "RGBB 1b 2w", "RGBB"),
        (Mastermind(None), "RGBB 2 in the right place", "RGBB"),
        (Mastermind(None), "red green blu blue 2", None),
        (Mastermind(None), "RGXB 2", None),
        (Mastermind(4), "R G B B R 2", None),
    ],
)
def test_only_a_good_guess_is_kept_from_a_refused_line(game, line, guess):
    conversation = Conversation(game)
    before = conversation.prompt()
    assert refusal(conversation.hear, line)
    assert conversation.prompt() == (f"Feedback for {guess}> " if guess else before)


@pytest.mark.parametrize("again", [".YY..Y..", "01100100", "grey yellow yellow b b y b b"])
@pytest.mark.parametrize("is_a_guess", [True, False])
def test_colours_that_are_spelt_again_are_still_ambiguous_and_each_answer_works(again, is_a_guess):
    conversation = talking(Focdle(8), "9*8-7=65")
    conversation.hear("01100100")
    said = refusal(conversation.hear, again)
    assert (conversation.history, "type yes" in said) == ((), True)
    conversation.hear(said.partition("on one line: ")[2] if is_a_guess else "yes")
    guess = "01100100" if is_a_guess else "9*8-7=65"
    assert list(map(show, conversation.history)) == [f"{guess} .YY..Y.."]


def test_a_yes_that_is_refused_changes_nothing():
    conversation = Conversation(Focdle(7))
    conversation.hear("2222221")
    before = dict(vars(conversation))
    assert "no FoCdle fits row 1" in refusal(conversation.hear, "yes")
    assert vars(conversation) == before


@each_game
def test_a_word_that_is_no_command_is_told_of_help_and_a_mistyped_guess_is_not(game):
    lines = ["hnit", "undo", LINES[game][0][:-1]]
    said = run(game, "play", *SIZES[game], stdin="\n".join(lines)).stderr.splitlines()
    assert ["Type help for the words that work." in line for line in said] == [True, True, False]
    _, screens = talk(game, "hint", "help", "undo")
    assert ["words that work" in screens[n] for n in (1, 3)] == [True, False]
    assert "Type undo" in screens[2]


def test_undo_in_the_middle_of_a_paste_drops_only_the_paste():
    conversation = Conversation(Focdle(7))
    for line in ("1-4+7=4 G..YYG.", f"[{info('1+1*6=7 GG.G.GG')[0]},", "undo"):
        conversation.hear(line)
    assert (len(conversation.history), conversation.prompt()[:8]) == (1, "Feedback")


def test_a_conversation_has_at_most_100_turns():
    conversation = talking(Mastermind(4), "RRRR")
    for _ in range(100):
        conversation.hear("1")
    assert refusal(conversation.hear, "1") == "a board has at most 100 turns"

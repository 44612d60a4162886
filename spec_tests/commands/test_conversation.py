"""`assist` on a terminal keeps each feedback with its own guess, and says which that is."""

import re

import pytest

from focdle.shell.text import plain
from focdle.spec import show
from spec_tests.helpers import CTRL_D, converse, read_focdle, read_mastermind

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
    prompts, screens = talk("focdle", "00000000", "........", "undo", "00000100", "yes", "22222220")
    assert ["could be a guess or feedback" in screen for screen in screens[:7]] == [
        *(False, True, False, False, True, False, False)
    ]
    assert " 1 00000000 ........" in screens[2]
    assert f" 1 {prompts[0]} .....Y.." in screens[5]
    assert prompts[6] != "22222220"


@each_game
@pytest.mark.parametrize("columns", ["30", "40", "80"])
def test_a_copy_of_the_conversation_is_the_board_with_each_turn_once(game, columns):
    own, other, feedback, slip, bad, _ = LINES[game]
    _, screens = talk(game, "00000000", "undo", bad, other, own, slip, feedback, columns=columns)
    if game == "focdle":
        assert list(map(show, read_focdle("".join(screens)))) == [f"{own} {feedback}"]
    else:
        assert read_mastermind("".join(screens)) == read_mastermind(f"{own} {feedback}")

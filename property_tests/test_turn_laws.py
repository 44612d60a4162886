"""No turn of a player's is lost, and none goes to another guess. Each law is for both games."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import assume, given, reject, settings

import mastermind
from focdle.cli.boards.rows import readings
from focdle.cli.commands.assist import Focdle
from focdle.judge.draws import any_secret
from focdle.shell.lines import RULE
from focdle.shell.terminal import BadInput
from focdle.spec import DIFFICULTIES, SYMBOLS, colour_guess, guess_of
from mastermind.cli.assist import Mastermind
from property_tests.views import rngs
from property_tests.writing import BREAKS, LABELS, LINKS, NOTATIONS, marks, talking
from spec_tests.helpers import read_focdle, read_mastermind

SLIPS = "oOlzZxe/\\.,-=#?01579rgbGY "  # A slip adds one of these, or puts it for another character.
NEVER_IN_A_GUESS = "oOlzZe/\\?"
ABOVE = ["", "", "My game", "guess,feedback", "----------", "# a note"]
# A dash that touches the feedback may be a grey or a minus sign, and one that ends a line a symbol.
ON_ONE_LINE = [link for link in LINKS if not link.endswith("-")]
ON_TWO_LINES = [link for link in BREAKS if "-" not in link]


class Written(NamedTuple):
    turn: object
    guess: str
    feedback: str


def focdle_turns(rng):
    length, notation = rng.choice([7, 8, 10, *DIFFICULTIES]), rng.choice(["GY.", *NOTATIONS])
    between, is_a_sum = rng.choice(["", "", " "]), rng.choice([True, False])
    space = rng.choice([str, partial(re.sub, r"(\D)", r" \1 ")]) if is_a_sum else str
    secret, *guesses = (
        any_secret(rng, length) if is_a_sum else "".join(rng.choices(SYMBOLS, k=length))
        for _ in range(4)
    )
    rows = [colour_guess(secret, guess) for guess in guesses]
    return [Written(r, space(guess_of(r)), between.join(marks(r, notation))) for r in rows]


def mastermind_turns(rng):
    length = rng.choice([3, 4, 4, 4, 5, *range(1, 11)])
    letters = [colour.value for colour in mastermind.Colour]
    names = [colour.name.title() for colour in mastermind.Colour]
    notation = rng.choice([letters, letters, "rgb", names, "🟥🟩🟦"])
    spell = dict(zip(mastermind.Colour, notation, strict=True)).get
    form, between = rng.choice([("{}", ""), ("{}", ""), ("{}", " "), ("[{}]", "; ")])
    word = rng.choice(["", "", " right", " correct", " matches", " hits", " black", f"/{length}"])
    secret, *guesses = (rng.choices(list(mastermind.Colour), k=length) for _ in range(4))
    turns = [mastermind.Turn(guess, mastermind.feedback(secret, guess)) for guess in guesses]
    return [
        Written(t, form.format(between.join(map(spell, t.guess))), f"{t.matches}{word}")
        for t in turns
    ]


def with_a_slip(rng, text, strays=SLIPS):
    """Drop a character, add one, change one, or swap two."""
    at, stray = rng.randrange(len(text) + 1), rng.choice(strays)
    head, tail = text[:at], text[at:]
    return head + rng.choice([tail[1:], stray + tail, stray + tail[1:], tail[1::-1] + tail[2:]])


def in_a_layout(rng, written, links):
    label, link = rng.choice(["", rng.choice(LABELS)]), rng.choice(links)
    end = rng.choice(["", "", " |", " # so close"])
    return [
        f"{label.format(n)}{guess}{link}{feedback}{end}"
        for n, (_, guess, feedback) in enumerate(written, start=1)
    ]


each_game = pytest.mark.parametrize(
    ("turns", "read", "ours"),
    [
        (focdle_turns, read_focdle, "Next guess: 1+2*3=7"),
        (mastermind_turns, read_mastermind, "Next guess: RRGB"),
    ],
    ids=["focdle", "mastermind"],
)


@each_game
@given(rng=rngs)
def test_a_board_with_one_slip_is_refused_or_keeps_every_turn(turns, read, ours, rng):
    for _ in range(3):
        lines = in_a_layout(rng, turns(rng), rng.choice([LINKS, BREAKS, ["\n"]]))
        above, below = rng.choice(ABOVE), rng.choice(["", "", "That is all", ours])
        for place, line in enumerate(lines):  # The first turn, a middle one and the last.
            slipped = [*lines[:place], with_a_slip(rng, line), *lines[place + 1 :]]
            text = "\n".join([above, *slipped, below])
            is_a_comment = re.match(r"[\s\[(|>]*#(?!\d)", slipped[place])
            is_our_prompt = below == ours and slipped[place].lstrip().startswith(">")
            if is_a_comment or is_our_prompt:
                continue
            with suppress(BadInput):
                assert len(read(text)) == len(lines), text


@each_game
@given(rng=rngs)
def test_every_label_goes_with_feedback_on_the_next_line(turns, read, ours, rng):
    written = turns(rng)
    # Such colours are also a ruled line, or a whole row.
    assume(not any(RULE.fullmatch(f) or readings(f) for *_, f in written))
    label, link = rng.choice(LABELS), rng.choice(ON_TWO_LINES)
    one, two = (
        "\n".join(f"{label.format(n)}{g}{gap}{f}" for n, (_, g, f) in enumerate(written, start=1))
        for gap in (", ", link)
    )
    try:
        board = read(one)
    except BadInput:
        reject()
    assert read(two) == board, two


def refuses(conversation, line):
    with suppress(BadInput):
        return bool(conversation.hear(line))
    return True


def named(conversation):
    return re.fullmatch("Feedback for (.*)> ", conversation.prompt())[1].split(" or ")


def clashing(*_):
    return [0], "no secret fits"


each_prompt = pytest.mark.parametrize(
    ("turns", "kind", "symbol"),
    [(focdle_turns, Focdle, "3"), (mastermind_turns, Mastermind, "R")],
    ids=["focdle", "mastermind"],
)


def at_a_prompt(rng, turns, kind, symbol):
    """Start a game whose size may be unknown, and in which another guess may be waiting."""
    mine, other, _ = turns(rng)
    size = len(kind(None).guess_of(mine.turn))
    game = kind(rng.choice([None, size]))
    conversation = talking(game, symbol * game.size_for(()))
    if rng.random() < 0.3 and not game.is_feedback(other.guess):
        conversation.hear(other.guess)
    return game, conversation, mine


@each_prompt
@given(rng=rngs)
def test_after_any_refusal_feedback_goes_to_the_guess_that_is_named(turns, kind, symbol, rng):
    game, conversation, mine = at_a_prompt(rng, turns, kind, symbol)
    (line,) = in_a_layout(rng, [mine], LINKS)
    assume(refuses(conversation, with_a_slip(rng, rng.choice([line, *mine[1:]]))))
    assert conversation.history == ()
    guesses = named(conversation)
    conversation.hear("G" * len(guesses[0]) if kind is Focdle else "1")
    assert [game.guess_of(turn) for turn in conversation.history] == guesses[:1]


@each_prompt
@settings(max_examples=2 * settings().max_examples)
@given(rng=rngs)
def test_mended_feedback_goes_to_the_players_own_guess(turns, kind, symbol, rng):
    game, conversation, mine = at_a_prompt(rng, turns, kind, symbol)
    is_a_clash = rng.random() < 0.2
    feedback = mine.feedback if is_a_clash else with_a_slip(rng, mine.feedback, NEVER_IN_A_GUESS)
    (line,) = in_a_layout(rng, [mine._replace(feedback=feedback)], ON_ONE_LINE)
    with patch.object(game, "objection", clashing if is_a_clash else game.objection):
        assume(refuses(conversation, line))
    assert game.guess_of(mine.turn) in named(conversation), line
    conversation.hear(mine.feedback)
    assert conversation.history == (mine.turn,), line

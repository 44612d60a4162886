"""What both commands promise, whatever the subcommand."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from spec_tests.helpers import CTRL_C, CTRL_D, converse, environment, run

both = pytest.mark.parametrize("game", ["focdle", "mastermind"])
BACKGROUND = re.compile(r"\x1b\[[\d;]*48;5;")


@both
def test_version_and_help_with_examples(game):
    assert run(game, "--version").stdout == f"{game} {version('focdle')}\n"
    for command in ([], ["solve"], ["play"], ["assist"], ["bench"]):
        assert (
            f"Examples:\n    {' '.join([game, *command])}" in run(game, *command, "--help").stdout
        )


@both
def test_colour_is_for_terminals_that_want_it(game):
    solve = ["solve", "--seed", "1"]
    assert BACKGROUND.search(converse(game, solve, [])[1][0])
    assert not BACKGROUND.search(converse(game, solve, [], NO_COLOR="1")[1][0])
    assert "\x1b" not in run(game, *solve).stdout


@both
def test_markup_and_escape_sequences_are_shown_as_text(game):
    assert "cannot read [red]\\x1b[2J:" in run(game, "assist", "[red]\x1b[2J").stderr
    for arguments in (["solve", "\x1b[2J"], ["--\x1b[2J"], ["play", "\x1b[2J"]):
        assert "\x1b" not in converse(game, arguments, [], NO_COLOR="1")[1][0]


@both
@pytest.mark.parametrize("command", ["play", "assist"])
@pytest.mark.parametrize(
    ("key", "expected"), [(CTRL_C, 130), (CTRL_D, 0)], ids=["ctrl-c", "ctrl-d"]
)
def test_a_conversation_ends_quietly(game, command, key, expected):
    assert converse(game, [command], [key])[0] == expected


def test_a_long_run_shows_progress_and_ends_quietly_on_ctrl_c():
    status, screens = converse(
        "focdle", ["bench", "--all", "--difficulty", "11"], [CTRL_C], cue="difficulty 11"
    )
    assert status == 130
    assert "%" in "".join(screens)


@both
def test_a_closed_pipe_ends_quietly(game):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", game, "solve"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment())
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")

"""What both commands promise, whatever the subcommand."""

import os
import re
import signal
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version

import pytest
import typer

from spec_tests.helpers import CTRL_C, CTRL_D, converse, environment, interrupt, run, run_apart

both = pytest.mark.parametrize("game", ["focdle", "mastermind"])
SMALL = {"focdle": ["--difficulty", "7"], "mastermind": []}  # No large table to build.
BACKGROUND = re.compile(r"\x1b\[[\d;]*48;5;")


@both
def test_version_and_help_with_examples(game):
    assert run(game, "--version").stdout == f"{game} {version('focdle')}\n"
    for command in ([], ["solve"], ["play"], ["assist"], ["review"], ["bench"]):
        assert (
            f"Examples:\n    {' '.join([game, *command])}" in run(game, *command, "--help").stdout
        )


@both
def test_help_loads_no_numpy(game, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('numpy was loaded')")
    assert run_apart(game, "--help", PYTHONPATH=str(tmp_path)).returncode == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("focdle solve --seed x", "'x' is not a whole number\n"),
        ("focdle bench --difficulty 7 --difficulty 16", "'16' is not a whole number from 7 to 15"),
        ("focdle mark . --time-limit soon", "'soon' is not a number of seconds above 0"),
        ("mastermind solve --length 4.5", "'4.5' is not a whole number from 1 to 10"),
    ],
)
def test_a_bad_number_is_refused_in_plain_words(command, message):
    done = run(*command.split())
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_whole_number_may_be_written_with_a_point():
    whole, pointed = (run("mastermind", "solve", "--seed", seed).stdout for seed in ("1", "1.0"))
    assert whole == pointed != ""


@both
def test_colour_is_for_terminals_that_want_it(game):
    solve = ["solve", "--seed", "1", *SMALL[game]]
    assert BACKGROUND.search(converse(game, solve, [])[1][0])
    assert not BACKGROUND.search(converse(game, solve, [], NO_COLOR="1")[1][0])
    assert "\x1b" not in run_apart(game, *solve).stdout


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
    status, screens = converse(game, [command, *SMALL[game]], [key], NO_COLOR="1")
    assert (status, screens[-1][-1:]) == (expected, "\n")


def test_a_long_run_shows_progress_and_ends_quietly_on_ctrl_c():
    status, screens = converse(
        "focdle", ["bench", "--all", "--difficulty", "10"], [CTRL_C], cue="difficulty 10"
    )
    assert status == 130
    assert "%" in "".join(screens)


@both
def test_a_closed_pipe_ends_quietly(game):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", game, "solve", *SMALL[game]]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment())
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("command", ["solve", "--help", "assist --all --length 8"])
def test_a_closed_pipe_ends_quietly_when_it_is_reported_as_on_windows(command):
    program = (
        "import errno, io, sys\nfrom mastermind.cli import main\nclass Closed(io.FileIO):\n"
        "    def write(self, data): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed(1, 'w')))\nmain()"
    )
    arguments = [sys.executable, "-c", program, *command.split()]
    done = subprocess.run(arguments, input=b"", capture_output=True)
    assert (done.returncode, b"rror" in done.stderr, b"Errno" in done.stderr) == (1, False, False)


@both
def test_a_width_of_0_is_no_width(game):
    narrow = run_apart(game, "solve", "--seed", 1, *SMALL[game], COLUMNS="0")
    assert narrow.stdout == run(game, "solve", "--seed", 1, *SMALL[game]).stdout != ""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_worker_outlives_a_long_run(name, status):
    command = ["focdle", "bench", "--all", "--difficulty", 10]
    assert interrupt(command, None, getattr(signal, name)) == status


@both
def test_importing_a_game_changes_nothing_whatever_the_program_is_called(game, tmp_path):
    (tmp_path / game).write_text(
        "import signal, sys\nstate = lambda: (list(sys.path), signal.getsignal(signal.SIGINT))\n"
        f"before = state()\nimport {game}, {game}.cli\nprint(before == state())"
    )
    (tmp_path / "other.py").write_text((tmp_path / game).read_text())
    for arguments in ([game], ["-m", "other"]):
        assert (
            subprocess.check_output([sys.executable, *arguments], cwd=tmp_path).strip() == b"True"
        )


@both
def test_a_students_random_py_does_not_break_a_command(game, tmp_path):
    (tmp_path / "random.py").write_text("1 / 0")
    assert run_apart(game, "solve", *SMALL[game], cwd=tmp_path).returncode == 0


@both
def test_a_star_in_an_argument_is_never_expanded(game, monkeypatch):
    cli, options = import_module(f"{game}.cli"), {}
    monkeypatch.setattr(typer.Typer, "__call__", lambda _, **given: options.update(given))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    cli.main()
    assert options["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("command", "figures"),
    [
        ("focdle solve 99*99*99=970299", r"\n 1 \S{15} [GY.]{15}\r\n +[\d,]+ left\r"),
        ("focdle bench --all --difficulty 7", r"4,518 games, mean 2\.9\d{3}\r"),
        ("mastermind bench --length 3", r"best +95 +3\.5185 +5\r"),
    ],
)
def test_boards_and_tables_fit_in_40_columns(command, figures):
    game, *arguments = command.split()
    screen = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", converse(game, arguments, [], COLUMNS="40")[1][0])
    assert re.search(figures, screen)
    assert max(map(len, screen.splitlines())) <= 40

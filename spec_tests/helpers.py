"""What several test modules share."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COLOURS = {"G": "green", "Y": "yellow", ".": "grey"}
_TERMINAL_SETTINGS = {"NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "PYTHONIOENCODING"}


def info(line):
    """Turn `1-4+7=4 G..YYG.` into the lecture's list, without the code under test."""
    guess, marks = line.split()
    return [(i, s, COLOURS[mark]) for i, (s, mark) in enumerate(zip(guess, marks, strict=True))]


@contextmanager
def refuses(error, message):
    """Expect an error with exactly this message."""
    with pytest.raises(error) as caught:
        yield
    assert str(caught.value) == message


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if k not in _TERMINAL_SETTINGS}
    return inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | extra


def run(game, *arguments, stdin="", cwd=None, **variables):
    """Run a command in a new process. None may ever show a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", game, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(**variables),
        timeout=200,
        check=False,
    )
    assert "Traceback" not in done.stderr
    return done

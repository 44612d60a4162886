"""What several test modules share."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COLOURS = {"G": "green", "Y": "yellow", ".": "grey"}
CTRL_C, CTRL_D = "\x03", "\x04"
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


def converse(game, arguments, lines, cue="> ", **variables):
    """Type a line at each cue on a real terminal. Return the exit status, and what came between."""
    pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    ours, theirs = pty.openpty()
    child = subprocess.Popen(
        [sys.executable, "-m", game, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment(COLUMNS="80", **variables),
        start_new_session=True,
    )
    os.close(theirs)
    try:
        screens = []
        for line in lines:
            screens.append(_read_until(ours, cue.encode()))
            if line == CTRL_C:  # As a terminal does it: to the whole group.
                time.sleep(0.2)  # Readline misses a signal that comes just before it waits.
                os.killpg(child.pid, signal.SIGINT)
            else:
                os.write(ours, (line if line == CTRL_D else line + "\n").encode())
        screens.append(_read_until(ours, None))
        assert "Traceback" not in "".join(screens)
        return child.wait(60), screens
    finally:
        child.kill()
        os.close(ours)


def _read_until(terminal, cue):
    seen = b""
    with suppress(OSError):  # How Linux says that the other end has closed.
        while not (cue and cue in seen) and select.select([terminal], [], [], 60)[0]:
            if not (chunk := os.read(terminal, 4096)):
                break
            seen += chunk
    return seen.decode(errors="replace")

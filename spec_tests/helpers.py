"""What several test modules share."""

import io
import os
import pickle
import select
import signal
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from unittest.mock import patch
from warnings import catch_warnings
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest

import focdle.cli.boards.board
import focdle.shell.text
import mastermind.cli.boards
from focdle.judge.cases import colouring_cases, restriction_cases
from focdle.workers import cores, in_parallel

ROOT = Path(__file__).parents[1]
COLOURS = {"G": "green", "Y": "yellow", ".": "grey"}
CTRL_C, CTRL_D = "\x03", "\x04"
_TERMINAL_SETTINGS = {"NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "PYTHONIOENCODING"}
# A shell starts a background job with Ctrl-C ignored, and our commands would inherit that.
_AS_FROM_A_TERMINAL = {
    "start_new_session": True,
    "preexec_fn": partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
}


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


def read_focdle(data):
    text = focdle.shell.text.decode(data if isinstance(data, bytes) else data.encode())
    return [row for _, row in focdle.cli.boards.board.read_board(text)]


def read_mastermind(data):
    text = focdle.shell.text.decode(data if isinstance(data, bytes) else data.encode())
    return [turn for _, turn in mastermind.cli.boards.read_board(text)]


def refusal(read, data):
    with pytest.raises(ValueError, match=r"\w") as caught:
        read(data)
    assert type(caught.value).__name__ == "BadInput"
    return str(caught.value)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def snapshot(folder):
    """Give the contents of everything below a folder."""
    paths = folder.rglob("*")
    return {str(p.relative_to(folder)): p.read_bytes() if p.is_file() else None for p in paths}


def wait_for(condition):
    for _ in range(1500):
        if condition():
            return True
        time.sleep(0.02)
    return False


def is_gone(pid):
    """Tell whether a process ends, given a while to do so."""

    def has_ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_for(has_ended)


def _has_a_busy_child(process):
    return any(child.cpu_times().user > 0.15 for child in process.children())


def interrupt(arguments, is_under_way, how):
    """Signal a command in mid-run, see that it leaves no process behind, and give its status."""
    command = [sys.executable, "-m", *map(str, arguments)]
    with psutil.Popen(command, stderr=subprocess.PIPE, **_AS_FROM_A_TERMINAL) as process:
        try:
            assert wait_for(is_under_way or partial(_has_a_busy_child, process))
            family = [member.pid for member in process.children(recursive=True)]
            # A terminal sends Ctrl-C to the whole group.
            (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
            assert family
            assert all(map(is_gone, family))
            assert b"Traceback" not in process.communicate(timeout=60)[1]
            return process.returncode
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if k not in _TERMINAL_SETTINGS}
    return (
        inherited
        | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        | extra
    )


@contextmanager
def _in_turn(function, jobs):
    """Stand in for the pool, whose every worker would load the judge and make its cases anew."""

    def attempt(job):
        try:
            return pickle.loads(pickle.dumps(function(job)))
        except Exception as error:
            return error

    yield enumerate(map(attempt, jobs))


def run(game, *arguments, stdin="", cwd=None, workers=False):
    """Run a command in this process, which spares it the time to start. An exception fails."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n", write_through=True)
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    handler = signal.getsignal(signal.SIGTERM)
    with (
        patch.multiple(sys, argv=[game, *map(str, arguments)], **streams),
        patch.dict(os.environ, environment(), clear=True),
        patch("focdle.marking.run.in_parallel", in_parallel if workers else _in_turn),
        patch("focdle.judge.check_files.cores", cores if workers else lambda: 1),
        chdir(cwd or "."),
        pytest.raises(SystemExit) as ending,
    ):
        import_module(f"{game}.cli").main()
    signal.signal(signal.SIGTERM, handler)
    printed = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    return subprocess.CompletedProcess(arguments, ending.value.code or 0, *printed)


def run_apart(game, *arguments, stdin="", cwd=None, **variables):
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
        env=environment(**{"COLUMNS": "80"} | variables),
        **_AS_FROM_A_TERMINAL,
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


def zipped(files, method=ZIP_DEFLATED):
    """Zip a mapping or, so that names may repeat, a list of pairs."""
    with ZipFile(data := io.BytesIO(), "w", method) as archive, catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def few_cases(request, monkeypatch):
    """Try Tasks 2 and 3 on one case in 20, where a test is of how a file is found or run."""
    if not request.node.get_closest_marker("exhaustive"):
        for cases in (colouring_cases, restriction_cases):
            fewer = f"focdle.judge.check_function.{cases.__name__}"
            monkeypatch.setattr(fewer, lambda seed, cases=cases: cases(seed)[::20])


@pytest.hookimpl(wrapper=True)  # Before xdist reads its options.
def pytest_cmdline_main(config):
    """Use every core, if xdist is there and `-n` was not given.

    Whole files are handed out in order: each core starts on the rules, and few tables are rebuilt.
    """
    option = config.option
    if config.pluginmanager.hasplugin("xdist") and not hasattr(config, "workerinput"):
        # By now pytest-cov has made ready for the number of processes that it was told.
        if option.numprocesses is None and not getattr(option, "cov_source", None):
            option.numprocesses = "auto"
        if option.numprocesses and option.dist == "no":
            option.dist = "loadfile"
        option.loadscopereorder = False
    return (yield)

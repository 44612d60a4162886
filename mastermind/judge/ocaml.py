"""Run the harness under the real OCaml, with a time limit, and leave no process behind."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

import psutil

STEP_SECONDS: Final = 3  # Of processor time, for one phrase or for all the calls of one function.
_SLOWEST_MACHINE: Final = 10  # A step that only waits is stopped after this many times as long.
_TICK: Final = 0.1
_HARNESS: Final = Path(__file__).with_name("harness.ml")
# It waits until a pipe from us closes, as it does even if we are killed, then kills OCaml's group.
_LIFELINE: Final = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$1"', "sh"]

Event = tuple[str, str]  # Its kind, and its text.


class NoOCaml(ValueError):
    """The `ocaml` command is not installed, or cannot run the harness."""


def run_harness(folder: Path, *arguments: str) -> tuple[list[Event], bool]:
    """Give what the harness logged, and whether it had to be stopped."""
    if (ocaml := shutil.which("ocaml")) is None:
        raise NoOCaml(
            "check needs OCaml. Install it with `sudo apt install ocaml` on Debian or Ubuntu, "
            "or `brew install ocaml` on macOS, or see https://ocaml.org/install"
        )
    (log := folder / "log").unlink(missing_ok=True)
    nowhere = subprocess.DEVNULL
    with ExitStack() as stack:
        process = subprocess.Popen(
            [ocaml, "-w", "-a", "-color", "never", str(_HARNESS), *arguments],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            cwd=folder,
            env=os.environ | {"OCAMLRUNPARAM": "l=1M"},  # So that an endless recursion ends soon.
            start_new_session=True,
        )
        stack.enter_context(process)
        if sys.platform != "win32":
            command = [*_LIFELINE, str(process.pid)]
            pipe = subprocess.PIPE
            stack.enter_context(
                subprocess.Popen(command, stdin=pipe, stderr=nowhere, start_new_session=True)
            )
        stack.callback(_kill_family, process)
        hung = _hangs(process, log)
    if not log.exists():
        raise NoOCaml("OCaml cannot run the check. It needs 4.13 or later, with its compiler-libs")
    lines = log.read_bytes().decode(errors="replace").split("\n")[:-1]
    return [(kind, text) for kind, _, text in (line.partition(" ") for line in lines)], hung


def _hangs(process: subprocess.Popen[bytes], log: Path) -> bool:
    """Wait for the harness to end, unless one of its steps goes over the limit."""
    steps, waited, used = 0, 0.0, 0.0
    while waited <= _SLOWEST_MACHINE * STEP_SECONDS:
        waited += _TICK  # And not by the clock, which runs on while we are stopped or asleep.
        with suppress(subprocess.TimeoutExpired):
            process.wait(_TICK)
            return False
        with suppress(psutil.Error, FileNotFoundError):
            so_far = sum(psutil.Process(process.pid).cpu_times()[:2])
            if (begun := log.read_bytes().count(b"\nstep ")) > steps:
                steps, waited, used = begun, 0.0, so_far
            if so_far - used > STEP_SECONDS:
                return True
    return True


def _kill_family(process: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error):
        for member in psutil.Process(process.pid).children(True) if process.poll() is None else []:
            member.kill()
    process.kill()

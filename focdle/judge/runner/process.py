"""The parent's end of a child process: start it, exchange messages with it, time it and kill it."""

import json
import os
import site
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import Final

import psutil

from focdle.judge.runner import surroundings, wire
from focdle.judge.runner.child import OUR_FAULT
from focdle.judge.runner.lifeline import lifeline
from focdle.judge.runner.workspace import Source, Workspace

# -P keeps the user's folder from shadowing our imports until the child is ready for it. The child
# takes `focdle` from where we have it, whatever other copy is installed. Imports make no garbage.
_START: Final = f"""
import gc, sys
gc.disable()
preloaded, home = set(sys.modules), {str(Path(__file__).parents[3])!r}
from importlib import machinery, util
ours = machinery.PathFinder.find_spec("focdle", [home])
if machinery.PathFinder.find_spec("focdle") != ours:
    sys.path.insert(0, home)
sys.modules["focdle"] = util.module_from_spec(ours)  # It is slow to run, and few programs need it.
from focdle.judge.runner.surroundings import install
surroundings = install()
from focdle.judge.runner.child import main
del sys.modules["focdle"]
gc.enable()
main(preloaded, surroundings)
"""
# Elsewhere psutil calls a sleeping process "running", so all the time that passes has to count.
_SLEEP_SHOWS: Final = sys.platform == "linux"
_START_SECONDS: Final = 60
_LATE: Final = 0.02  # Seconds by which a wait may overrun, by the grain of the system's timer.
_SLOWEST_MACHINE: Final = 30  # Time waiting for a core counts this many times less, but it counts.


class Child:
    def __init__(self, source: Source, hash_seed: int) -> None:
        self.waited = 0.0  # The child's own seconds during the last `receive`.
        self._messages: SimpleQueue[object] = SimpleQueue()
        with ExitStack() as stack:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            root = Path(folder).resolve()
            self.workspace = Workspace(root, source)
            self.workspace.fill()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-B", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self.workspace.file.parent,
                env=_environment(self.workspace, hash_seed),
                start_new_session=True,  # No terminal to read from, and one group to kill.
            )
            stack.callback(self._reap)
            stack.enter_context(lifeline(self._process.pid, root))
            stack.callback(self._kill_family)
            with suppress(RuntimeError):  # Then nothing is heard, which is reported next.
                Thread(target=self._listen, daemon=True).start()
            if self.receive(_START_SECONDS) != ("ready",):
                raise ChildProcessError("cannot start Python, perhaps for lack of memory")
            self.kill = stack.pop_all().close

    def send(self, *message: object) -> None:
        """Send a message. If the child is gone, the next `receive` says so."""
        assert self._process.stdin
        with suppress(OSError):
            wire.write(self._process.stdin, *message)

    def receive(self, seconds: float) -> object:
        """Wait for a message. It is `("silent",)` if none comes, and `("ended",)` if none will.

        On Linux the child's time runs while it computes or sleeps, but not while it waits for a
        core. So a busy machine does not make it late. Nor, on any system, does a pause of ours.
        """
        self.waited, tick, start, used = 0.0, 0.002, perf_counter(), None
        family: list[psutil.Process] = []
        while self.waited < seconds:
            with suppress(Empty):
                return self._messages.get(timeout=tick)
            family = family or self._family(recursive=False)
            now, (so_far, is_asleep) = perf_counter(), _activity(family)
            if is_asleep and tick > 0.01:  # A descendant may be at work, but the search is slow.
                so_far, is_asleep = _activity(family := self._family(recursive=True))
            passed = min(now - start, tick + _LATE)  # Beyond that, we were stopped or asleep.
            computed = 0 if used is None else so_far - used
            at_work = min(passed, max(computed, passed / _SLOWEST_MACHINE))
            self.waited += at_work if _SLEEP_SHOWS and not is_asleep else passed
            start, used, tick = now, so_far, min(2 * tick, 0.1)
            if self._process.poll() is not None:  # A process that it started may hold the pipe.
                with suppress(Empty):
                    return self._messages.get(timeout=1)
                return ("ended",)
        return ("silent",)

    def has_ended_itself(self) -> bool:
        """Tell why the child is no longer heard: it may instead be that we lost touch."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(5) != OUR_FAULT
        return False

    def _family(self, *, recursive: bool) -> list[psutil.Process]:
        with suppress(psutil.Error):
            child = psutil.Process(self._process.pid)
            return [child, *child.children(recursive=True)] if recursive else [child]
        return []

    def _kill_family(self) -> None:
        """Kill the child's descendants by name too, as one may have left the child's group."""
        family = self._family(recursive=True) if self._process.returncode is None else []
        for member in family:
            with suppress(psutil.Error):
                member.kill()

    def _reap(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies, suppress(Exception):
            while True:
                self._messages.put(wire.read(replies))
        self._messages.put(("ended",))


def _environment(workspace: Workspace, hash_seed: int) -> dict[str, str]:
    """Give the child a home and a temporary folder that no other program shares."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return {
        **ours,
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(workspace.home)),
        **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(workspace.temporary)),
        surroundings.SETTINGS: json.dumps(workspace.surroundings()),
        "PYTHONUSERBASE": site.getuserbase(),  # Packages may be installed in the real home.
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONSAFEPATH": "",
        "PYTHONDONTWRITEBYTECODE": "1",
        "OPENBLAS_NUM_THREADS": "1",  # More would not keep within the memory limit.
    }


def _activity(family: list[psutil.Process]) -> tuple[float, bool]:
    """Give some processes' total processor time, and whether none of them wants a core."""
    seconds, is_asleep = 0.0, True
    for member in family:
        with suppress(psutil.Error), member.oneshot():
            seconds += sum(member.cpu_times()[:4])
            is_asleep &= member.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
    return seconds, is_asleep

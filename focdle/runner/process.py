"""The parent's end of a child process: start it, exchange messages with it, and kill it."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Final

# -P keeps the current folder from shadowing our imports, and -B leaves no caches among the user's
# files. One thread and one hash seed make runs repeatable and keep within the memory limit.
_ROOT: Final = str(Path(__file__).parents[2])
_START: Final = f"import sys; sys.path.append({_ROOT!r}); import focdle.runner.child as c; c.main()"
_COMMAND: Final = (sys.executable, "-P", "-B", "-c", _START)
_ENVIRONMENT: Final = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # No terminal to read from, and one group to kill.
        )
        self._messages: SimpleQueue[object] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def send(self, *message: object) -> None:
        """Send a message. If the child is gone, the next `receive` says so."""
        assert self._process.stdin
        with suppress(OSError):
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def receive(self, seconds: float) -> object:
        """Wait for a message. It is `("silent",)` if none comes, and `("ended",)` if none will."""
        try:
            return self._messages.get(timeout=seconds)
        except Empty:
            return ("silent",)

    def kill(self) -> None:
        """End the child, and whatever it started."""
        assert self._process.stdin
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies, suppress(Exception):
            while True:
                self._messages.put(pickle.load(replies))
        self._messages.put(("ended",))

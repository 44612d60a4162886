"""Someone's function, called in our own process, as `assert_agrees` does."""

import ctypes
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from time import process_time

from focdle.judge.runner.calls import Call, Outcome, Sink, parameters_of, perform


@contextmanager
def generators_restored() -> Iterator[None]:
    """Undo the seeding of each call, so that the caller's own draws go on as they would have."""
    state = random.getstate()
    numpy_state = import_module("numpy.random").get_state() if "numpy" in sys.modules else None
    try:
        yield
    finally:
        random.setstate(state)
        if numpy_state is not None:
            import_module("numpy.random").set_state(numpy_state)
        elif "numpy" in sys.modules:
            import_module("numpy.random").seed()


class _Hung(KeyboardInterrupt):
    """Raised inside a function that has used up its time. `except Exception` lets it pass."""


class InThisProcess:
    """Calls a function, while a second thread watches for an endless loop."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self.parameters = parameters_of(function)
        self._name, self._function, self._sink = name, function, Sink()
        self._deadline = float("inf")  # In processor time, so a debugger may pause at will.
        self._done = threading.Event()

    def __enter__(self) -> "InThisProcess":
        self._watcher = threading.Thread(target=self._watch, args=[threading.get_ident()])
        self._watcher.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._watcher.join()

    def run(self, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        try:
            self._deadline = process_time() + seconds
            with redirect_stdout(self._sink.text()), redirect_stderr(self._sink.text()):
                outcome = perform(self._name, self._function, calls[0], self._sink)
            self._deadline = float("inf")
        except _Hung:
            self._deadline = float("inf")
            outcome = Outcome("hung", f"hung: no answer in {seconds:g} s")
        return [outcome]

    def _watch(self, thread: int) -> None:
        while not self._done.wait(0.1):
            if process_time() > self._deadline:
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(thread), ctypes.py_object(_Hung))

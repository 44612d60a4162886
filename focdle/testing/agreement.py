"""`assert_agrees`: the laws, on functions in the caller's own process."""

import ctypes
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from time import process_time

from focdle.calls import Call, Outcome, Sink, parameters_of, perform
from focdle.plain import Info
from focdle.spec.guards import as_int
from focdle.testing.findings import find_faults
from focdle.testing.laws import TASKS


def assert_agrees(
    *,
    create_secret: Callable[[int], object] | None = None,
    set_colors: Callable[[str, str], object] | None = None,
    passes_restrictions: Callable[[str, list[Info]], object] | None = None,
    create_guess: Callable[[list[Info], int], object] | None = None,
    create_better_guess: Callable[[list[Info], int], object] | None = None,
    seed: int = 0,
) -> None:
    """Raise `AssertionError` unless each function that is named keeps the lecture's rules.

    >>> from focdle import set_colors
    >>> assert_agrees(set_colors=set_colors)
    """
    __tracebackhide__ = True  # So that pytest points at the caller's test.
    given = (create_secret, set_colors, passes_restrictions, create_guess, create_better_guess)
    functions = {name: f for name, f in zip(TASKS, given, strict=True) if f is not None}
    if not functions:
        raise TypeError(f"name at least one function to check: {', '.join(TASKS)}")
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {function!r}")
    lines = []
    with _generators_restored():
        for name, function in functions.items():
            with _InThisProcess(function) as implementation:
                findings = find_faults(as_int("seed", seed), name, implementation)
            for fault in findings.faults:
                lines += [f"{name} breaks a rule:"]
                lines += [f"  {label:<9} {text}" for label, text in fault.evidence()]
    if lines:
        raise AssertionError("\n".join(lines))


@contextmanager
def _generators_restored() -> Iterator[None]:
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


class _InThisProcess:
    """Calls a function, while a second thread watches for an endless loop."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.parameters = parameters_of(function)
        self._function, self._sink = function, Sink()
        self._deadline = float("inf")  # In processor time, so a debugger may pause at will.
        self._done = threading.Event()

    def __enter__(self) -> "_InThisProcess":
        self._watcher = threading.Thread(target=self._watch, args=[threading.get_ident()])
        self._watcher.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._watcher.join()

    def run(self, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        try:
            self._deadline = process_time() + seconds
            outcome = perform(self._function, calls[0], self._sink)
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

"""Notice when someone's function calls ours for the same task, however it came by it."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Final

_SOLVER: Final = (
    "tasks.create_better_guess",
    "tasks.candidates",
    "solver.player.best_guess",
    "solver.player.hard_guess",
    "solver.candidates.fitting_secrets",
)
_OURS: Final = {
    "create_secret": ("spec.draw_secret", "spec.all_secrets", "tasks.candidates"),
    "set_colors": ("spec.clues.colours",),
    "passes_restrictions": ("spec.complies", "spec.fits"),
    "create_guess": ("spec.draw_guess", *_SOLVER),
    "create_better_guess": _SOLVER,
}


@contextmanager
def watching(name: str) -> Iterator[set[str]]:
    """Collect the names of those of our functions for this task that are called meanwhile.

    Their file may hold ours under any name, and a profiler would slow it down. So it is the code
    inside each of our functions that is swapped, for code that takes note and then calls a copy.
    """
    called: set[str] = set()
    saved = {}
    for path in _OURS.get(name, ()):
        module, _, attribute = f"focdle.{path}".rpartition(".")
        if module in sys.modules:  # The solver may not be loaded, and then it is not called.
            ours = inspect.unwrap(getattr(sys.modules[module], attribute))
            saved[ours] = ours.__code__, ours.__kwdefaults__
            real = FunctionType(ours.__code__, ours.__globals__, attribute, ours.__defaults__)
            real.__kwdefaults__ = ours.__kwdefaults__
            ours.__code__, ours.__kwdefaults__ = _spy.__code__, {"_real": real, "_called": called}
    try:
        yield called
    finally:
        for ours, original in saved.items():
            ours.__code__, ours.__kwdefaults__ = original


def _spy(
    *given: object, _real: Callable[..., object], _called: set[str], **named: object
) -> object:
    _called.add(_real.__name__)
    return _real(*given, **named)

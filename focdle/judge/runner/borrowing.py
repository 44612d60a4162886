"""Notice when someone's function calls ours for the same task, however it came by it."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from types import FunctionType


@cache
def _ours_for(name: str, has_solver: bool) -> list[Callable[..., object]]:
    from focdle import spec, tasks
    from focdle.spec.clues import colours

    solver: list[Callable[..., object]] = [tasks.candidates, tasks.partition]
    if has_solver:
        from focdle.solver import candidates, groups, player

        solver += [player.best_guess, player.hard_guess, candidates.fitting_secrets, groups.group]
    besides: dict[str, list[Callable[..., object]]] = {
        "create_secret": [spec.draw_secret, spec.all_secrets, tasks.candidates],
        "set_colors": [spec.colour_guess, colours],
        "passes_restrictions": [spec.complies, spec.fits],
        "create_guess": [spec.draw_guess, tasks.create_better_guess, *solver],
        "create_better_guess": solver,
    }
    return [getattr(tasks, name), *besides[name]] if name in besides else []


@dataclass
class _Log:
    names: set[str] = field(default_factory=set)
    depth: int = 0  # What our functions call in their turn is not the student's doing.


@contextmanager
def watching(name: str) -> Iterator[set[str]]:
    """Collect the names of those of our functions for this task that are called meanwhile.

    Their file may hold ours under any name, and a profiler would slow it down. So it is the code
    inside each of our functions that is swapped, for code that takes note and then calls a copy.
    """
    log, saved = _Log(), {}
    # They are slow to load, and those that nobody has loaded are not called.
    loaded = _ours_for(name, "focdle.solver" in sys.modules) if "focdle" in sys.modules else []
    for ours in map(inspect.unwrap, loaded):
        saved[ours] = ours.__code__, ours.__kwdefaults__
        real = FunctionType(ours.__code__, ours.__globals__, ours.__name__, ours.__defaults__)
        real.__kwdefaults__ = ours.__kwdefaults__
        ours.__code__, ours.__kwdefaults__ = _spy.__code__, {"_real": real, "_log": log}
    try:
        yield log.names
    finally:
        for ours, original in saved.items():
            ours.__code__, ours.__kwdefaults__ = original


def _spy(*given: object, _real: Callable[..., object], _log: _Log, **named: object) -> object:
    if not _log.depth:
        _log.names.add(f"{_real.__module__.removesuffix('.tasks')}.{_real.__name__}")
    _log.depth += 1
    try:
        return _real(*given, **named)
    finally:
        _log.depth -= 1

"""In the child: the user's code and ours take turns, and each finds Python as it left it.

Their code gets their `random.py`, though we have loaded Python's. Ours never gets it, and never
sees their `random.seed = 42`. Only a module's first import comes by us, so the others are as quick
as ever. In any other process or thread, a turn is a plain call.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from sys import getrecursionlimit, modules, setrecursionlimit, stdlib_module_names
from threading import get_ident
from types import ModuleType
from typing import Final, NoReturn, TypeVar

_T = TypeVar("_T")
# Plain Python raises these too, on opening or importing a file.
AS_IN_PYTHON: Final = (OSError, SyntaxError, ImportError, MemoryError, RecursionError)


class _Turns:
    """Much of this runs in their turn, so it looks up no built-in and nothing in a module."""

    _thread, _is_ours, has_begun = 0, True, False

    def begin(self, preloaded: set[str], own_up: Callable[[Exception], NoReturn]) -> None:
        """Python had `preloaded` before it imported ours."""
        self._thread, self._path, self._own_up = get_ident(), sys.path[:], own_up
        self._limit, self.has_begun = getrecursionlimit(), True  # That is their limit.
        specs = (modules[name].__spec__ for name in modules.keys() - preloaded if "." not in name)
        self._private = {spec.name for spec in specs if spec and spec.has_location}  # Ours alone.
        self._taken = set[str]()  # The user has a module of this name, as we may.
        self._waiting = dict[str, ModuleType]()  # The other side's modules.
        self._came, self._has_imported = list[str](), True  # In this turn.
        # A shared module's names, as this side has them and as the other does.
        self._names: list[tuple[dict[str, object], dict[str, object]]] = []
        for name in modules.keys() - self._private:
            self._part(name)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def take(self, is_ours: bool, function: Callable[..., _T], *arguments: object) -> _T:
        if is_ours == self._is_ours or get_ident() != self._thread:
            return function(*arguments)
        self._guard(self._swap)
        try:
            return function(*arguments)
        finally:
            self._guard(self._swap)

    def step_in(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Run our code in the middle of theirs."""
        return self.take(True, lambda: self._guard(function, *arguments))

    def _guard(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Keep a fault of ours from passing for theirs."""
        try:
            return function(*arguments)
        except AS_IN_PYTHON:
            raise
        except Exception as error:
            self._own_up(error)

    def _swap(self) -> None:
        self._is_ours = not self._is_ours
        if self._is_ours:  # They may have little of their stack left.
            self._limit = getrecursionlimit()
            setrecursionlimit(self._limit + 1000 if self._limit < 10**9 else self._limit)
        coming, leaving = self._waiting, self._taken if self._is_ours else self._private
        if self._is_ours or self._has_imported:  # Or else we need only undo the last swap.
            self._differing = [pair for pair in self._names if _differ(*pair)]
            going = [n for n in [*modules] if n.partition(".")[0] in leaving] if leaving else []
        else:
            going = self._came
        for names, others in self._differing:
            own = names.copy()
            names.update(others)
            for name in own.keys() - others.keys():
                del names[name]
            others.clear()
            others.update(own)
        self._waiting = {name: modules.pop(name) for name in going}
        self._came, self._has_imported = [*coming], False
        modules.update(coming)
        if not self._is_ours:
            setrecursionlimit(self._limit)

    def _part(self, name: str) -> None:
        """From now on, keep what one side assigns in this module from the other."""
        if name in stdlib_module_names and name[0] != "_":
            self._names.append((modules[name].__dict__, modules[name].__dict__.copy()))

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        is_main, self._has_imported = get_ident() == self._thread, True
        is_our_turn = is_main and self._is_ours
        is_ours_to_load = name in self._private or _top(name) in {"focdle"} - self._taken
        if path and (is_our_turn or not is_ours_to_load):
            return None
        spec = PathFinder.find_spec(name, path or self._path)
        if is_our_turn and (spec or name in stdlib_module_names):
            self._private.add(name)
            if not spec:  # It is another system's, and the user's must not stand in for it.
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        elif (found := PathFinder.find_spec(name, path)) != spec:
            if found and (spec or name in stdlib_module_names):
                self._taken.add(name)
            return found
        elif spec and (name in self._waiting or (is_ours_to_load and is_main)):
            spec.loader = self  # type: ignore[assignment]  # To inherit, we would need a slow import.
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an empty one, which is then replaced."""

    def exec_module(self, module: ModuleType) -> None:
        """Share one of our modules, with those inside it."""
        del modules[name := module.__name__]
        if name not in self._waiting:
            self.take(True, import_module, name)
        self._private.discard(name)
        modules.update({n: self._waiting.pop(n) for n in [*self._waiting] if _top(n) == name})
        self._part(name)


def _differ(names: dict[str, object], others: dict[str, object]) -> bool:
    try:
        return names != others
    except ValueError:  # One has been given an array, which is neither equal nor unequal.
        return True


def _top(name: str) -> str:
    return name.partition(".")[0]


TURNS: Final = _Turns()

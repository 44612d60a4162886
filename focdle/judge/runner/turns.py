"""In the child: the user's code and ours take turns, and each has the modules that it imported.

Their code gets their `random.py`, though we have loaded Python's. Ours never gets it. Only a
module's first import comes by us, so the others are as quick as ever. In any other process or
thread, a turn is a plain call.
"""

import sys
from collections.abc import Callable, Sequence
from filecmp import cmp
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from sys import getrecursionlimit, modules, setrecursionlimit, stdlib_module_names
from threading import get_ident
from types import ModuleType
from typing import Final, NoReturn, TypeVar

from focdle.judge.runner.surroundings import Surroundings

_T = TypeVar("_T")
_OURS: Final = Path(__file__).parents[2]
# Plain Python raises these too, on opening or importing a file.
AS_IN_PYTHON: Final = (OSError, SyntaxError, ImportError, MemoryError, RecursionError)


class _Turns:
    _thread, _is_ours, has_begun = 0, True, False

    def begin(
        self, preloaded: set[str], own_up: Callable[[], NoReturn], around: Surroundings
    ) -> None:
        """Python had `preloaded` before it imported ours."""
        self._around, around.step_in = around, self.step_in
        self._thread, self._path, self._own_up = get_ident(), sys.path[:], own_up
        self._limit, self.has_begun = getrecursionlimit(), True  # That is their limit.
        specs = (modules[name].__spec__ for name in modules.keys() - preloaded if "." not in name)
        self._private = {spec.name for spec in specs if spec and spec.has_location}  # Ours alone.
        self._taken = set[str]()  # The user has a module of this name, as we may.
        self._waiting = dict[str, ModuleType]()  # The other side's modules.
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
        except Exception:
            self._own_up()

    def _swap(self) -> None:
        self._is_ours = not self._is_ours
        if self._is_ours:  # They may have little of their stack left.
            self._limit = getrecursionlimit()
            setrecursionlimit(self._limit + 1000 if self._limit < 10**9 else self._limit)
        coming, leaving = self._waiting, self._taken if self._is_ours else self._private
        going = [n for n in [*modules] if n.partition(".")[0] in leaving] if leaving else []
        self._waiting = {name: modules.pop(name) for name in going}
        modules.update(coming)
        if not self._is_ours:
            setrecursionlimit(self._limit)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        is_main = get_ident() == self._thread
        is_our_turn = is_main and self._is_ours
        is_ours_to_load = name in self._private or _top(name) in {"focdle"} - self._taken
        if path and (is_our_turn or not is_ours_to_load):
            return None
        spec = PathFinder.find_spec(name, path or self._path)
        if is_our_turn and (spec or name in stdlib_module_names):
            self._private.add(name)
            if not spec:  # It is another system's, and the user's must not stand in for it.
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            return spec
        if name == "focdle":
            found = self.step_in(self._their_focdle) or spec
        else:
            found = PathFinder.find_spec(name, path)
        if found != spec:
            if found and (spec or name in stdlib_module_names):
                self._taken.add(name)
            return found
        if spec and (name in self._waiting or (is_ours_to_load and is_main)):
            spec.loader = self  # type: ignore[assignment]  # To inherit, we would need a slow import.
        return spec

    def _their_focdle(self) -> ModuleSpec | None:
        """It comes first however late it is in the path, as they need not have ours at all."""
        spec = PathFinder.find_spec("focdle", path := self._around.in_the_work(sys.path))
        return spec if _hides_ours(spec) else self._around.above("focdle", path, _hides_ours)

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an empty one, which is then replaced."""

    def exec_module(self, module: ModuleType) -> None:
        """Share one of our modules, with those inside it."""
        del modules[name := module.__name__]
        if name not in self._waiting:
            self.step_in(import_module, name)
        self._private.discard(name)
        modules.update({n: self._waiting.pop(n) for n in [*self._waiting] if _top(n) == name})


def _hides_ours(spec: ModuleSpec | None) -> bool:
    """A clone of ours does not. A plain folder need not, unless it has a module that we have."""
    folders = (spec and spec.submodule_search_locations) or []
    files = [file for folder in folders for file in Path(folder).glob("*")]
    if spec and spec.origin:
        return not any(file.name == "tasks.py" and cmp(file, _OURS / file.name) for file in files)
    ours = {path.stem for path in _OURS.glob("[a-z]*")}
    return any(f.stem in ours and (f.suffix == ".py" or any(f.glob("*.py"))) for f in files)


def _top(name: str) -> str:
    return name.partition(".")[0]


TURNS: Final = _Turns()

"""In the child: keep the user's modules and ours apart, where they have one name.

Their code gets their `random.py`, though we have loaded Python's. Ours never gets it, though it may
import numpy long after their folder has gone on the path.
"""

import builtins
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.machinery import PathFinder
from itertools import chain, takewhile
from types import ModuleType

from focdle.judge.runner.surroundings import SITE


class Namesakes:
    def __init__(self, preloaded: set[str], folder: str) -> None:
        """Put a folder first on the path. Python had `preloaded` before it imported ours."""
        self._names = {*map(_top, sys.modules), *sys.stdlib_module_names, "numpy"}  # We may want.
        self._settled = {*map(_top, preloaded), *sys.builtin_module_names}  # Python will not look.
        self._taken = set[str]()  # The user has a module of this name.
        self._globals = _globals_of(sys.modules)  # Ours.
        self._path, self._modules = sys.path[:], dict[str, ModuleType]()  # Of the side that waits.
        self._seen, self._is_our_turn = sys.path[:], False
        self._import = builtins.__import__
        vars(builtins)["__import__"] = self._import_for
        sys.path.insert(0, folder)
        self._notice_path()

    def _notice_path(self) -> None:
        """Put aside those of our modules that a new folder on the path would hide."""
        if sys.path == self._seen:
            return
        self._seen = sys.path[:]
        folders = list(takewhile(lambda folder: folder not in self._path, sys.path))
        files = chain(*map(os.listdir, filter(os.path.isdir, map(os.path.abspath, folders))))
        tops = (set(map(_top, files)) & self._names) - self._settled - self._taken
        specs = (PathFinder.find_spec(top, folders) for top in tops)
        self._taken |= (new := {spec.name for spec in specs if spec and spec.has_location})
        self._modules |= _taken_out(new)

    def _import_for(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        is_ours = id(globals) in self._globals or SITE in str((globals or {}).get("__file__"))
        if not (is_ours or self._is_our_turn or level):
            self._notice_path()
            self._settled.add(_top(name))
        may_clash = is_ours and self._taken and (level or _top(name) in self._names)
        if self._is_our_turn or not may_clash:
            return self._import(name, globals, locals, fromlist, level)
        self._swap()
        before = set(sys.modules)
        try:
            return self._import(name, globals, locals, fromlist, level)
        finally:
            self._globals |= _globals_of(sys.modules.keys() - before)
            self._swap()

    def _swap(self) -> None:
        waiting, self._modules = self._modules, _taken_out(self._taken)
        sys.modules.update(waiting)
        sys.path[:], self._path = self._path, sys.path[:]
        self._is_our_turn = not self._is_our_turn


def _top(name: str) -> str:
    return name.partition(".")[0]


def _globals_of(names: Iterable[str]) -> set[int]:
    return {id(vars(m)) for m in map(sys.modules.get, names) if isinstance(m, ModuleType)}


def _taken_out(tops: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in tops}

"""In the child process: import a file one statement at a time, so that one bad line costs no more.

The user's other files are imported in the same way, when and only when it imports them.
"""

import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
    SourcelessFileLoader,
)
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Final, Literal

from focdle.judge.runner.calls import describe, where
from focdle.judge.runner.machine import is_shortage, tag
from focdle.judge.runner.statements import Statement, analyse

Place = tuple[str, int, int]  # A top-level statement: its file within the copy, line and column.
# A statement has "left" if it stopped at a prompt, an exit or an assertion. What it set is whole.
_Ending = Literal["finished", "left", "broke off"]
_MAX_SPLIT_BYTES: Final = 1_000_000  # A larger file is a table, and is imported in the usual way.


@dataclass
class Loader:
    root: str  # Of the temporary copy.
    wanted: Collection[str]  # The functions that the parent may ask for.
    skip: Mapping[Place, str]  # These hung or crashed in an earlier attempt.
    report: Callable[..., None]
    _words: set[str] = field(default_factory=set)  # A file so far may import any of these.
    _running: list[tuple[Place, bool]] = field(default_factory=list)
    _stand_ins: dict[str, Path] = field(default_factory=dict)  # Packages that no name leads to.

    def load(self, path: Path) -> ModuleType:
        """Import a file by its path, whatever its name, and not as `__main__`."""
        root, run, stand_ins = self.root, self._run, self._stand_ins

        class SiblingLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                if Path(self.path).stat().st_size > _MAX_SPLIT_BYTES:
                    super().exec_module(module)
                else:
                    run(Path(self.path), module)

        class Finder(FileFinder):
            def __init__(self, folder: str) -> None:
                if os.path.isfile(folder) or not Path(os.path.abspath(folder)).is_relative_to(root):
                    raise ImportError
                kinds = (SiblingLoader, [".py"]), (SourcelessFileLoader, [".pyc"])
                super().__init__(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), *kinds)
                files = os.listdir(self.path) if os.path.isdir(self.path) else []
                self.by_ending = {file[-12:]: os.path.join(self.path, file) for file in files}

            def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
                """Also find a file or a package that has a stand-in for its name."""
                spec = super().find_spec(name, target)
                real = self.by_ending.get(tag(f"{name.rpartition('.')[2]}.py") + ".py")
                if package := stand_ins.get(name):
                    spec = ModuleSpec(name, None)
                    spec.submodule_search_locations = [str(package)]
                    real = str(package / "__init__.py") if _is_a_package(package) else None
                if real and (spec := spec_from_file_location(name, real)):
                    spec.loader = SiblingLoader(name, real)
                return spec

        sys.path_hooks.insert(0, Finder)
        sys.path_importer_cache.pop(str(path.parent), None)
        vars(builtins)["__import__"] = partial(self._import, builtins.__import__)
        module = ModuleType("checked" if path.stem in sys.modules else path.stem)
        module.__file__ = str(path)
        module.__package__ = self._package(path.parent) if _is_a_package(path.parent) else ""
        sys.modules[module.__name__] = module
        vars(sys.modules["__main__"])["__getattr__"] = partial(_as_main, module)
        self._run(path, module)
        return module

    def _import(
        self,
        real: Callable[..., ModuleType],
        name: str,
        globals: Mapping[str, str] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Let `from .. import` go by the folders, where the importer's package is too shallow."""
        file, package = ((globals or {}).get(key) or "" for key in ("__file__", "__package__"))
        if level > package.count(".") + bool(package) and file.startswith(self.root):
            name, level = f"{self._package(Path(file).parents[level - 1])}.{name}".strip("."), 0
        return real(name, globals, locals, fromlist, level)

    def _package(self, folder: Path) -> str:
        """Call a package by its folder's name, unless an import of that would not lead to it."""
        if folder.name.isidentifier():
            if _is_a_package(folder.parent):
                return f"{self._package(folder.parent)}.{folder.name}"
            with suppress(ValueError):  # The program has that name.
                spec = find_spec(folder.name)
                if spec and str(folder) in (spec.submodule_search_locations or []):
                    return folder.name
        self._stand_ins[name := f"package{tag(str(folder.relative_to(self.root)))}"] = folder
        return name

    def _run(self, path: Path, module: ModuleType) -> None:
        """Run each statement. Once one has not finished, run only what the functions need."""
        source = path.read_bytes()  # `ast` decodes it as an import would.
        tree = ast.parse(source, str(path))
        statements = analyse(tree, {*self.wanted, *self._words})
        self._words |= set(re.findall(r"\w+", source.decode(errors="replace")))
        flags, left_out = _flags(tree), []
        unfinished, is_whole = set[str](), True
        for statement in statements:
            is_safe = statement.is_needed and not statement.reads & unfinished
            if is_whole or statement.is_definition or is_safe:
                ending = self._execute(path, statement, flags, module)
            else:
                ending = "broke off"
                left_out.append(statement.node.lineno)
            if ending == "broke off":
                _unset(statement, module)
            if ending != "finished":
                lost = list(statement.sets - vars(module).keys())
                self.report("lost", lost, isinstance(statement.node, ast.Assign | ast.AnnAssign))
            is_whole &= ending == "finished"
            unfinished = (unfinished | statement.sets) - vars(module).keys()
        if left_out:
            lines = ", ".join(map(str, left_out[:10])) + (", ..." if len(left_out) > 10 else "")
            problem = f"{path.name}: so these later lines were skipped too: {lines}"
            self.report("problem", problem, False)

    def _execute(self, path: Path, statement: Statement, flags: int, to: ModuleType) -> _Ending:
        node = statement.node
        place = (str(path.relative_to(self.root)), node.lineno, node.col_offset)
        trouble, has_left, is_starved = self.skip.get(place), False, False
        if trouble is None:
            self._running.append((place, statement.is_game(self.wanted)))
            self.report("running", *self._running[-1])
            try:
                alone = ast.Module([node], [])
                exec(compile(alone, path, "exec", flags, dont_inherit=True), vars(to))
            except BaseException as error:
                trouble, is_starved = f"raised {describe(error)}", is_shortage(error)
                has_left = isinstance(error, EOFError | SystemExit | AssertionError)
            self._running.pop()
            if self._running:
                self.report("running", *self._running[-1])
        if trouble:
            problem = f"{where(place[0], node.lineno)}: on import, it {trouble}"
            self.report("problem", problem, is_starved)
        return "finished" if trouble is None else "left" if has_left else "broke off"


def _is_a_package(folder: Path) -> bool:
    return folder.is_dir() and "__init__.py" in os.listdir(folder)


def _unset(statement: Statement, module: ModuleType) -> None:
    """Take away what a statement left half done, so that nothing can use it as if it were whole."""
    names = vars(module)
    for name in statement.spoils & names.keys():
        if not (callable(names[name]) or isinstance(names[name], ModuleType)):
            del names[name]


def _as_main(module: ModuleType, name: str) -> object:
    """Let a table that was pickled under `python program.py` find its classes in `__main__`."""
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(module, name)


def _flags(tree: ast.Module) -> int:
    imports = (n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__")
    lazy = any(alias.name == "annotations" for node in imports for alias in node.names)
    return __future__.annotations.compiler_flag if lazy else 0

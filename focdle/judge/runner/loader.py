"""In the child process: import a file one statement at a time, so that one bad line costs no more.

The user's other files are imported in the same way, when and only when it imports them.
"""

import __future__

import ast
import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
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
_STAND_IN: Final = "checked_package"
_MAX_SPLIT_BYTES: Final = 1_000_000  # A larger file is a table, and is imported in the usual way.


@dataclass
class Loader:
    root: str  # Of the temporary copy.
    links: Mapping[str, str]  # A linked file is imported from where it really is.
    wanted: Collection[str]  # The functions that the parent may ask for.
    skip: Mapping[Place, str]  # These hung or crashed in an earlier attempt.
    report: Callable[..., None]
    _words: set[str] = field(default_factory=set)  # A file so far may import any of these.
    _running: list[tuple[Place, bool]] = field(default_factory=list)

    def load(self, path: Path, package: list[Path]) -> ModuleType:
        """Import a file by its path, whatever its name, and not as `__main__`."""
        root, links, run, (outermost, *inner) = self.root, self.links, self._run, package

        class SiblingLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                if Path(self.path).stat().st_size > _MAX_SPLIT_BYTES:
                    super().exec_module(module)
                else:
                    run(Path(self.path), module)

        class Finder(FileFinder):
            def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
                """Also find what is linked, or has a stand-in for its name."""
                spec = super().find_spec(name, target)
                real = links.get(spec.origin or "") if spec else None
                ending = tag(f"{name.rpartition('.')[2]}.py") + ".py"
                for file in os.listdir(self.path) if os.path.isdir(self.path) else []:
                    if file.endswith(ending):
                        real = os.path.join(self.path, file)
                if name == _STAND_IN:
                    spec = ModuleSpec(name, None)
                    spec.submodule_search_locations = [str(outermost)]
                    real = str(start) if (start := outermost / "__init__.py").exists() else None
                if real:
                    return spec_from_file_location(name, real, loader=SiblingLoader(name, real))
                return spec

        def finder(folder: str) -> FileFinder:
            if os.path.isfile(folder) or not Path(folder).resolve().is_relative_to(root):
                raise ImportError
            kinds = (ExtensionFileLoader, EXTENSION_SUFFIXES), (SiblingLoader, [".py"])
            return Finder(folder, *kinds)

        sys.path_hooks.insert(0, finder)
        module = ModuleType("checked" if path.stem in sys.modules else path.stem)
        module.__file__ = str(path)
        module.__package__ = ".".join([_name_for(outermost), *(folder.name for folder in inner)])
        sys.modules[module.__name__] = module
        vars(sys.modules["__main__"])["__getattr__"] = partial(_as_main, module)
        self._run(path, module)
        return module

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


def _name_for(package: Path) -> str:
    """Call a package by its folder's name, unless an import of that would not lead to it."""
    is_free = package.name.isidentifier() and package.name not in sys.modules
    spec = find_spec(package.name) if is_free else None
    folders = spec.submodule_search_locations if spec else None
    return package.name if str(package) in (folders or []) else _STAND_IN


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

"""In the child process: import a file one statement at a time, so that one bad line costs no more.

The user's other files are imported in the same way, when and only when it imports them.
"""

import __future__

import ast
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
    SourcelessFileLoader,
)
from importlib.util import find_spec, spec_from_file_location
from inspect import currentframe
from os import listdir
from os.path import abspath, isdir, isfile, join
from pathlib import Path
from re import findall
from threading import current_thread, main_thread
from types import ModuleType
from typing import Final, Literal

from returns.curry import partial

from focdle.judge.runner.calls import Error, describe, lacks_of, where
from focdle.judge.runner.files import CANNOT_LOAD
from focdle.judge.runner.machine import is_shortage, tag
from focdle.judge.runner.statements import Statement, analyse
from focdle.judge.runner.turns import AS_IN_PYTHON, TURNS

Place = tuple[str, int, int]  # A top-level statement: its file within the copy, line and column.
# A statement has "left" if it stopped at a prompt, an exit or an assertion. What it set is whole.
_Ending = Literal["finished", "left", "broke off"]
_MAX_SPLIT_BYTES: Final = 1_000_000  # A larger file is a table, and is imported in the usual way.


@dataclass
class Loader:
    report: Callable[..., None]
    root: str  # Of the temporary copy.
    wanted: Collection[str]  # The functions that the parent may ask for.
    skip: Mapping[Place, str]  # These hung or crashed in an earlier attempt.
    _words: set[str] = field(default_factory=set)  # A file so far may import any of these.
    _running: tuple[Place | None, bool] = None, False  # The statement, and whether it is a game.
    _tried: set[tuple[str, int]] = field(default_factory=set)  # The lines that a `try` guards.
    _stand_ins: dict[str, Path] = field(default_factory=dict)  # Packages that no name leads to.

    def load(self, path: Path) -> dict[str, object]:
        """Import a file by its path, whatever its name, and not as `__main__`."""
        root, run, stand_ins = self.root, self._run, self._stand_ins

        class SiblingLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                is_large = self.path_stats(self.path)["size"] > _MAX_SPLIT_BYTES
                if is_large or current_thread() is not main_thread():  # We take no turn there.
                    super().exec_module(module)
                else:
                    TURNS.step_in(run, self.path, module)

        class Finder(FileFinder):
            def __init__(self, folder: str) -> None:
                if isfile(folder) or not Path(abspath(folder)).is_relative_to(root):
                    raise ImportError
                kinds = (SiblingLoader, [".py"]), (SourcelessFileLoader, [".pyc"])
                super().__init__(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), *kinds)
                files = listdir(self.path) if isdir(self.path) else []
                self.by_ending = {file[-12:]: join(self.path, file) for file in files}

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

        sys.path_hooks.insert(0, partial(TURNS.step_in, Finder))
        sys.path_importer_cache.pop(str(path.parent), None)
        sys.path.insert(0, str(path.parent))
        TURNS.take(False, TURNS.find_spec, path.stem, None)  # We must not import it for our own.
        module = ModuleType("checked" if path.stem in sys.modules else path.stem)
        module.__file__ = str(path)
        module.__package__ = self._package(path.parent) if _is_a_package(path.parent) else ""
        sys.modules[module.__name__] = module
        vars(sys.modules["__main__"])["__getattr__"] = partial(_as_main, module)
        try:
            self._run(str(path), module)
            found = [name for name in self.wanted if name in vars(module)]  # Some may be lazy.
            return {name: TURNS.take(False, getattr, module, name) for name in found}
        except AS_IN_PYTHON as error:
            self._complain(describe(f"{path.name} {CANNOT_LOAD}:", error), error)
            self.report("lost", [CANNOT_LOAD], False)
            return {}

    def _package(self, folder: Path) -> str:
        """Call a package by its folder's name, unless an import of that would not lead to it."""
        if folder.name.isidentifier():
            if _is_a_package(folder.parent):
                return f"{self._package(folder.parent)}.{folder.name}"
            with suppress(ValueError):  # The program has that name.
                spec = TURNS.take(False, find_spec, folder.name)
                if spec and str(folder) in (spec.submodule_search_locations or []):
                    return folder.name
        self._stand_ins[name := f"package{tag(str(folder.relative_to(self.root)))}"] = folder
        return name

    def _run(self, file: str, module: ModuleType) -> None:
        """Run each statement. Once one has not finished, run only what the functions need."""
        source = (path := Path(file)).read_bytes()  # `ast` decodes it as an import would.
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, file)
        self._prepare(path, tree, module)
        statements = analyse(tree, {*self.wanted, *self._words})
        self._words |= set(findall(r"\w+", source.decode(errors="replace")))
        flags, left_out, is_whole = _flags(tree), [], True
        for statement in statements:
            if is_whole or statement.is_definition or statement.is_needed:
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
        if left_out:
            lines = ", ".join(map(str, left_out[:10])) + (", ..." if len(left_out) > 10 else "")
            self._complain(Error(f"{path.name}: so these later lines were skipped too: {lines}"))

    def _prepare(self, path: Path, tree: ast.Module, module: ModuleType) -> None:
        """Note each `try`. Where the package is too shallow, `from .. import` goes by folders."""
        package = module.__package__ or ""
        for node in ast.walk(tree):
            if isinstance(node, ast.Try):
                lines = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
                self._tried.update((str(path), line) for line in lines)
            if not (isinstance(node, ast.ImportFrom) and node.level):
                continue
            if not module.__spec__ and "~" not in (home := self._package(path.parent)):
                module.__name__ = f"{home}.{path.stem}"  # A pool's workers import it by its name.
                sys.modules[module.__name__] = module
            if node.level > package.count(".") + bool(package):
                outer = self._package(path.parents[node.level - 1])
                node.module, node.level = f"{outer}.{node.module or ''}".strip("."), 0

    def _execute(self, path: Path, statement: Statement, flags: int, to: ModuleType) -> _Ending:
        node = statement.node
        place = (str(path.relative_to(self.root)), node.lineno, node.col_offset)
        line = f"{where(place[0], node.lineno)}: on import, it"
        if place in self.skip:
            self._complain(Error(line, message=self.skip[place]))
            return "broke off"
        outer, self._running = self._running, (place, statement.is_game(self.wanted))
        self.report("running", *self._running)
        try:
            with warnings.catch_warnings(action="ignore"):
                code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
            TURNS.take(False, exec, code, vars(to))
        except BaseException as error:
            callers = ((f.f_code.co_filename, n) for f, n in traceback.walk_stack(currentframe()))
            self._complain(describe(f"{line} raised", error), error)
            if isinstance(error, ImportError) and not self._tried.isdisjoint(callers):
                raise  # Whoever imports this file has a way to do without it.
            has_left = isinstance(error, EOFError | SystemExit | AssertionError)
            return "left" if has_left else "broke off"
        finally:
            self._running = outer
            self.report("running", *outer)
        return "finished"

    def _complain(self, problem: Error, error: BaseException | None = None) -> None:
        unknown = str(getattr(error, "name", ""))  # An earlier line may have failed to set this.
        self.report("problem", tuple(problem), is_shortage(error), lacks_of(error), unknown)


def _is_a_package(folder: Path) -> bool:
    return folder.is_dir() and "__init__.py" in listdir(folder)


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

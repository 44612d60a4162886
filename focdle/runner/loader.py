"""In the child process: import a file one statement at a time, so that one bad line costs no more.

The user's other files are imported in the same way, when and only when it imports them.
"""

import __future__

import ast
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import ModuleType

from focdle.calls import describe, where
from focdle.runner.statements import Statement, analyse

Place = tuple[str, int, int]  # A top-level statement: its file within the copy, line and column.


@dataclass
class Loader:
    root: Path  # Of the temporary copy.
    wanted: set[str]  # The names that the parent, or a file loaded so far, may ask for.
    skip: Mapping[Place, str]  # These hung or crashed in an earlier attempt.
    report: Callable[..., None]
    _running: list[tuple[Place, bool]] = field(default_factory=list)

    def load(self, path: Path, package: str) -> ModuleType:
        """Import a file by its path, whatever its name, and not as `__main__`."""
        root, run = self.root, self._run

        class SiblingLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                run(Path(self.path), module)

        def finder(folder: str) -> FileFinder:
            if not Path(folder).resolve().is_relative_to(root):
                raise ImportError
            kinds = (ExtensionFileLoader, EXTENSION_SUFFIXES), (SiblingLoader, [".py"])
            return FileFinder(folder, *kinds)

        sys.path_hooks.insert(0, finder)
        module = ModuleType("checked" if path.stem in sys.modules else path.stem)
        module.__file__, module.__package__ = str(path), package
        sys.modules[module.__name__] = module
        self._run(path, module)
        return module

    def _run(self, path: Path, module: ModuleType) -> None:
        """Run each statement. Once one has not finished, run only what the functions need."""
        tree = ast.parse(path.read_bytes(), str(path))
        statements = analyse(tree, self.wanted)
        self.wanted |= set(re.findall(r"\w+", ast.dump(tree)))
        unfinished: set[str] | None = None
        flags, left_out = _flags(tree), []
        for statement in statements:
            is_safe = statement.is_needed and not statement.reads & (unfinished or set())
            if unfinished is None or statement.is_definition or is_safe:
                finished = self._execute(path, statement, flags, module)
            else:
                finished = False
                left_out.append(statement.node.lineno)
            if not finished:
                unfinished = (unfinished or set()) | _unset(statement, module)
            elif unfinished:
                unfinished -= statement.sets
        if left_out:
            lines = ", ".join(map(str, left_out[:10])) + ", ..." * (len(left_out) > 10)
            self.report("problem", f"{path.name}: so these later lines were skipped too: {lines}")

    def _execute(self, path: Path, statement: Statement, flags: int, to: ModuleType) -> bool:
        node = statement.node
        place = (str(path.relative_to(self.root)), node.lineno, node.col_offset)
        trouble = self.skip.get(place)
        if trouble is None:
            self._running.append((place, statement.is_game))
            self.report("running", *self._running[-1])
            try:
                alone = ast.Module([node], [])
                exec(compile(alone, path, "exec", flags, dont_inherit=True), vars(to))
            except BaseException as error:
                trouble = f"raised {describe(error)}"
            self._running.pop()
            if self._running:
                self.report("running", *self._running[-1])
        if trouble:
            self.report("problem", f"{where(place[0], node.lineno)}: on import, it {trouble}")
        return trouble is None


def _unset(statement: Statement, module: ModuleType) -> set[str]:
    """Take away what a statement left half done, so that nothing can use it as if it were whole."""
    names = vars(module)
    kept = {name for name in statement.sets if name in names and _is_whole(names[name])}
    for name in statement.sets - kept:
        names.pop(name, None)
    return statement.sets - kept


def _is_whole(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _flags(tree: ast.Module) -> int:
    imports = (n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__")
    lazy = any(alias.name == "annotations" for node in imports for alias in node.names)
    return __future__.annotations.compiler_flag if lazy else 0

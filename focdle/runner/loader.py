"""In the child process: import a file one statement at a time, so that one bad line costs no more.

The file's siblings are imported in the same way, when and only when it imports them.
"""

import __future__

import ast
import re
import sys
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

Place = tuple[str, int, int]  # A top-level statement: its file, line and column.


@dataclass
class Loader:
    skip: Collection[Place]  # These hung or crashed in an earlier attempt.
    trusted: Collection[Place] | None  # If given, no other statement may call or loop.
    report: Callable[[str, object], None]
    _running: list[Place] = field(default_factory=list)

    def load(self, path: Path) -> ModuleType:
        """Import a file by its path, whatever its name, and not as `__main__`."""
        folder, run = str(path.parent), self._run

        class SiblingLoader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                run(Path(self.path), module)

        sys.path.insert(0, folder)
        sys.path_importer_cache[folder] = FileFinder(folder, (SiblingLoader, [".py"]))
        module = ModuleType("checked" if path.stem in sys.modules else path.stem)
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        self._run(path, module)
        return module

    def _run(self, path: Path, module: ModuleType) -> None:
        flags = 0
        for statement in ast.parse(path.read_bytes(), str(path)).body:
            place = (str(path), statement.lineno, statement.col_offset)
            if place in self.skip or not self._may_run(place, statement):
                continue
            self._running.append(place)
            self.report("running", place)
            try:
                code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                exec(code, vars(module))
            except BaseException as error:
                self.report("problem", f"{where(place)}: on import, it raised {describe(error)}")
            self._running.pop()
            if self._running:
                self.report("running", self._running[-1])

    def _may_run(self, place: Place, statement: ast.stmt) -> bool:
        if self.trusted is None or place in self.trusted:
            return True
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return True
        return not any(isinstance(node, ast.Call | ast.While) for node in ast.walk(statement))


def defined_names(path: Path) -> list[str]:
    """List the functions that a file sets out to define, even if it has a syntax error."""
    try:
        body = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError):
        return re.findall(r"(?m)^def +(\w+)", path.read_text("utf-8-sig", errors="replace"))
    return [statement.name for statement in body if isinstance(statement, ast.FunctionDef)]


def where(place: Place) -> str:
    """Name a statement as a person would look for it."""
    return f"{Path(place[0]).name}, line {place[1]}"


def describe(error: BaseException) -> str:
    """Put an exception in one short line."""
    if isinstance(error, SyntaxError):
        place = where((error.filename or "", error.lineno or 1, 0))
        return f"{type(error).__name__}: {error.msg} ({place})"
    text = traceback.format_exception_only(error)[0].strip()[:200]
    return f"{text} (there is no input to read)" if isinstance(error, EOFError) else text

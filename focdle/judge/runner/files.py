"""What can be told of a user's files without running them."""

import ast
import os
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Final

CANNOT_LOAD: Final = "cannot be loaded"  # Said of a whole file.
_MAX_BYTES: Final = 1_000_000
MAX_PROGRAMS: Final = 20
_CLUTTER: Final = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_CLUTTER.update({"Thumbs.db", "desktop.ini"})


class UnreadableFile(ValueError):
    """The path is not that of a source file."""


def is_clutter(name: str) -> bool:
    """Tell what a system or a tool leaves in a folder from what a person puts there."""
    return name in _CLUTTER or (name.startswith(".") and name != "..")


def read_source(path: Path, name: str) -> bytes:
    if not path.is_file():
        cause = "it is a folder, so name a file in it" if path.is_dir() else "no such file"
        raise UnreadableFile(f"cannot read {name}: {cause}")
    if path.stat().st_size > _MAX_BYTES:
        raise UnreadableFile(f"{name} is over 1 MB")
    return path.read_bytes()


def why_not_python(source: bytes) -> str | None:
    """Name the cause, if a file is one of those that people mistake for a program."""
    if b"\0" in source[:4]:
        return "it is saved as UTF-16, which Python cannot run. Save it as UTF-8"
    if re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"\s*:', source):
        return "it is a Jupyter notebook. Export it as a Python script"
    return None


def defined_names(source: bytes) -> list[str]:
    """List the functions that a file sets out to define, even if it has a syntax error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.findall(r"(?m)^def +(\w+)", source.decode("utf-8-sig", errors="replace"))
    return [statement.name for statement in body if isinstance(statement, ast.FunctionDef)]


def near_spellings(name: str, defined: Collection[str], known: Collection[str]) -> list[str]:
    """List the defined names that look more like this one than like any other known name."""
    by_look = {other.lower().replace("_", ""): other for other in known}
    return [
        found
        for found in defined
        if found not in known
        for match in get_close_matches(found.lower().replace("_", ""), by_look, n=1, cutoff=0.85)
        if by_look[match] == name
    ]


def head(path: Path) -> bytes:
    """Read as much of a file as a program may have."""
    with path.open("rb") as file:
        return file.read(_MAX_BYTES)


def programs_among(
    paths: Iterable[Path], wanted: Collection[str], note: Callable[[str], None]
) -> Iterator[Path]:
    """Keep the files that have to do with the wanted functions, and can be run."""
    for path in paths:
        if path.suffix.lower() not in (".py", ".ipynb") or path.name == "hidden.py":
            continue
        try:
            text = head(path).replace(b"\0", b"").decode(errors="replace")  # UTF-16 counts too.
        except PermissionError as error:
            note(_unread(error))
            continue
        names = re.findall(r"def +(\w+)", text)
        if any(name in text or near_spellings(name, names, wanted) for name in wanted):
            if path.stat().st_size > _MAX_BYTES:
                note(f"{path.name} is over 1 MB, so it was not checked")
            else:
                yield path


def files_in(folder: Path, note: Callable[[str], None]) -> Iterator[Path]:
    """Walk a folder in order and past clutter. `note` hears of each folder that we may not read."""
    seen = {os.path.realpath(folder)}
    for parent, folders, names in os.walk(
        folder, True, lambda e: note(_unread(e)), followlinks=True
    ):
        paths = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        yield from filter(os.path.isfile, paths)
        real = {os.path.realpath(Path(parent, n)): n for n in folders if not is_clutter(n)}
        folders[:] = sorted(real[path] for path in real.keys() - seen)  # A link may lead back up.
        seen |= real.keys()


def _unread(error: OSError) -> str:
    return f"cannot read {error.filename}: {error.strerror}"

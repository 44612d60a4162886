"""What can be told of a user's files without running them."""

import ast
import re
import warnings
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Final

CANNOT_LOAD: Final = "cannot be loaded"  # Said of a whole file.
MAX_PROGRAM_BYTES: Final = 1_000_000


class UnreadableFile(ValueError):
    """The path is not that of a source file."""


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
        text = source.decode("utf-8-sig", errors="replace")
        return re.findall(r"(?m)^(?:def +|(?=\w+ *=))(\w+)", text)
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
        return file.read(MAX_PROGRAM_BYTES)

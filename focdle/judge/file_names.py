"""The names of handed-in files: what they tell, and how this system can hold them."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Final
from unicodedata import normalize

from pathvalidate import is_valid_filename, sanitize_filename

from focdle.judge.laws import TASKS
from focdle.judge.runner.machine import tag

# Canvas numbers a name that its student has used before, and from the ninth time adds a UUID.
RENAMED: Final = (
    r"(?<=.)-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"(?=((\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?$)"  # That goes before all of its extensions.
)
NUMBERED_TASK: Final = r"(?<![a-z])task[\W_]*0?([1-5])(?!\d)"
_SYSTEM: Final = "Windows" if sys.platform == "win32" else "POSIX"
# What a system or a tool leaves.
_CLUTTER: Final = re.compile(
    r"__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini|\._.*|\.DS_Store"
    r"|\.(git|hg|svn|idea|vscode|venv|tox|hypothesis|ipynb_checkpoints|(mypy|pytest|ruff)_cache)"
)
_MAX_DEPTH: Final = 100  # Folders. Python's own functions recurse through them.
_MAX_PATH: Final = 247 if sys.platform == "win32" else 1000  # What Windows and macOS can hold.
_LISTED: Final = 10


def task_named(parts: Sequence[str]) -> str | None:
    """Give the function whose task a file is named for, or else its nearest folder that is."""
    for part in reversed(parts):
        if found := re.search(f"(?<![a-z])bonus|{NUMBERED_TASK}", part.lower()):
            return list(TASKS)[int(found[1] or len(TASKS)) - 1]
    return None


def has_the_courses_name(name: str) -> bool:
    return re.sub(RENAMED, "", name.lower()) == "program.py"


def is_clutter(name: str) -> bool:
    return bool(_CLUTTER.fullmatch(name))


def is_hidden(name: str) -> bool:
    """Such a file may be data, but is no program and no student. A person may be `. Sari`."""
    return is_clutter(name) or (
        name.startswith(".") and name not in ("..", ".py") and name[1:2] != " "
    )


def unopened_archive(name: str) -> str:
    """Say so, if this is the name of an archive other than a zip."""
    if re.search(r"(?i)\.(tar|t[gx]z|tbz2?|7z|rar|gz|bz2|xz|zst)$", name):
        return f"{name}: we do not open that kind of archive, so unpack it or hand in a zip"
    return ""


def is_safe(parts: Sequence[str]) -> bool:
    """Tell whether a path stays below the folder that it starts in, on any system."""
    return parts[0] != "" and not any(re.fullmatch(r"\.\.[. ]*|\w:.*", part) for part in parts)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


def listed_whole(paths: Sequence[str]) -> str:
    """Name every file or, if there are many, its folder."""
    folders = (f"files in {p.rpartition('/')[0]}/" if "/" in p else p for p in paths)
    return ", ".join(dict.fromkeys(folders) if len(paths) > _LISTED else paths)


def below(folder: Path, parts: Sequence[str]) -> Path:
    """Give the place of a folder inside another."""
    return _short(folder.joinpath(*(next(_names_for(part)) for part in parts)))


def free_path(folder: Path, name: str) -> Path:
    return next(path for other in _names_for(name) if not (path := _short(folder / other)).exists())


def _short(path: Path) -> Path:
    if len(path.parts) > _MAX_DEPTH or len(str(path)) > _MAX_PATH:
        raise OSError("its path is too long")
    return path


def _names_for(name: str) -> Iterator[str]:
    """List what to call a file: its own name if this system can hold it, and then stand-ins."""
    name = normalize("NFC", name)
    text = name.encode(errors="replace").decode()  # A name on disk need not be text.
    if is_valid_filename(text, _SYSTEM) and is_safe([name]):
        yield name
    stem, dot, suffix = text.rpartition(".")
    for copies in count(1):
        yield sanitize_filename(f"{stem[:40]}{tag(name * copies)}{dot}{suffix[-20:]}", "_")

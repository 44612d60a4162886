"""The names of handed-in files: as their owner had them, and as this system can hold them."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Final
from unicodedata import normalize
from zipfile import ZipInfo

from pathvalidate import is_valid_filename, sanitize_filename

from focdle.judge.runner.machine import tag

_SYSTEM: Final = "Windows" if sys.platform == "win32" else "POSIX"
_IS_UTF_8: Final = 0x800  # A flag of a zip's entry.


def name_of(entry: ZipInfo) -> str:
    """macOS does not flag its names as UTF-8, and keeps accents apart from their letters."""
    name = entry.filename
    with suppress(UnicodeError):
        name = name if entry.flag_bits & _IS_UTF_8 else name.encode("cp437").decode()
    return normalize("NFC", name)


def is_safe(parts: Sequence[str]) -> bool:
    """Tell whether a path stays below the folder that it starts in, on any system."""
    return parts[0] != "" and not any(re.fullmatch(r"\.\.[. ]*|\w:.*", part) for part in parts)


def names_for(name: str) -> Iterator[str]:
    """List what to call a file: its own name if this system can hold it, and then stand-ins."""
    text = name.encode(errors="replace").decode()  # A name on disk need not be text.
    if is_valid_filename(text, _SYSTEM):
        yield name
    stem, dot, suffix = text.rpartition(".")
    for copies in count(1):
        yield sanitize_filename(f"{stem[:40]}{tag(name * copies)}{dot}{suffix[-20:]}", "_")


def free_path(folder: Path, name: str) -> Path:
    return next(path for other in names_for(name) if not (path := folder / other).exists())

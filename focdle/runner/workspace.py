"""A temporary copy of a user's file and what it needs, so that running it changes none of theirs.

The copy repeats each whole path under its own root, so relative paths lead where they did. The file
may lie in a huge folder, so not everything is copied. First come the files that the code names,
then others up to a small allowance, and anything else only if the code opens it.
"""

import os
import re
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

_NAMED: Final = (3000, 1 << 30)  # The allowances, in files and in bytes.
_IN_NAMED_FOLDERS: Final = (1000, 50 << 20)
_UNNAMED: Final = (200, 20 << 20)
_MAX_GUESSED_BYTES: Final = 20 << 20  # For a file whose name only might be meant.
_OURS: Final = str(Path(__file__).resolve().parents[1])  # The user may stand in our checkout.
_NEVER: Final = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "venv"}


class Source(NamedTuple):
    """A user's file, as it is to be run."""

    path: Path
    standing: Path  # The folder that it is run from.
    alone: bool = False  # The code and folders beside it are other people's.


@dataclass
class Workspace:
    root: Path
    original: Path  # The user's file.
    standing: Path
    seen: set[Path] = field(default_factory=set)  # The originals that have been dealt with.

    @property
    def file(self) -> Path:
        return self.copy_of(self.original)

    @property
    def import_folders(self) -> list[Path]:
        return list(map(self.copy_of, self._homes()))

    @property
    def package(self) -> str:
        """Name the file's package, so that `from . import` works as under `python -m`."""
        return ".".join(self.original.parent.relative_to(self._package_root()).parts)

    def copy_of(self, path: Path) -> Path:
        drive = re.sub(r"\W", "", path.drive)
        return self.root.joinpath(drive, *path.parts[1:])

    def _package_root(self) -> Path:
        folder = self.original.parent
        if folder != self.standing and folder.is_relative_to(self.standing):
            return self.standing
        return next((f for f in self.original.parents if not (f / "__init__.py").exists()), folder)

    def _homes(self) -> list[Path]:
        return list(dict.fromkeys([self.original.parent, self.standing, self._package_root()]))

    def fill(self, *, alone: bool) -> None:
        """Make the copy."""
        for folder in self._homes():
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.original, self.file)
        self.seen.add(self.original)
        folders = set[Path]()
        self._copy_within(_NAMED, self._named(alone, folders))
        self._copy_within(_IN_NAMED_FOLDERS, _walk(sorted(folders), alone))
        self._copy_within(_UNNAMED, _walk(self._homes()[:1], alone))
        if self.standing != self.original.parent:  # Its author may have stood beside it instead.
            for data in self.file.parent.iterdir():
                there = self.standing / data.name
                if data.is_file() and data.suffix != ".py" and not os.path.lexists(there):
                    shutil.copyfile(data, self.copy_of(there))

    def _named(self, alone: bool, folders: set[Path]) -> Iterator[Path]:
        """Yield the files that the code names, or code that it names. Add such folders to a set."""
        sources, homes = [self.original], self._homes()
        while sources:
            texts = [path.read_text("utf-8", "replace") for path in sources]
            if not alone and re.search(r"""['"]\.\.|\.parent|dirname|from \.\.""", "".join(texts)):
                homes += [h.parent for h in self._homes() if h.parent not in homes]
            homes += [path.parent for path in sources if path.parent not in homes]
            names, sources = _Names("\n".join(texts)), []
            for entry in (e for home in homes for e in _entries(home, alone) if e in names):
                path = Path(entry.path)
                if entry.is_dir() and path not in homes and path not in folders:
                    folders.add(path)
                    self.copy_of(path).mkdir(parents=True, exist_ok=True)
                    homes.append(path)  # So its named files come first, in this same loop.
                    names.words.add("__init__")
                elif entry.is_file() and path not in self.seen:
                    yield path
                    sources += [path] if path.suffix == ".py" and path in self.seen else []

    def _copy_within(self, allowance: tuple[int, int], paths: Iterator[Path]) -> None:
        files, size = allowance
        for _, path in zip(range(files), paths, strict=False):
            with suppress(OSError):  # What we cannot read, the user's code could not either.
                if path.is_dir():
                    self.copy_of(path).mkdir(parents=True, exist_ok=True)
                elif path not in self.seen and path.stat().st_size <= size:
                    size -= path.stat().st_size
                    self._copy(path)

    def _copy(self, path: Path) -> None:
        self.seen.add(path)
        self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, self.copy_of(path))

    def fetch(self, copy: Path) -> None:
        """Bring in the original of a path within the copy, if it has been left out so far."""
        top = self.copy_of(Path(self.original.anchor))
        if copy.is_relative_to(top):
            path = Path(self.original.anchor, copy.relative_to(top))
            if path not in self.seen:
                self.seen.add(path)
                with suppress(OSError):
                    if not copy.parent.exists() and path.parent.is_dir():
                        copy.parent.mkdir(parents=True)
                    if not copy.exists() and path.is_file():
                        self._copy(path)


class _Names:
    """The file names that some code may mean: by a word, or by the start or end of a string."""

    def __init__(self, code: str) -> None:
        self.words = set(re.findall(r"\w+", code))
        pieces = set(re.findall(r"""(?<=['"/\\])[\w. ()-]{3,80}(?=['"/\\{*%])""", code))
        self._whole, self._starts = pieces, tuple(pieces)
        self._ends = tuple(re.findall(r"""(?<=\*)[\w.-]*\.\w+(?=['"])""", code))

    def __contains__(self, entry: os.DirEntry[str]) -> bool:
        name = entry.name
        stem, _, suffix = name.partition(".")
        is_module = stem in self.words and suffix.endswith(("py", "so", "pyd"))
        if is_module or name in self._whole:
            return True
        might_be = name in self.words or name.startswith(self._starts) or name.endswith(self._ends)
        return might_be and (not entry.is_file() or entry.stat().st_size < _MAX_GUESSED_BYTES)


def _entries(folder: Path, alone: bool) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            is_others = entry.path == _OURS or (alone and entry.name.endswith(".py"))
            if not is_others and entry.name not in _NEVER:
                yield entry


def _walk(folders: list[Path], alone: bool) -> Iterator[Path]:
    """Yield files and folders, the shallowest first."""
    waiting = deque(folders)
    while waiting:
        for entry in _entries(waiting.popleft(), alone):
            if entry.is_file():
                yield Path(entry.path)
            elif entry.is_dir() and not alone and not entry.name.startswith("."):
                yield Path(entry.path)
                waiting.append(Path(entry.path))

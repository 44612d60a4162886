"""A new copy of someone's work for each process. What lies around it comes in on request."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from focdle.judge.runner.machine import check_room, is_shortage
from focdle.judge.runner.surroundings import FROM_ABOVE


class Source(NamedTuple):
    """A user's file, as it is to be run."""

    path: Path
    root: Path  # The temporary folder in which the work is laid out.
    name: str  # What to call it in a report.
    parts: tuple[str, ...] = ()  # Its path, as its owner had it.
    top: Path | None = None  # Its author may have stood in any folder up to this one,
    elsewhere: tuple[Path, ...] = ()  # or in one of these.
    real: Mapping[Path, str] = {}  # The user's folder that each stands for, or "" for none.
    is_lone: bool = False  # Only this file was given.
    is_helped: bool = True  # What is not in its own folder may come from above.


class Workspace:
    def __init__(self, folder: Path, source: Source) -> None:
        self.root, self.temporary, self.home = folder / "work", folder / "tmp", folder / "home"
        self._source = source
        self.file = self._copy_of(source.path)
        self.folders = [f for f in self.file.parents if f.is_relative_to(self.root)]

    def fill(self) -> None:
        """What cannot be made, as its path is too long, is left out."""
        for path in [self._source.root, *sorted(self._source.root.rglob("*"))]:
            try:
                if path.is_dir():
                    self._copy_of(path).mkdir()
                else:
                    shutil.copy(path, self._copy_of(path))
            except OSError as error:
                if is_shortage(error):
                    raise
        self.temporary.mkdir()
        self.home.mkdir()
        check_room(self.temporary)

    def surroundings(self) -> dict[str, object]:
        """Give the arguments of `Surroundings`."""
        source, own = self._source, self.file.parent
        top = self._copy_of(source.top or source.path.parent)
        above = [folder for folder in own.parents if folder.is_relative_to(top)]
        return {
            "root": str(self.root),
            "own": str(own),
            "outer": list(map(str, [*above, *map(self._copy_of, source.elsewhere)])),
            "top": str(top) if source.top else "",
            "real": {str(self._copy_of(folder)): real for folder, real in source.real.items()},
            "is_helped": source.is_helped,
        }

    def from_above(self) -> list[str]:
        """Name what has been found above so far, by its path in the work."""
        notes = Path(f"{self.root}{FROM_ABOVE}")
        return os.fsdecode(notes.read_bytes()).split("\0")[:-1] if notes.exists() else []

    def _copy_of(self, path: Path) -> Path:
        return self.root / path.relative_to(self._source.root)

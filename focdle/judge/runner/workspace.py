"""A temporary copy of a user's folders, so that running their file changes none of their own.

The copy repeats each whole path under its own root, so relative paths lead where they did.
"""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from focdle.judge.runner.files import is_clutter
from focdle.judge.runner.machine import check_room, raise_if_shortage

MAX_FILES: Final = 1000
MAX_BYTES: Final = 250_000_000
_OURS: Final = Path(__file__).resolve().parents[2]  # The user may stand in our checkout.


class Source(NamedTuple):
    """A user's file, as it is to be run."""

    path: Path
    standing: Path  # The folder that it is run from.
    name: str  # What its owner calls it.


@dataclass
class Workspace:
    root: Path
    original: Path  # The user's file.
    standing: Path

    @property
    def file(self) -> Path:
        return self.copy_of(self.original)

    @property
    def temporary(self) -> Path:
        """Give the folder for the program's own temporary files, which go with the copy."""
        return self.root / ".tmp"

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

    def fill(self) -> bool:
        """Make the copy, and tell whether everything came within the limits."""
        code, folders = self.original.read_text("utf-8", "replace"), self._homes()
        if re.search(r"""['"]\.\.['"/\\]""", code):
            folders += [folder.parent for folder in folders[:2]]
        allowance = _Allowance(code, {self.root, self.original, _OURS}, MAX_FILES, MAX_BYTES)
        for folder in folders:
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.original, self.file)
        for folder in folders:
            if folder not in allowance.done:
                allowance.done.add(folder)
                try:
                    copy = self.copy_of(folder)
                    shutil.copytree(folder, copy, ignore=allowance.leave_out, dirs_exist_ok=True)
                except OSError as error:  # What we cannot read, the user's code could not either.
                    raise_if_shortage(error)
        if self.standing != self.original.parent:  # Its author may have stood beside it instead.
            for data in self.file.parent.iterdir():
                there = self.copy_of(self.standing / data.name)
                if data.suffix != ".py" and not there.exists() and data not in there.parents:
                    (shutil.copytree if data.is_dir() else shutil.copyfile)(data, there)
        self.temporary.mkdir()
        check_room(self.temporary)
        return allowance.is_enough


@dataclass
class _Allowance:
    """What is left of the limits, as `copytree` goes from folder to folder."""

    code: str
    done: set[Path]  # These are not to be copied, or not again.
    files: int
    size: int
    is_enough: bool = True

    def leave_out(self, folder: str, names: list[str]) -> set[str]:
        """Spend it first on what the code mentions, then on Python files, and then on the rest."""
        left_out = set(names)
        for name in sorted(names, key=self._urgency):
            path = Path(folder, name)
            if self.files == 0:
                self.is_enough = False
                break
            if path in self.done or is_clutter(name):
                continue
            if os.path.isdir(path) or os.path.isfile(path):  # Not a pipe, or a broken link.
                if (size := path.stat().st_size) <= self.size:
                    self.files, self.size = self.files - 1, self.size - size
                    left_out.remove(name)
                else:
                    self.is_enough = False
        return left_out

    def _urgency(self, name: str) -> tuple[bool, bool, str]:
        return name.partition(".")[0] not in self.code, not name.endswith(".py"), name

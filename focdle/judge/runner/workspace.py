"""A new copy of someone's work for each process, in which code runs where its author stood.

That may be any folder from the file's own up to the top. So it runs in its own, and whatever that
lacks is linked in from the nearest of the others that has it.
"""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from focdle.judge.runner.machine import check_room, is_shortage

GOES_UP: Final = re.compile(r"""['"]\.\.['"/\\]""")  # A path that starts with `..`.


class Source(NamedTuple):
    """A user's file, as it is to be run."""

    path: Path
    top: Path  # The folder that holds all of the work.
    name: str  # What to call it in a report.
    parts: tuple[str, ...] = ()  # Its path, as its owner had it.
    code: str = ""  # Of all the work.
    elsewhere: tuple[Path, ...] = ()  # Other folders in which its author may have stood.


class Workspace:
    def __init__(self, folder: Path, source: Source) -> None:
        self.root, self.temporary, self.home = folder / "work", folder / "tmp", folder / "home"
        self.file = self.root / source.path.relative_to(source.top)
        self.folders = [f for f in self.file.parents if f.is_relative_to(self.root)]
        self.folders += [self.root / other.relative_to(source.top) for other in source.elsewhere]
        self.links: dict[str, str] = {}  # Each linked Python file, and where it really is.
        self._source = source

    @property
    def package(self) -> list[str]:
        """List the folders of the file's package, outermost first, for `from . import`."""
        dots = max(map(len, re.findall(r"from +(\.+)", self._source.code)), default=1)
        folders = [self.file.parent]
        while folders[0].name.isidentifier() and folders[0] != self.root:
            if len(folders) >= dots and not (folders[0].parent / "__init__.py").exists():
                break
            folders.insert(0, folders[0].parent)
        return list(map(str, folders))

    def fill(self) -> None:
        top, own = self._source.top, self.file.parent
        paths = [path.relative_to(top) for path in sorted(top.rglob("*"))]
        for path in paths:
            _make(shutil.copy, top / path, self.root / path)
        copies = [self.root / path for path in paths]
        for folder in self.folders[1:]:
            self._link_in(copies, folder, own)
        if GOES_UP.search(self._source.code):
            for folder in self.folders[1:]:
                self._link_in(copies, folder.parent, own.parent)
        self.temporary.mkdir()
        self.home.mkdir()
        check_room(self.temporary)

    def _link_in(self, paths: list[Path], folder: Path, to: Path) -> None:
        """The way down is linked only if the code names it, so an extra folder changes nothing."""
        depth = len(folder.parts)
        way = to.parts[depth] if folder in to.parents else ""
        if re.search(rf"""['"}}][./\\]*{re.escape(way)}['"/\\]""", self._source.code):
            way = ""
        for path in paths:
            if path.parts[:-1][:depth] == folder.parts and path.parts[depth] != way:
                link = to.joinpath(*path.parts[depth:])
                if not (os.path.exists(link) or _would_mislead(link, to)):
                    _make(os.link, path, link)
                    if link.suffix == ".py":
                        self.links[str(link)] = str(path)


def _would_mislead(link: Path, folder: Path) -> bool:
    """A link must not make a package of the folder itself, or one that hides a nearer module."""
    if link.name != "__init__.py":
        return False
    return link.parent == folder or os.path.exists(f"{link.parent}.py")


def _make(copy: Callable[[Path, Path], object], original: Path, new: Path) -> None:
    """What cannot be made, as its path is too long or a file is in its way, is left out."""
    try:
        if original.is_dir():
            new.mkdir(parents=True)
        else:
            new.parent.mkdir(parents=True, exist_ok=True)
            copy(original, new)
    except OSError as error:
        if is_shortage(error):
            raise

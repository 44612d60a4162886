"""In the child, and in each Python that it starts: bring a file into the copy when code asks.

It comes from its own place among the user's files, where plain Python would find it. Failing that,
it comes by the same relative path from the nearest folder above. A file is either whole in the copy
or absent. This runs before all else, so it imports nothing of ours.
"""

import fnmatch
import json
import os
import re
import shutil
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from itertools import chain
from os.path import abspath, dirname, exists, isdir, isfile, join, lexists, normpath
from typing import Final, Self

SETTINGS: Final = "FOCDLE_SURROUNDINGS"  # This variable holds the fields of `Surroundings`.
SITE: Final = join(dirname(__file__), "site")
# Audit events that name a file which Python will not open itself.
_NAMES: Final = {"subprocess.Popen", "os.system", "os.posix_spawn", "ctypes.dlopen", "os.chdir"}
_NAMES.update({"sqlite3.connect", "os.chmod", "os.utime", "os.link", "_winapi.CopyFile2"})
_NAMES.update({"os.truncate", "os.symlink", "os.chown", "os.exec", "os.spawn"})
_REMOVES: Final = {"os.remove", "os.rmdir", "os.rename"}
_EVENTS: Final = _NAMES | _REMOVES | {"open", "import", "os.mkdir", "os.fwalk", "shutil.rmtree"}
_EVENTS.update({"glob.glob", "pathlib.Path.glob"})


def install() -> None:
    Surroundings(**json.loads(os.environ[SETTINGS])).install()


@dataclass
class Surroundings:
    root: str  # Of the copy. A *place* is a path in it.
    own: str  # The program's folder.
    above: list[str]  # The others in which its author may have stood, nearest first.
    top: str  # The outermost folder of the work.
    real: dict[str, str]  # The user's folder that a place stands for, or "" for none.

    def install(self) -> None:
        self._thread, self._gone = threading.local(), set[str]()
        system = sys.modules[os.name]  # Imports call this, and have their own way to look above.
        looks = [(os, "stat"), (os, "lstat"), (os, "access"), (system, "stat")]
        if sys.platform == "win32":  # From Python 3.12, these do not call `os.stat`.
            looks += [(os.path, name) for name in ("exists", "lexists", "isdir", "isfile")]
        for module, name in [*looks, (os, "listdir"), (os, "scandir"), (system, "listdir")]:
            setattr(module, name, self._wrapped(getattr(module, name), module is not system))
        sys.addaudithook(self._hear)
        sys.meta_path.append(self)
        sys.path_importer_cache.clear()  # Python may have listed a folder before it could ask.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [SITE, os.getenv("PYTHONPATH")]))

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        """Look for a module that Python did not find, unless it is one of another system's."""
        entries = (abspath(entry) for entry in path or sys.path if isinstance(entry, str))
        stems = (join(entry, name.rpartition(".")[2]) for entry in entries)
        folders = [dirname(other) for stem in stems for other in self._elsewhere(stem)]
        is_standard = name in sys.stdlib_module_names
        return None if is_standard else PathFinder.find_spec(name, folders + [SITE] * (not path))

    def _wrapped(self, call: Callable[..., object], above: bool) -> Callable[..., object]:
        @wraps(call)
        def answer(path: str | None = None, *others: object, **named: object) -> object:
            path = "." if path is None and call.__name__ in ("listdir", "scandir") else path
            with self._place(path if named.get("dir_fd") is None else None) as place:
                source = place and self._find(place, above)
                if path is not None and source and isdir(source):
                    self._bring(place, above)
                    if call.__name__ in ("listdir", "scandir"):
                        found = [_Entry(path, e) for e in self._entries(place, above).values()]
                        is_scan = call.__name__ == "scandir"
                        return _Listing(found) if is_scan else [entry.name for entry in found]
                elif source and source != place:  # To look at a file is not to open it.
                    path = os.path.realpath(source)
            return call(path, *others, **named)

        return answer

    def _hear(self, event: str, given: tuple[object, ...]) -> None:
        if event not in _EVENTS:
            return
        match event, given:
            case "open", (path, _, int(flags)):
                self._ask(path, above=not flags & os.O_CREAT, is_read=not flags & os.O_TRUNC)
            case "import", (_, path, *_):  # Only that of an extension has a path.
                self._ask(path)
            case "os.mkdir", (path, _, -1):  # -1 says that no descriptor stands for its folder.
                self._ask(path, above=False)
            case _, (path, *others, -1) if event in _REMOVES:
                self._gone.add(self._ask_for_all(path))
                self._ask(others[0] if others else None, above=False, is_read=False)
            case "shutil.rmtree", (path, None):
                self._gone.add(self._ask(path))
            case "os.fwalk", (path, *_):  # It goes by descriptors, which name no place.
                self._ask_for_all(path)
            case ("glob.glob", (str(pattern), _)) | ("pathlib.Path.glob", (_, str(pattern))):
                self._match_above(join(str(given[0]), pattern) if "Path" in event else pattern)
            case _ if event in _NAMES:
                for text in chain(*(item if isinstance(item, list) else [item] for item in given)):
                    for word in [text, *re.split(r"""[\s"'<>|;?]|file:""", str(text))]:
                        self._ask(word if isinstance(text, str | os.PathLike) else None)

    def _ask(self, path: object, *, above: bool = True, is_read: bool = True) -> str:
        with self._place(path) as place:
            if place:
                self._bring(dirname(place))
                if is_read:
                    self._bring(place, above)
                if not above:
                    self._make_own(place)
            return place

    def _ask_for_all(self, path: object) -> str:
        for folder, _, files in os.walk(place) if (place := self._ask(path)) else []:
            for name in files:
                self._ask(join(folder, name))
        return place

    def _match_above(self, pattern: str) -> None:
        """A pattern such as `*.txt` that matches nothing gets its matches from above."""
        with self._place(dirname(pattern)) as place:
            for other in [place, *self._elsewhere(place)] if place else []:
                if names := fnmatch.filter(self._entries(other), os.path.basename(pattern)):
                    for name in names if other != place else []:
                        self._bring(join(place, name))
                        self._make_own(join(place, name))
                    return

    @contextmanager
    def _place(self, path: object) -> Iterator[str]:
        """Give the place that code means, or "" if it is outside the copy or it is we who ask."""
        if not isinstance(path, str | bytes | os.PathLike) or vars(self._thread).get("is_busy"):
            yield ""
            return
        self._thread.is_busy = True
        try:
            name = os.fsdecode(path)
            for turn in re.finditer(r"[/\\]\.\.", name):  # `a/../b` is not there unless `a` is.
                self._bring(abspath(name[: turn.start()]))
            yield place if _is_in(place := abspath(name), self.root) else ""
        finally:
            self._thread.is_busy = False

    def _elsewhere(self, place: str) -> list[str]:
        """Take the same way from each folder above. From beyond the top it must lead back in."""
        if not _is_in(place, self.root):
            return []
        way = os.path.relpath(place, self.own)
        *others, back = (normpath(join(f, way)) for f in [*self.above, dirname(self.top)])
        return [p for p in others if _is_in(p, self.root)] + [back] * _is_in(back, self.top)

    def _layers(self, place: str) -> list[str]:
        """List a place, and then the user's path that it stands for."""
        folder = max((f for f in self.real if _is_in(place, f)), key=len, default="")
        real = self.real.get(folder)
        return [place, normpath(join(real, os.path.relpath(place, folder)))] if real else [place]

    def _find(self, place: str, above: bool) -> str:
        if lexists(place):
            return place
        if "__pycache__" in place.split(os.sep)[-2:] or self._is_gone(place):
            return ""
        places = [place, *self._elsewhere(place)] if above else [place]
        return next(filter(exists, chain(*map(self._layers, places))), "")

    def _is_gone(self, place: str) -> bool:
        return any(gone and _is_in(place, gone) for gone in self._gone)

    def _bring(self, place: str, above: bool = True) -> None:
        if (source := self._find(place, above)) not in ("", place):
            self._bring(dirname(place))
            if source not in self._layers(place):
                open(self._loan(place), "w").close()
            if isdir(source):
                os.makedirs(place, exist_ok=True)
            elif isfile(source):  # Another process must not see half of it.
                spare = f"{self.root}-{os.getpid()}-{threading.get_ident()}"
                os.replace(shutil.copy2(source, spare), place)

    def _loan(self, place: str) -> str:
        """Name the file that tells every process that what is at this place came from above."""
        return f"{self.root}-{zlib.crc32(os.fsencode(place))}"

    def _make_own(self, place: str) -> None:
        with suppress(OSError):
            os.remove(self._loan(place))

    def _entries(self, place: str, above: bool = True) -> dict[str, os.DirEntry[str]]:
        """List a folder as plain Python would, without what has come into it from above."""
        folders, found = self._layers(place), {}
        for other in self._elsewhere(place) if above and exists(self._loan(place)) else []:
            if lenders := list(filter(isdir, self._layers(other))):
                folders += lenders
                break
        for folder in filter(isdir, reversed(folders)):
            for entry in list(os.scandir(folder)):
                path = join(place, entry.name)
                if not (exists(self._loan(path)) if folder == place else self._is_gone(path)):
                    found[entry.name] = entry
        return found


def _is_in(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)


class _Entry:
    """An `os.DirEntry` of the user's, with its path in the copy."""

    def __init__(self, folder: str, real: os.DirEntry[str]) -> None:
        spelt = os.fsencode if isinstance(os.fspath(folder), bytes) else str
        self.name, self.path = spelt(real.name), spelt(join(os.fsdecode(folder), real.name))
        self._real = real

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def __fspath__(self) -> str | bytes:
        return self.path


class _Listing(chain[_Entry]):
    def __enter__(self) -> Self:
        return self

    def close(self, *exception: object) -> None:
        """It holds nothing open."""

    __exit__ = close

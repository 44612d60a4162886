"""In the child, and in each Python that it starts: bring a file into the copy when code asks.

It comes from its own place among the user's files, where plain Python would find it. Failing that,
code that is helped is led to the same relative path from the nearest folder above. A file is either
whole in the copy or absent. This runs before all else, so it imports nothing of ours.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from itertools import chain
from operator import call
from os import access
from os.path import abspath, dirname, exists, isdir, isfile, join, lexists, normpath, relpath
from threading import get_ident
from typing import Any, Final, Self

SETTINGS: Final = "FOCDLE_SURROUNDINGS"  # This variable holds the arguments of `Surroundings`.
FROM_ABOVE: Final = "-from-above"  # After the copy's path, this names a list of what came so.
SITE: Final = join(dirname(__file__), "site")
# What each function does with its first path. Imports call the system's own, such as `posix.stat`.
_USES: Final = {
    "look": "os.stat os.lstat os.access os.listxattr os.getxattr os.statvfs posix.stat nt.stat"
    + (" ntpath.exists ntpath.lexists ntpath.isdir ntpath.isfile" if os.name == "nt" else ""),
    "list": "os.listdir os.scandir posix.listdir nt.listdir",
    "open": "builtins.open io.open _io.open os.open os.chdir os.chmod os.chown os.utime os.link "
    "os.symlink os.truncate _sqlite3.connect _ctypes.dlopen _ctypes.LoadLibrary _winapi.CopyFile2",
    "make": "os.mkdir",
    "remove": "os.remove os.unlink os.rmdir os.rename os.replace",
}
_WITH_A_TARGET: Final = ("link", "symlink", "rename", "replace", "CopyFile2")
_KEYS: Final = ("file", "path", "database", "src", "dst")  # A path may be passed by these names.
_BINARY: Final = (".so", ".pyd", ".pyc")  # An import looks at these, and then opens them unheard.


def install() -> "Surroundings":
    return Surroundings(**json.loads(os.environ[SETTINGS]))


class Surroundings:
    def __init__(
        self, root: str, own: str, outer: list[str], top: str, real: dict[str, str], is_helped: bool
    ) -> None:
        self.root = root  # Of the copy. A *place* is a path in it.
        self.own, self.outer = own, outer  # The program's folder, and others, nearest first.
        self.top = top  # The outermost folder of the work, or "" if nothing may come from above.
        self.real = real  # The user's folder that a place stands for, or "" for none.
        self.is_helped = is_helped  # Or else what lies above is only noted.
        self.step_in: Callable[..., Any] = call  # The child's takes our turn, for any function.
        self._busy, self._gone = set[int](), set[str]()
        for use, names in _USES.items() if real or (outer and is_helped) else []:
            for module, _, name in (full.partition(".") for full in names.split()):
                with suppress(ImportError, AttributeError):  # It is another system's.
                    plain = getattr(import_module(module), name)
                    setattr(sys.modules[module], name, self._wrapped(plain, use, module != os.name))
        self._copy = import_module("shutil").copy2  # Only now, or it would keep the plain `open`.
        sys.meta_path.append(self)
        sys.path_importer_cache.clear()  # Python may have listed a folder before it could ask.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [SITE, os.getenv("PYTHONPATH")]))

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        """Look for a module that Python did not find, unless it is one of another system's."""
        if name.rpartition(".")[0] == "focdle":  # Python took ours, and not their plain folder.
            path = [join(entry, "focdle") for entry in self.in_the_work(sys.path)]
            if spec := PathFinder.find_spec(name, path):
                return spec
        spec = self.step_in(self.above, name, path or sys.path)
        return spec or (None if path else PathFinder.find_spec(name, [SITE]))

    def in_the_work(self, path: Sequence[object]) -> list[str]:
        return [abspath(e) for e in path if isinstance(e, str) and _is_in(abspath(e), self.root)]

    def above(
        self, name: str, path: Sequence[str], suits: Callable[[ModuleSpec], bool] = bool
    ) -> ModuleSpec | None:
        stems = (join(entry, name.rpartition(".")[2]) for entry in self.in_the_work(path))
        folders = [dirname(other) for stem in stems for other in self._elsewhere(stem)]
        spec = None if name in sys.stdlib_module_names else PathFinder.find_spec(name, folders)
        if not (spec and suits(spec)):
            return None
        self._note(spec.origin or next(iter(spec.submodule_search_locations or [])))
        return spec if self.is_helped else None

    def _wrapped(self, call: Callable[..., object], use: str, above: bool) -> Callable[..., object]:
        @wraps(call)
        def answer(*given: object, **named: object) -> object:
            if named.get("dir_fd") is not None or get_ident() in self._busy:
                return call(*given, **named)
            path, *others = [*given, *[named.pop(key) for key in _KEYS if key in named]] or [None]
            if use == "list":
                listing = self.step_in(self._unheard, self._listing, path, call.__name__, above)
                return call(path) if listing is None else listing
            if use == "remove" or path.__class__ is not str or not access(path, 0):
                mode = [*others, named.get("flags", named.get("mode"))][0]
                how = (use, mode if call.__name__ == "open" else None, above)
                path = self.step_in(self._unheard, self._lead, path, *how)
            if others and call.__name__ in _WITH_A_TARGET:
                others[0] = self.step_in(self._unheard, self._lead, others[0], "make", None, above)
            return call(path, *others, **named)

        return answer

    def _unheard(self, function: Callable[..., object], *arguments: object) -> object:
        """Let our own calls pass straight through the wrappers."""
        self._busy.add(get_ident())
        try:
            return function(*arguments)
        finally:
            self._busy.discard(get_ident())

    def _lead(self, path: object, use: str, mode: object, above: bool) -> object:
        """Make ready what code is about to use, and give the path by which it will find that."""
        if not isinstance(path, str | bytes | os.PathLike):
            return path
        name = os.fsdecode(path)
        for turn in re.finditer(r"[/\\]\.\.", name):  # `a/../b` is not there unless `a` is.
            self._bring(abspath(name[: turn.start()]))
        if not _is_in(place := abspath(name), self.root):
            return path
        is_new = mode & os.O_CREAT if isinstance(mode, int) else {*str(mode or "")} & {*"wax"}
        needed = dirname(place) if is_new or use == "make" else place
        if above and not self._find(needed):
            for other in [*filter(self._find, self._elsewhere(needed))][:1]:
                self._note(other)
                if self.is_helped:
                    path = place = other + place[len(needed) :]
        source = self._find(place)
        if use == "look" and source != place and isfile(source) and not name.endswith(_BINARY):
            return os.path.realpath(source)  # To look at a file is not to open it.
        self._bring(dirname(place))
        self._bring(place, whole=use == "remove")
        if use == "remove":
            self._gone.add(place)
        return path

    def _listing(self, path: str | None, function: str, above: bool) -> object:
        """Give what `listdir` or `scandir` would, or None if that can answer for itself."""
        spelt = "." if path is None else path
        folder = self._lead(spelt, "list", None, above)
        if not isinstance(folder, str | bytes | os.PathLike) or not isdir(folder):
            return None
        if not _is_in(place := abspath(os.fsdecode(folder)), self.root):
            return None
        entries = [_Entry(spelt, entry) for entry in self._entries(place)]
        return _Listing(entries) if function == "scandir" else [entry.name for entry in entries]

    def _note(self, place: str) -> None:
        """Tell the parent, from whichever process, that this was found above."""
        with open(f"{self.root}{FROM_ABOVE}", "ab") as notes:
            name = relpath(place, dirname(self.top)).replace(os.sep, "/")
            notes.write(os.fsencode(name) + b"\0")

    def _elsewhere(self, place: str) -> list[str]:
        """Take the same way from each folder above. From beyond the top it must lead back in."""
        if not (self.top and _is_in(place, self.root)):
            return []
        way = relpath(place, self.own)
        *others, back = (normpath(join(f, way)) for f in [*self.outer, dirname(self.top)])
        inside = [other for other in others if _is_in(other, self.root)]
        return [*inside, back] if _is_in(back, self.top) else inside

    def _layers(self, place: str) -> list[str]:
        """List a place, and then the user's path that it stands for."""
        folder = max((f for f in self.real if _is_in(place, f)), key=len, default="")
        real = self.real.get(folder)
        if not real or "__pycache__" in place.split(os.sep)[-2:] or self._is_gone(place):
            return [place]
        return [place, normpath(join(real, relpath(place, folder)))]

    def _find(self, place: str) -> str:
        return place if lexists(place) else next(filter(exists, self._layers(place)), "")

    def _is_gone(self, place: str) -> bool:
        return any(_is_in(place, gone) for gone in self._gone)

    def _bring(self, place: str, *, whole: bool = False) -> None:
        if (source := self._find(place)) not in ("", place):
            self._bring(dirname(place))
            if isdir(source):
                os.makedirs(place, exist_ok=True)
            elif isfile(source):  # Another process must not see half of it.
                spare = f"{self.root}-{os.getpid()}-{get_ident()}"
                os.replace(self._copy(source, spare), place)
        for entry in self._entries(place) if whole else []:
            self._bring(join(place, entry.name), whole=not entry.is_symlink())

    def _entries(self, place: str) -> list[os.DirEntry[str]]:
        """List a folder as plain Python would."""
        found = {}
        for folder in filter(isdir, reversed(self._layers(place))):
            for entry in list(os.scandir(folder)):
                if folder == place or not self._is_gone(join(place, entry.name)):
                    found[entry.name] = entry
        return list(found.values())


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

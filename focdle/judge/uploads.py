"""A zip is a folder. This lists and reads whatever was handed in, and makes one real folder of it.

No other module can tell whether a file was in a zip.
"""

import hashlib
import os
import re
import shutil
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import IO, Final, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

from focdle.judge.file_names import below, free_path, is_clutter, is_hidden, is_safe, listed
from focdle.judge.runner.files import MAX_PROGRAM_BYTES, UnreadableFile, head
from focdle.judge.runner.machine import is_shortage

MAX_FILES: Final = 1000
MAX_BYTES: Final = 250_000_000
MAX_NESTING: Final = 3  # Zips within zips, not counting the class's own.
_LIMIT: Final = f"{MAX_BYTES // 10**6} MB"
_QUOTED_ZIP: Final = r"""(?<=['"/\\])[^'"/\\\n]{1,200}\.zip(?=['"])"""
_IS_UTF_8: Final = 0x800  # A flag of a zip's entry.
_ENVIRONMENTS: Final = {"pyvenv.cfg", "bin", "Scripts", "include", "Include", "lib64", "share"}
_OURS: Final = os.path.realpath(Path(__file__).parents[1])  # The user may stand in our checkout.


class Changed(OSError):
    """A file is no longer the one that was listed."""

    def __str__(self) -> str:
        return f"{self.args[0]} has changed since the run began"


@dataclass(frozen=True)
class Upload:
    """A file that was handed in, or a folder, whose last part is empty."""

    parts: tuple[str, ...]  # Its path, as its owner had it.
    origin: str  # As whoever has the download would find it.
    size: int  # A zip declares this, and `zipfile` reads no more.
    _place: Path = field(repr=False)  # On disk: the file, or the outermost zip that holds it.
    _stamp: tuple[int, ...] = field(repr=False)  # Of that, when it was listed.
    _entries: tuple[ZipInfo, ...] = field(default=(), repr=False)  # The way from there, zip by zip.
    alias: str = ""  # Another first part, by which its owner's code may ask for it.

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    def open(self) -> IO[bytes]:
        return _open(self._place, self._entries)

    def text(self) -> str:
        """Read as much as a program may have. Why it cannot be read is said when it is unpacked."""
        with _unless_unreadable(lambda why: None), self.open() as file:
            return file.read(MAX_PROGRAM_BYTES).decode(errors="replace")
        return ""

    def checksum(self) -> object:
        if self._entries:
            return self._entries[-1].CRC
        with suppress(OSError), self._place.open("rb") as file:
            return self.size <= MAX_BYTES and hashlib.file_digest(file, "sha256").digest()
        return None


def upload_at(path: Path, *parts: str) -> Upload:
    stamp = _stamp(path)
    return Upload(parts or (path.name,), str(path), stamp[0], path, stamp)


def uploads_in(folder: Path, note: Callable[[str], None]) -> list[Upload]:
    """List a folder, level by level. Clutter is listed but not entered."""
    found: list[Upload] = []
    waiting, seen = deque([folder]), {os.path.realpath(folder), _OURS}
    while waiting:
        parent, paths = waiting.popleft(), []
        with _unless_unreadable(note, f"cannot read {parent}: "):
            paths = sorted(parent.iterdir())
        for path in paths:
            parts = path.parts[len(folder.parts) :]
            with _unless_unreadable(note, f"cannot read {path}: "):
                if path.is_file():
                    found.append(upload_at(path, *parts))
                elif path.is_dir() and (real := os.path.realpath(path)) not in seen:
                    found.append(Upload((*parts, ""), str(path), 0, path, ()))
                    seen.add(real)  # A link may lead back up.
                    if not is_clutter(path.name):
                        waiting.append(path)
    return found


def unzipped(upload: Upload) -> list[Upload]:
    """List a zip as `uploads_in` lists a folder."""
    try:
        if len(upload._entries) > MAX_NESTING:
            raise UnreadableFile(f"it is past the limit of {MAX_NESTING} zips within zips")
        entries = _archive(upload._place, upload._entries).infolist()
    except Exception as error:  # A damaged zip can raise nearly anything.
        if is_shortage(error):
            raise
        raise UnreadableFile(f"cannot read {upload.parts[-1]} as a zip: {error}") from error
    found = []
    for entry, name in zip(entries, map(_name_of, entries), strict=True):
        if any(parts := tuple(part for part in re.split(r"[/\\]+", name) if part != ".")):
            way = upload._place, upload._stamp, (*upload._entries, entry)
            found.append(Upload(parts, f"{upload.origin}/{name}", entry.file_size, *way))
    return found


def without_clutter(uploads: Sequence[Upload]) -> list[Upload]:
    """Leave out what a system or a tool made. Of a virtual environment, that is its own folders."""
    homes = [upload.parts[:-1] for upload in uploads if upload.parts[-1] == "pyvenv.cfg"]
    made = {(*home, name) for home in homes for name in _ENVIRONMENTS}
    depths = set(map(len, made))
    kept = (upload for upload in uploads if not any(map(is_clutter, upload.parts)))
    return [upload for upload in kept if made.isdisjoint(upload.parts[:n] for n in depths)]


def inside(entry: Sequence[Upload]) -> list[Upload]:
    """List what a folder or a zip holds, given all that has its name. A file holds nothing."""
    if len(entry[0].parts) == 1 and entry[0].is_zip:
        with suppress(UnreadableFile):  # Why is said when it is unpacked.
            return unzipped(entry[0])
    return [replace(upload, parts=upload.parts[1:]) for upload in entry if any(upload.parts[1:])]


@contextmanager
def reading(uploads: Iterable[Upload] = ()) -> Iterator[None]:
    """Keep zips open meanwhile. Then raise `Changed`, unless these files are as they were."""
    try:
        yield
    finally:
        _archive.cache_clear()
        for place, stamp in _stamps(uploads).items():
            if stamp and not (place.is_file() and _stamp(place) == stamp):
                raise Changed(place)


def stamps_at(path: Path) -> dict[Path, tuple[int, ...]]:
    return _stamps(uploads_in(path, lambda why: None) if path.is_dir() else [upload_at(path)])


def check_unchanged(path: Path, before: dict[Path, tuple[int, ...]]) -> None:
    if changes := stamps_at(path).items() ^ before.items():
        raise Changed(min(changes)[0])


def _stamps(uploads: Iterable[Upload]) -> dict[Path, tuple[int, ...]]:
    """Sum up each file on disk. To look at one, or at its folder, may write a hidden file."""
    return {u._place: u._stamp for u in uploads if not any(map(is_hidden, u.parts))}


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ino


def _open(place: Path, entries: tuple[ZipInfo, ...]) -> IO[bytes]:
    return _archive(place, entries[:-1]).open(entries[-1]) if entries else place.open("rb")


@lru_cache(maxsize=8)  # One that drops out closes itself.
def _archive(place: Path, entries: tuple[ZipInfo, ...]) -> ZipFile:
    return ZipFile(_open(place, entries) if entries else place)


def _name_of(entry: ZipInfo) -> str:
    """macOS does not flag its names as UTF-8, and keeps accents apart from their letters."""
    name = entry.filename
    with suppress(UnicodeError):
        name = name if entry.flag_bits & _IS_UTF_8 else name.encode("cp437").decode()
    return normalize("NFC", name)


@contextmanager
def _unless_unreadable(note: Callable[[str], None], start: str = "") -> Iterator[None]:
    """A damaged, locked or deep file costs only itself. A full disk is not its fault."""
    try:
        yield
    except Exception as error:
        if is_shortage(error):
            raise
        note(f"{start}{getattr(error, 'strerror', None) or error}")


class File(NamedTuple):
    path: Path  # In the temporary folder.
    name: str  # As its owner would list it.
    origin: str


@dataclass
class Folder:
    """A temporary folder of what was handed in, within the limits."""

    root: Path
    files: list[File] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # What could not be read, and why.
    _quoted_zips: set[str] = field(default_factory=set)  # In its Python files.
    # What comes out of zips has limits of its own, or else a zip would count twice.
    _bytes: Counter[bool] = field(default_factory=Counter)
    _files: Counter[bool] = field(default_factory=Counter)

    def add(self, uploads: Sequence[Upload], at: Path, prefix: str = "", depth: int = 0) -> None:
        """Lay out some files: Python near the top, and then the rest, the hidden ones last."""
        wanted = without_clutter(uploads)
        folders = [upload for upload in wanted if not upload.parts[-1]]
        files = [upload for upload in wanted if upload.parts[-1]]
        files.sort(key=lambda u: (any(map(is_hidden, u.parts)), len(u.parts), not u.is_zip))
        ordered = dict.fromkeys([*[u for u in files if _is_python(u)][: MAX_FILES // 2], *files])
        paths = {upload: self.put(upload, at, prefix) for upload in self._afford(ordered, prefix)}
        for upload in folders[:MAX_FILES]:  # Code may write to one that is empty.
            with suppress(OSError):
                below(at, upload.parts[:-1]).mkdir(parents=True, exist_ok=True)
        aliases = {}
        for upload in wanted:
            if path := paths.get(upload):
                name = prefix + "/".join(upload.parts)
                self.files.append(File(path, name, upload.origin))
                aliases[at / path.parts[len(at.parts)]] = upload.alias
                if upload.is_zip and (opened := self._open_zip(upload, path, name, depth)):
                    aliases[opened] = upload.alias[:-4] if len(upload.parts) == 1 else ""
        for path, alias in aliases.items():
            if alias and path.exists():
                with _unless_unreadable(self.refusals.append, f"cannot read {alias}: "):
                    (shutil.copytree if path.is_dir() else shutil.copy)(path, free_path(at, alias))

    def put(self, upload: Upload, at: Path, prefix: str = "") -> Path | None:
        """Copy one file, and give its new place."""
        name = prefix + "/".join(upload.parts)
        if not is_safe(upload.parts):
            self.notes.append(f"{name} was left out, as it would land outside the student's folder")
            return None
        with _unless_unreadable(self.refusals.append, f"cannot read {name[-200:]}: "):
            path = free_path(below(at, upload.parts[:-1]), upload.parts[-1])
            path.parent.mkdir(parents=True, exist_ok=True)
            with upload.open() as source, path.open("xb") as copy:
                shutil.copyfileobj(source, copy)
            path.chmod(0o700)  # A zip may not say which files can be run.
            if _is_python(upload) and b".zip" in (code := head(path)):
                self._quoted_zips |= set(re.findall(_QUOTED_ZIP, code.decode(errors="replace")))
            return path
        return None

    def _afford(self, uploads: Iterable[Upload], prefix: str) -> Iterator[Upload]:
        left_out = []
        for upload in uploads:
            kind, name = bool(upload._entries), prefix + "/".join(upload.parts)
            if self._bytes[kind] + upload.size <= MAX_BYTES and self._files[kind] < MAX_FILES:
                self._bytes[kind] += upload.size
                self._files[kind] += 1
                yield upload
            else:
                left_out.append(name)
        if left_out:
            limits = f"the limit of {_LIMIT} or {MAX_FILES:,} files"
            self.refusals.append(f"{listed(left_out)} would take the work over {limits}")

    def _open_zip(self, upload: Upload, path: Path, name: str, depth: int) -> Path | None:
        """Make `game/` of `game.zip`, whether or not the zip holds that name. It may be a file."""
        if depth == MAX_NESTING:
            self.refusals.append(f"{name} is past the limit of {depth} zips within zips")
            return None
        try:
            inside = unzipped(replace(upload_at(path, *upload.parts), origin=upload.origin))
        except UnreadableFile as error:
            if b"PK".startswith(head(path)[:2]):  # As every zip does, even a damaged one.
                self.refusals.append(str(error))
            else:
                self.notes.append(f"{name} is not a zip, whatever its name says")
            return None
        stem, prefix, inside = upload.parts[-1][:-4], f"{name}/", without_clutter(inside)
        own_names = {stem, upload.alias[:-4] or stem}
        with _unless_unreadable(self.refusals.append, f"cannot read {name}: "):
            made = free_path(path.parent, stem)
            if len(inside) == 1 and "/".join(inside[0].parts) in own_names:
                self.add([replace(inside[0], parts=(stem,))], path.parent, prefix, depth + 1)
                return made
            if {u.parts[:-1][:1] for u in inside} in [{(own,)} for own in own_names]:
                prefix += f"{inside[0].parts[0]}/"
                inside = [replace(u, parts=u.parts[1:]) for u in inside]
            # Code may unzip it only if the folder is not there, and asks that before it opens it.
            if self._quoted_zips & {upload.parts[-1], upload.alias}:
                made = free_path(path.parent, f"{stem}_zip")
            self.add(inside, made, prefix, depth + 1)
            return made
        return None


def _is_python(upload: Upload) -> bool:
    return upload.parts[-1].lower().endswith(".py")

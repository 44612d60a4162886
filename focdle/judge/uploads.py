"""List and read whatever was handed in. A zip is listed as a folder is."""

import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import islice, pairwise
from pathlib import Path
from typing import IO, Final
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

from returns.curry import partial

from focdle.judge.file_names import is_clutter, is_hidden
from focdle.judge.runner.files import MAX_PROGRAM_BYTES, UnreadableFile
from focdle.judge.runner.machine import is_shortage

MAX_NESTING: Final = 3  # Zips within zips, not counting the class's own, and links within links.
_HAS_PASSWORD, _IS_UTF_8 = 0x1, 0x800  # Flags of a zip's entry.
_ENVIRONMENTS: Final = {"pyvenv.cfg", "bin", "Scripts", "include", "Include", "lib64", "share"}
_OURS: Final = Path(__file__).resolve().parents[1]  # The user may stand in our checkout.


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
    fault: str = ""  # Why it cannot be read, if the listing shows that.
    doubt: str = ""  # A note, if its name can be read in another way.

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    @property
    def is_python(self) -> bool:
        return self.parts[-1].lower().endswith(".py")

    @property
    def is_zipped(self) -> bool:
        return bool(self._entries)

    @property
    def refusal(self) -> str:
        return self.fault and f"cannot read {self.origin}: {self.fault}"

    def copied_to(self, path: Path) -> "Upload":
        return replace(self, _place=path, _entries=())

    def open(self) -> IO[bytes]:
        if self.fault:
            raise UnreadableFile(self.fault)
        return _open(self._place, self._entries)

    def text(self) -> str:
        """Read as much as a program may have. Why it cannot be read is said when it is unpacked."""
        with unless_unreadable(lambda why: None), self.open() as file:
            return file.read(MAX_PROGRAM_BYTES).decode(errors="replace")
        return ""

    def checksum(self) -> int | None:
        """Give what a zip would note of it. The first 256 MiB are more than is ever copied."""
        if self._entries:
            return self._entries[-1].CRC
        with unless_unreadable(lambda why: None), self.open() as file:
            pieces = islice(iter(partial(file.read, 1 << 20), b""), 256)
            return reduce(lambda so_far, piece: zlib.crc32(piece, so_far), pieces, 0)
        return None


def upload_at(path: Path, *parts: str) -> Upload:
    stamp = _stamp(path)
    return Upload(parts or (path.name,), str(path), stamp[0], path, stamp)


def uploads_in(folder: Path) -> list[Upload]:
    """List a folder, level by level, through its links. Clutter is listed but not entered."""
    found: list[Upload] = []
    waiting = deque((path, [folder.resolve()]) for path in sorted(folder.iterdir()))
    while waiting:
        path, way = waiting.popleft()  # The way is where each folder above it really is.
        parts, faults = path.parts[len(folder.parts) :], [""]
        with unless_unreadable(faults.append):
            if path.is_file():
                found.append(upload_at(path, *parts))
                continue
            way, parts = _entered(path, way), (*parts, "")
            if not (is_clutter(path.name) or way[-1] == _OURS):
                waiting += [(inner, way) for inner in sorted(path.iterdir())]
        found.append(Upload(parts, str(path), 0, path, (), fault=faults[-1]))
    return found


def _entered(path: Path, way: list[Path]) -> list[Path]:
    if not path.is_dir():
        raise OSError("it is a link that leads nowhere" if path.is_symlink() else "it is no file")
    real = path.resolve()
    if any(folder.is_relative_to(real) for folder in way):
        raise OSError("it is a link that leads back to a folder above it")
    if sum(inner.parent != outer for outer, inner in pairwise([*way, real])) > MAX_NESTING:
        raise OSError(f"it is past the limit of {MAX_NESTING} links within links")
    return [*way, real]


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
            fault = "it has a password" if entry.flag_bits & _HAS_PASSWORD else ""
            origin, doubt = f"{upload.origin}/{name}", _doubt_about(entry, name)
            found.append(Upload(parts, origin, entry.file_size, *way, fault=fault, doubt=doubt))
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
    held = list(map(_held_by, entry))
    if not any(held):
        return []
    # A file with a folder's name, or a damaged copy of a zip, stands among what the others hold.
    whole = ([upload] if upload.parts[-1] else [] for upload in entry)
    return [upload for some, one in zip(held, whole, strict=True) for upload in some or one]


def _held_by(upload: Upload) -> list[Upload]:
    if len(upload.parts) == 1 and upload.is_zip and not upload.fault:
        with suppress(UnreadableFile):  # Why is said when it is unpacked.
            return unzipped(upload)
    is_inside = any(upload.parts[1:]) or (upload.fault and upload.parts[1:])
    return [replace(upload, parts=upload.parts[1:])] if is_inside else []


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
    return _stamps(uploads_in(path) if path.is_dir() else [upload_at(path)])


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
    if entry.filename != ZipInfo(entry.orig_filename).filename:  # From the Unicode Path field.
        return normalize("NFC", entry.filename)
    name = entry.orig_filename.partition("\0")[0]  # On Windows, `filename` has no backslashes.
    with suppress(UnicodeError):
        name = name if entry.flag_bits & _IS_UTF_8 else name.encode("cp437").decode()
    return normalize("NFC", name)


def _doubt_about(entry: ZipInfo, name: str) -> str:
    """In Shift-JIS and its like, a letter may end in the byte of a backslash."""
    is_unread = not entry.flag_bits & _IS_UTF_8 and name == entry.orig_filename
    if is_unread and re.search(r"[^\0-\x7f]\\", name):
        return f"the name {name} is not in UTF-8, and we read its \\ as the end of a folder's name"
    return ""


@contextmanager
def unless_unreadable(note: Callable[[str], None], start: str = "") -> Iterator[None]:
    """A damaged, locked or deep file costs only itself. A full disk is not its fault."""
    try:
        yield
    except Exception as error:
        if is_shortage(error):
            raise
        note(f"{start}{getattr(error, 'strerror', None) or error}")

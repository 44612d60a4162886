"""One student's files, laid out in a temporary folder with their zips unpacked, within limits."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Final, NamedTuple
from zipfile import ZipFile

from focdle.judge.laws import TASKS
from focdle.judge.runner.files import UnreadableFile, head, is_clutter, programs_in
from focdle.judge.runner.workspace import MAX_BYTES, MAX_FILES, Source

MAX_NESTING: Final = 3  # Zips within zips, not counting the class's own.
_LISTED: Final = 10


@dataclass(frozen=True)
class Upload:
    """A file that was handed in. A folder's last part is empty."""

    parts: tuple[str, ...]  # Its path, as its owner had it.
    place: Path  # The file, or the zip that holds it.
    index: int | None = None  # Of its entry in that zip.
    number: int = 0  # The site's, which rises with time.


def uploads_in_zip(path: Path) -> list[Upload]:
    try:
        with ZipFile(path) as archive:
            paths = [re.split(r"[/\\]+", entry.filename) for entry in archive.infolist()]
    except Exception as error:  # A damaged zip can raise nearly anything.
        raise UnreadableFile(f"cannot read {path.name} as a zip: {error}") from error
    cleaned = (tuple(part for part in parts if part != ".") or ("",) for parts in paths)
    return [Upload(parts, path, index) for index, parts in enumerate(cleaned) if parts != ("",)]


def is_safe(parts: Sequence[str]) -> bool:
    """Tell whether a path stays below the folder that it starts in, on any system."""
    return parts[0] != "" and not any(re.fullmatch(r"\.\.[. ]*|\w:.*", part) for part in parts)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


class _File(NamedTuple):
    path: Path  # In the temporary folder.
    name: str  # As its owner would list it.
    origin: str  # As whoever has the upload would find it.


@dataclass
class Work:
    root: Path
    files: list[_File] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # What could not be read, and why.
    _size: int = 0  # What has come out of zips so far.
    _count: int = 0

    def sources(self) -> list[Source]:
        origins = {file.path: file.origin for file in self.files}
        found = programs_in(self.root, TASKS, self.refusals.append)
        if len(origins) == 1:  # A lone Python file is the program, whatever it holds.
            found = found or [path for path in origins if path.suffix.lower() == ".py"]
        return [Source(path, self.root, origins.get(path, path.name)) for path in found]

    def why_missing(self, names: Sequence[str]) -> list[str]:
        """Say why these functions were not found."""
        others = [file for file in self.files if file.path.suffix.lower() != ".py"]
        definition = re.compile(rf"(?m)^def +({'|'.join(names)})\b".encode())
        if misnamed := [
            f"{file.name}: rename it to end in .py"
            for file in others
            if file.path.stem.lower().endswith(".py")
            or (file.path.suffix.lower() != ".zip" and definition.search(head(file.path)))
        ]:
            return misnamed
        if len(others) < len(self.files):
            return [f"no file defines {' or '.join(names)}"]
        if not others:
            return ["no file was handed in"]
        verb = "was" if len(others) == 1 else "were"
        return [f"only {listed([file.name for file in others])} {verb} handed in"]

    def add(self, uploads: Sequence[Upload], folder: _File, depth: int) -> None:
        """Lay out some files, which are all on disk or all in one zip. Then open their zips."""
        done = len(self.files)
        files = [u for u in uploads if u.parts[-1] and not any(map(is_clutter, u.parts))]
        if files and files[0].index is not None:
            self._unzip(files, folder)
        else:
            for upload in files:
                self._write(upload, folder, str(upload.place), partial(_on_disk, upload.place))
        for file in [file for file in self.files[done:] if file.path.suffix.lower() == ".zip"]:
            if depth == MAX_NESTING:
                self.refusals.append(f"{file.name} is past the limit of {depth} zips within zips")
                continue
            beside = file.path.with_name(file.path.name.replace(".", "_"))  # A name for a package.
            try:
                inside = _File(beside, f"{file.name}/", f"{file.origin}/")
                self.add(uploads_in_zip(file.path), inside, depth + 1)
            except UnreadableFile as error:
                self.refusals.append(str(error))

    def _unzip(self, files: Sequence[Upload], folder: _File) -> None:
        """Go by the sizes that a zip declares, as `zipfile` reads no more than those."""
        with ZipFile(files[0].place) as archive:
            entries = [archive.infolist()[upload.index or 0] for upload in files]
            size, count = self._size + sum(e.file_size for e in entries), self._count + len(files)
            if size > MAX_BYTES or count > MAX_FILES:
                limit = f"{MAX_BYTES // 10**6} MB" if size > MAX_BYTES else f"{MAX_FILES:,} files"
                what = folder.name.rstrip("/") or "the work"
                self.refusals.append(f"{what} unpacks to over the limit of {limit}")
                return
            self._size, self._count = size, count
            for upload, entry in zip(files, entries, strict=True):
                origin = (folder.origin or f"{upload.place.name}/") + entry.filename
                self._write(upload, folder, origin, partial(archive.open, entry))

    def _write(
        self, upload: Upload, folder: _File, origin: str, read: Callable[[], IO[bytes]]
    ) -> None:
        name = folder.name + "/".join(upload.parts)
        if not is_safe(upload.parts):
            self.notes.append(f"{name} was left out, as it would land outside the student's folder")
            return
        path, made = folder.path.joinpath(*upload.parts), False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with read() as source, path.open("xb") as copy:
                made = True
                shutil.copyfileobj(source, copy)
            self.files.append(_File(path, name, origin))
        except Exception as error:  # It may be damaged or encrypted, or have an impossible name.
            if made:
                path.unlink()
            self.refusals.append(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")


def _on_disk(path: Path) -> IO[bytes]:
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise UnreadableFile(f"it is not a file of up to {MAX_BYTES // 10**6} MB")
    return path.open("rb")


@contextmanager
def unpacked(uploads: Sequence[Upload]) -> Iterator[Work]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (root := Path(scratch, "work")).mkdir()  # What lies one folder up is then nobody else's.
        work = Work(root)
        work.add(uploads, _File(root, "", ""), 0)
        yield work

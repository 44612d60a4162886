"""One student's files, laid out in a temporary folder with their zips unpacked, within limits."""

import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Final, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile

from focdle.judge.file_names import free_path, is_safe, name_of, names_for
from focdle.judge.laws import TASKS
from focdle.judge.runner.files import (
    MAX_PROGRAMS,
    UnreadableFile,
    defined_names,
    head,
    is_clutter,
    programs_among,
)
from focdle.judge.runner.machine import raise_if_shortage
from focdle.judge.runner.workspace import MAX_BYTES, MAX_FILES, Source

MAX_NESTING: Final = 3  # Zips within zips, not counting the class's own.
_LISTED: Final = 10
_LIMIT: Final = f"{MAX_BYTES // 10**6} MB"


@dataclass(frozen=True)
class Upload:
    """A file that was handed in. A folder's last part is empty."""

    parts: tuple[str, ...]  # Its path, as its owner had it.
    place: Path  # The file, or the zip that holds it.
    index: int | None = field(default=None, repr=False)  # Of its entry in that zip.
    checksum: int = 0  # Of that entry.
    alias: str = ""  # Another name by which its owner's code may ask for it.


def uploads_in_zip(path: Path) -> list[Upload]:
    try:
        with ZipFile(path) as archive:
            entries = archive.infolist()
    except Exception as error:  # A damaged zip can raise nearly anything.
        raise_if_shortage(error)
        raise UnreadableFile(f"cannot read {path.name} as a zip: {error}") from error
    paths = (tuple(p for p in re.split(r"[/\\]+", name_of(e)) if p != ".") for e in entries)
    return [Upload(parts, path, n, entries[n].CRC) for n, parts in enumerate(paths) if any(parts)]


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
        in_order = sorted(origins, key=lambda path: (path.parent.parts, path.name))
        found = list(programs_among(in_order, TASKS, self.refusals.append))
        if (
            len(origins) == 1 and not self.refusals
        ):  # A lone file is the program, whatever it holds.
            found = found or [path for path in origins if path.suffix.lower() == ".py"]
        extra = _least_needed(found) if len(found) > MAX_PROGRAMS else []
        if names := listed([file.name for file in self.files if file.path in extra]):
            self.notes.append(f"only {MAX_PROGRAMS} programs are checked, which left out {names}")
        return [Source(path, self.root, origins[path]) for path in found if path not in extra]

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
                if upload.place.stat().st_size > MAX_BYTES or not upload.place.is_file():
                    self.refusals.append(f"{upload.parts[-1]} is not a file of up to {_LIMIT}")
                else:
                    self._write(upload, folder, str(upload.place), partial(FileIO, upload.place))
        for file in [file for file in self.files[done:] if file.path.suffix.lower() == ".zip"]:
            if depth == MAX_NESTING:
                self.refusals.append(f"{file.name} is past the limit of {depth} zips within zips")
                continue
            beside = file.path.with_name(file.path.name.replace(".", "_"))  # A name for a package.
            try:
                inside = _File(beside, f"{file.name}/", f"{file.origin}/")
                self.add(uploads_in_zip(file.path), inside, depth + 1)
            except UnreadableFile as error:
                if b"PK".startswith(head(file.path)[:2]):  # As every zip does, even a damaged one.
                    self.refusals.append(str(error))
                else:
                    self.notes.append(f"{file.name} is not a zip, whatever its name says")

    def _unzip(self, files: Sequence[Upload], folder: _File) -> None:
        """Go by the sizes that a zip declares, as `zipfile` reads no more than those."""
        with ZipFile(files[0].place) as archive:
            entries = {upload: archive.infolist()[upload.index or 0] for upload in files}
            left_out = []
            for upload in sorted(files, key=_urgency):
                size = self._size + entries[upload].file_size
                if size > MAX_BYTES or self._count == MAX_FILES:
                    left_out.append(folder.name + "/".join(upload.parts))
                    del entries[upload]
                else:
                    self._size, self._count = size, self._count + 1
            if left_out:
                limits = f"the limit of {_LIMIT} or {MAX_FILES:,} files"
                self.refusals.append(f"{listed(left_out)} would unpack to over {limits}")
            for upload, entry in entries.items():
                origin = (folder.origin or f"{upload.place.name}/") + name_of(entry)
                self._write(upload, folder, origin, partial(archive.open, entry))

    def _write(
        self, upload: Upload, folder: _File, origin: str, read: Callable[[], IO[bytes]]
    ) -> None:
        name = folder.name + "/".join(upload.parts)
        if not is_safe(upload.parts):
            self.notes.append(f"{name} was left out, as it would land outside the student's folder")
            return
        *folders, last = (normalize("NFC", part) for part in upload.parts)
        parent = folder.path.joinpath(*(next(names_for(part)) for part in folders))
        try:
            parent.mkdir(parents=True, exist_ok=True)
            with read() as source, (path := free_path(parent, last)).open("xb") as copy:
                shutil.copyfileobj(source, copy)
            if upload.alias:
                shutil.copyfile(path, free_path(parent, upload.alias))
            self.files.append(_File(path, name, origin))
        except Exception as error:  # It may be damaged or encrypted, or have too long a path.
            raise_if_shortage(error)
            self.refusals.append(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")


def _urgency(upload: Upload) -> tuple[int, bool]:
    """Put first what is near the top, as a library's files are not, and then programs."""
    return len(upload.parts), not upload.parts[-1].lower().endswith((".py", ".zip"))


def _least_needed(programs: list[Path]) -> list[Path]:
    """List those past the limit. The course's name counts most, and then a function few have."""
    defined = {path: TASKS.keys() & defined_names(head(path)) for path in programs}
    holders = Counter(name for names in defined.values() for name in names)

    def need(path: Path) -> tuple[bool, int]:
        rarest = min((holders[name] for name in defined[path]), default=len(programs) + 1)
        return path.name.lower() != "program.py", rarest

    return sorted(programs, key=need)[MAX_PROGRAMS:]


@contextmanager
def unpacked(uploads: Sequence[Upload]) -> Iterator[Work]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (root := Path(scratch, "work")).mkdir()  # What lies one folder up is then nobody else's.
        work = Work(root)
        work.add(uploads, _File(root, "", ""), 0)
        yield work

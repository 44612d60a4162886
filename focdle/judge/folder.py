"""Make one real folder of whatever was handed in. Nothing after this knows of zips."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final, NamedTuple

from focdle.judge.file_names import below, free_path, is_hidden, is_safe, listed_whole
from focdle.judge.runner.files import UnreadableFile, head
from focdle.judge.uploads import MAX_NESTING, Upload, unless_unreadable, unzipped, without_clutter

MAX_FILES: Final = 1000
MAX_BYTES: Final = 250_000_000
_QUOTED_ZIP: Final = r"""(?<=['"/\\])[^'"/\\\n]{1,200}\.zip(?=['"])"""


class File(NamedTuple):
    path: Path  # In the temporary folder.
    name: str  # As its owner would list it.
    origin: str

    def text(self) -> str:
        """Read it well enough to find names in it, even if it is in UTF-16."""
        return head(self.path).replace(b"\0", b"").decode(errors="replace")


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
        self.notes += [upload.doubt for upload in wanted if upload.doubt]
        self.refusals += [upload.refusal for upload in wanted if upload.fault]
        folders = [upload for upload in wanted if not upload.parts[-1]]
        files = [upload for upload in wanted if upload.parts[-1] and not upload.fault]
        files.sort(key=lambda u: (any(map(is_hidden, u.parts)), len(u.parts), not u.is_zip))
        ordered = dict.fromkeys([*[u for u in files if u.is_python][: MAX_FILES // 2], *files])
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
                with unless_unreadable(self.refusals.append, f"cannot read {alias}: "):
                    (shutil.copytree if path.is_dir() else shutil.copy)(path, free_path(at, alias))

    def put(self, upload: Upload, at: Path, prefix: str = "") -> Path | None:
        """Copy one file, and give its new place."""
        name = prefix + "/".join(upload.parts)
        if not is_safe(upload.parts):
            self.notes.append(f"{name} was left out, as it would land outside the student's folder")
            return None
        with unless_unreadable(self.refusals.append, f"cannot read {name}: "):
            path = free_path(below(at, upload.parts[:-1]), upload.parts[-1])
            path.parent.mkdir(parents=True, exist_ok=True)
            with upload.open() as source, (self.root.parent / "part").open("wb") as copy:
                shutil.copyfileobj(source, copy)
            Path(copy.name).rename(path)  # Only now is it known to be whole.
            path.chmod(0o700)  # A zip may not say which files can be run.
            if upload.is_python and b".zip" in (code := head(path)):
                self._quoted_zips |= set(re.findall(_QUOTED_ZIP, code.decode(errors="replace")))
            return path
        return None

    def _afford(self, uploads: Iterable[Upload], prefix: str) -> Iterator[Upload]:
        left_out = []
        for upload in uploads:
            kind, name = upload.is_zipped, prefix + "/".join(upload.parts)
            if self._bytes[kind] + upload.size <= MAX_BYTES and self._files[kind] < MAX_FILES:
                self._bytes[kind] += upload.size
                self._files[kind] += 1
                yield upload
            else:
                left_out.append(name)
        if left_out:
            limits = f"the limit of {MAX_BYTES // 10**6} MB or {MAX_FILES:,} files"
            self.refusals.append(f"{listed_whole(left_out)} would take the work over {limits}")

    def _open_zip(self, upload: Upload, path: Path, name: str, depth: int) -> Path | None:
        """Make `game/` of `game.zip`, whether or not the zip holds that name. It may be a file."""
        if depth == MAX_NESTING:
            self.refusals.append(f"{name} is past the limit of {depth} zips within zips")
            return None
        try:
            inside = unzipped(upload.copied_to(path))
        except UnreadableFile as error:
            if b"PK".startswith(head(path)[:2]):  # As every zip does, even a damaged one.
                self.refusals.append(str(error))
            else:
                self.notes.append(f"{name} is not a zip, whatever its name says")
            return None
        stem, prefix, inside = upload.parts[-1][:-4], f"{name}/", without_clutter(inside)
        own_names = {stem, upload.alias[:-4] or stem}
        with unless_unreadable(self.refusals.append, f"cannot read {name}: "):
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

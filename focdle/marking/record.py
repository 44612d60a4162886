"""Who is done in an unfinished run, kept on disk so that the same command can go on from there."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from shutil import rmtree

from focdle.marking.contest import Contest, Entry
from focdle.marking.marks import Marked
from focdle.marking.students import Student


@dataclass(frozen=True)
class Slot:
    """Where one student's result is kept. Its name sums up all that the result depends on."""

    path: Path

    def save(self, marked: Marked) -> None:
        self.path.write_text(json.dumps(asdict(marked)))

    def load(self) -> Marked | None:
        """A file that a stop cut short is not JSON, so its student is marked again."""
        with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
            fields = json.loads(self.path.read_text())
            return Marked(**fields | {"entry": Entry(**fields["entry"])})
        return None


class Unfinished:
    def __init__(self, out: Path, contest: Contest) -> None:
        self.folder, self._settings = out / ".unfinished", (version("focdle"), contest)

    def slot(self, student: Student) -> Slot:
        digest = hashlib.sha256(ascii((self._settings, student)).encode())
        for upload in student.files:
            if upload.index is None and upload.place.is_file():  # In a zip, each has its checksum.
                with suppress(PermissionError), upload.place.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return Slot(self.folder / f"{digest.hexdigest()[:32]}.json")

    def has_results(self) -> bool:
        return any(any(folder.iterdir()) for folder in self._folders())

    def new_draft(self) -> Path:
        rmtree(draft := self.folder / "results", ignore_errors=True)
        return draft

    def delete(self) -> None:
        for folder in self._folders():
            rmtree(folder, ignore_errors=True)

    def _folders(self) -> list[Path]:
        """Include those of other versions, whose names go on with eight random characters."""
        return [
            f for end in ("", "-????????") for f in self.folder.parent.glob(self.folder.name + end)
        ]

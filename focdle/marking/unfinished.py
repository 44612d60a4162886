"""Who is done in an unfinished run, kept on disk so that the same command can go on from there."""

import errno
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from shutil import rmtree
from typing import Final

from filelock import FileLock

from focdle.marking.contest import Contest, Scorecard
from focdle.marking.marks import Marked
from focdle.marking.students import Student

# The folders are the user's too, so these are names that nobody else would choose.
_LOCK: Final = ".focdle-mark.lock"
_DRAFTS: Final = "focdle-mark-draft"
_OURS: Final = re.compile(rf"[0-9a-f]{{32}}\.json|{_DRAFTS}")


@dataclass(frozen=True)
class Slot:
    """Where one student's result is kept. Its name sums up all that the result depends on."""

    path: Path

    def save(self, marked: Marked) -> None:
        text = json.dumps(asdict(marked)).encode()
        self.path.write_bytes(self._seal(text) + text)

    def load(self) -> Marked | None:
        """A file that was cut short or garbled breaks its seal, so its student is marked again."""
        with suppress(OSError, TypeError):
            seal, line_end, text = self.path.read_bytes().partition(b"\n")
            if seal + line_end == self._seal(text):
                fields = json.loads(text)
                return Marked(**fields | {"card": Scorecard(**fields["card"])})
        return None

    def _seal(self, text: bytes) -> bytes:
        return sha256(self.path.name.encode() + text).hexdigest().encode() + b"\n"


class Unfinished:
    def __init__(self, out: Path, contest: Contest) -> None:
        self.folder, self._settings = out / ".unfinished", (version("focdle"), contest)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out. The system lifts the lock if we are killed."""
        out = self.folder.parent
        out.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(out / _LOCK).acquire(blocking=False)
        except TimeoutError:
            raise OSError(f"another run is writing to {out}: wait, or give another --out") from None
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK):
                raise
            raise OSError(f"{out} cannot hold a lock: give a local folder as --out") from None
        with lock:
            try:
                self.folder.mkdir(exist_ok=True)
                yield
            finally:
                with suppress(OSError):  # On Windows it goes when it is lifted.
                    (out / _LOCK).unlink()

    def slot(self, student: Student) -> Slot:
        checksums = [upload.checksum() for upload in student.files]
        digest = sha256(ascii((self._settings, student, checksums)).encode())
        return Slot(self.folder / f"{digest.hexdigest()[:32]}.json")

    def has_results(self) -> bool:
        return bool(self._ours())

    def new_draft(self) -> Path:
        _remove(draft := self.folder / _DRAFTS / "results")
        return draft

    def delete(self) -> None:
        """Delete what we made, and the folder too if nothing else is in it."""
        with suppress(OSError):
            for path in self._ours():
                _remove(path)
            self.folder.rmdir()

    def _ours(self) -> list[Path]:
        return [path for path in self.folder.iterdir() if _OURS.fullmatch(path.name)]


def _remove(path: Path) -> None:
    rmtree(path, ignore_errors=True)
    path.unlink(missing_ok=True)

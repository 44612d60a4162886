"""Who is done in an unfinished run, kept on disk so that the same command can go on from there."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from shutil import rmtree

from filelock import FileLock

from focdle.marking.contest import Contest, Scorecard
from focdle.marking.marks import Marked
from focdle.marking.students import Student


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
            lock = FileLock(out / ".lock").acquire(blocking=False)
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
                    (out / ".lock").unlink()

    def slot(self, student: Student) -> Slot:
        checksums = [upload.checksum() for upload in student.files]
        digest = sha256(ascii((self._settings, student, checksums)).encode())
        return Slot(self.folder / f"{digest.hexdigest()[:32]}.json")

    def has_results(self) -> bool:
        return any(self.folder.glob("*"))

    def new_draft(self) -> Path:
        rmtree(draft := self.folder / "results", ignore_errors=True)
        draft.unlink(missing_ok=True)
        return draft

    def delete(self) -> None:
        rmtree(self.folder, ignore_errors=True)

"""Move finished results into their folder, so that no stop and no later run loses anything."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Final

_WRITTEN: Final = ("marks.csv", "settings.json", "feedback")


def publish(draft: Path, out: Path) -> tuple[Path, list[str]]:
    """Put aside what is there, and move the draft in. Give where it went, and any remark."""
    with suppress(OSError):
        (out / "feedback").rmdir()  # Only if it is empty.
    names, earlier = list(_WRITTEN), _unused(out, "earlier")
    journal = draft.with_name("moving")  # Names the folder for the old results, while they move.
    if journal.exists():  # A stop came in the middle, so some of the new files may be in already.
        names = [name for name in names if _contents(out / name) != _contents(draft / name)]
        noted = re.fullmatch(r"earlier-\d+", journal.read_text("latin-1"))  # It may be garbled.
        begun = out / noted[0] if noted else earlier
        if not any((begun / name).exists() and (out / name).exists() for name in names):
            earlier = begun
    journal.write_text(earlier.name)
    old = [(out / name, earlier / name) for name in names if os.path.lexists(out / name)]
    done = []
    try:
        for source, target in [*old, *((draft / name, out / name) for name in names)]:
            target.parent.mkdir(exist_ok=True)
            source.rename(target)
            done.append((source, target))
    except OSError as error:
        for moved_from, moved_to in reversed(done):
            moved_to.rename(moved_from)
        with suppress(OSError):
            earlier.rmdir()
        why = f"{out / source.name} could not be replaced ({error.strerror or error})"
        return draft.rename(_unused(out, "new")), [
            f"{why}, so the old results stay where they were."
        ]
    return out, [f"What was there is kept in {earlier}"] if earlier.exists() else []


def _unused(folder: Path, stem: str) -> Path:
    return next(path for n in count(1) if not os.path.lexists(path := folder / f"{stem}-{n}"))


def _contents(path: Path) -> object:
    if path.is_dir():
        return {inner.name: _contents(inner) for inner in path.iterdir()}
    return path.read_bytes() if path.is_file() else None

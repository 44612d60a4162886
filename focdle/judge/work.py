"""One person's work: which of its files are programs, and where their author may have stood."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from focdle.judge.file_names import below, has_the_courses_name, listed, task_named
from focdle.judge.laws import TASKS
from focdle.judge.runner.files import (
    MAX_PROGRAM_BYTES,
    UnreadableFile,
    defined_names,
    head,
    near_spellings,
)
from focdle.judge.runner.workspace import GOES_UP, Source
from focdle.judge.uploads import (
    MAX_BYTES,
    MAX_FILES,
    File,
    Folder,
    Upload,
    reading,
    upload_at,
    uploads_in,
)

MAX_PROGRAMS: Final = 20


@dataclass
class Work(Folder):
    sources: list[Source] = field(default_factory=list)
    has_too_many: bool = False

    def misnamed(self, names: Sequence[str]) -> list[str]:
        """Point out the files that would have these functions, if they were named as Python."""
        definition = re.compile(rf"(?m)^def +({'|'.join(names)})\b".encode())
        return [
            f"{file.name}: rename it to end in .py"
            for file in self.files
            if file.path.suffix.lower() not in (".py", ".zip")
            and (file.path.stem.lower().endswith(".py") or definition.search(head(file.path)))
        ]

    def why_missing(self, names: Sequence[str]) -> str:
        if self.sources or any(file.path.suffix.lower() == ".py" for file in self.files):
            return f"no file defines {' or '.join(names)}"
        if not self.files:
            return "no file was handed in"
        verb = "was" if len(self.files) == 1 else "were"
        return f"only {listed([file.name for file in self.files])} {verb} handed in"


@contextmanager
def unpacked(owner: str, uploads: Sequence[Upload]) -> Iterator[Work]:
    """Lay out what a student handed in."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Work(Path(scratch).resolve() / "work")
        with reading():
            work.add(uploads, below(work.root, [owner[:40]]))  # It may be the name of a package.
        yield _finished(work, owner, _programs(work))


@contextmanager
def work_at(path: Path) -> Iterator[Work]:
    """Lay out a folder, a zip or a program, with what its code can reach from where it lies."""
    if not (path.is_dir() or path.is_file()):
        raise UnreadableFile(f"cannot read {path}: no such file")
    whole, upload = path.resolve(), upload_at(path)
    is_a_program = path.is_file() and not upload.is_zip
    if is_a_program and upload.size > MAX_PROGRAM_BYTES:
        raise UnreadableFile(f"{path} is over 1 MB")
    folder = whole if path.is_dir() else whole.parent
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Work(Path(scratch).resolve() / "work")
        with reading():
            if is_a_program:
                if not (copy := work.put(upload, _copy_of(work, folder))):
                    raise UnreadableFile("".join(work.refusals + work.notes))
                programs = [File(copy, path.name, str(path))]
            else:
                inside = uploads_in(path, work.refusals.append) if path.is_dir() else [upload]
                work.add(inside, _copy_of(work, folder))
                programs = _programs(work)
            _add_surroundings(work, whole, is_a_program)
        here = [_copy_of(work, Path.cwd())] if is_a_program else []
        yield _finished(work, str(path), programs, folder.parts, *here)


def _copy_of(work: Work, folder: Path) -> Path:
    """Repeat the whole path, so that a relative one leads where it did."""
    return below(work.root, [*re.findall(r"\w+", folder.drive), *folder.parts[1:]])


def _add_surroundings(work: Work, path: Path, is_a_program: bool) -> None:
    """Add what is around the work, nearest first. None of it is judged, or needs a note."""
    own, here = path.parent if is_a_program else path, Path.cwd()
    packages = takewhile(lambda folder: os.path.exists(folder / "__init__.py"), [own, *own.parents])
    homes = [own, *(package.parent for package in packages)]
    if is_a_program:  # Its author may have stood where the command is given.
        homes += [*(folder for folder in own.parents if folder.is_relative_to(here)), here]
    if GOES_UP.search(work.code):
        homes += [own.parent, here.parent] if is_a_program else [own.parent]
    around = replace(work, files=[], notes=[], refusals=[])
    done = [path]
    for home in dict.fromkeys(home for home in homes if home != path):
        uploads = uploads_in(home, around.notes.append, 2 * MAX_FILES, done)
        wanted = (u for u in uploads if not u.is_zip or _asks_for(work.code, u.parts[-1]))
        around.add(wanted, _copy_of(work, home))
        done.append(home)
    work.code, work.is_whole = around.code, around.is_whole


def _asks_for(code: str, zip_name: str) -> bool:
    return ".zip" in code or bool(re.search(rf"\b{re.escape(zip_name[:-4])}\b", code))


def _programs(work: Work) -> list[File]:
    """Keep the files that have to do with the lecture's functions, and can be run."""
    scripts = [file for file in work.files if file.path.suffix.lower() in (".py", ".ipynb")]
    scripts.sort(key=lambda file: (file.path.parent.parts, file.path.name))
    found = []
    for file in scripts:
        is_alone = len(scripts) == 1  # Then it is the program, whatever it holds.
        if file.path.name != "hidden.py" and (is_alone or _is_an_answer(file)):
            if file.path.stat().st_size > MAX_PROGRAM_BYTES:
                work.refusals.append(f"{file.name} is over 1 MB, so it was not checked")
            else:
                found.append(file)
    if extra := _least_needed(found) if len(found) > MAX_PROGRAMS else []:
        names = listed([file.name for file in work.files if file in extra])
        work.notes.append(f"only {MAX_PROGRAMS} programs are checked, which left out {names}")
        work.has_too_many = True
    return [file for file in found if file not in extra]


def _is_an_answer(file: File) -> bool:
    text = head(file.path).replace(b"\0", b"").decode(errors="replace")  # UTF-16 counts too.
    names, own_name = re.findall(r"def +(\w+)", text), file.name.rpartition("/")[2]
    if "import *" in text and (has_the_courses_name(own_name) or task_named([own_name])):
        return True
    return any(name in text or near_spellings(name, names, TASKS) for name in TASKS)


def _least_needed(programs: list[File]) -> list[File]:
    """List those past the limit. The course's name counts most, and then a function few have."""
    defined = {file: TASKS.keys() & defined_names(head(file.path)) for file in programs}
    holders = Counter(name for names in defined.values() for name in names)

    def need(file: File) -> tuple[bool, int]:
        rarest = min((holders[name] for name in defined[file]), default=len(programs) + 1)
        return not has_the_courses_name(file.path.name), rarest

    return sorted(programs, key=need)[MAX_PROGRAMS:]


def _finished(
    work: Work, name: str, programs: list[File], above: tuple[str, ...] = (), *elsewhere: Path
) -> Work:
    if not work.is_whole:
        work.notes.append(
            f"{name}: its folders hold over {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB, "
            "so some were left out of the copy that was run"
        )
    for file in work.files:
        if file.path.suffix.lower() == ".zip" and ".zip" not in work.code:
            file.path.unlink()  # Its folder is all that the code needs.
    work.sources = [
        Source(path, work.root, origin, (*above, *own.split("/")), work.code, elsewhere)
        for path, own, origin in programs
    ]
    return work

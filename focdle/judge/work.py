"""One person's work: which of its files are programs, and where their author may have stood."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from focdle.judge import file_names
from focdle.judge.file_names import below, has_the_courses_name, is_hidden, task_named
from focdle.judge.folder import File, Folder
from focdle.judge.laws import TASKS
from focdle.judge.runner.files import (
    MAX_PROGRAM_BYTES,
    UnreadableFile,
    defined_names,
    head,
    near_spellings,
)
from focdle.judge.runner.workspace import Source
from focdle.judge.uploads import Upload, reading, upload_at, uploads_in

MAX_PROGRAMS: Final = 20


@dataclass
class Work(Folder):
    sources: list[Source] = field(default_factory=list)
    has_too_many: bool = False

    @property
    def visible(self) -> list[File]:
        return [file for file in self.files if not any(map(is_hidden, file.name.split("/")))]


@contextmanager
def unpacked(owner: str, uploads: Sequence[Upload]) -> Iterator[Work]:
    """Lay out what a student handed in."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Work(Path(scratch).resolve() / "work")
        with reading():
            work.add(uploads, top := below(work.root, [owner[:40]]))  # It may name a package.
        for path, name, origin in _programs(work):
            work.sources.append(Source(path, work.root, origin, tuple(name.split("/")), top))
        yield work


@contextmanager
def work_at(path: Path, others: Sequence[Path] = ()) -> Iterator[Work]:
    """Lay out a folder, a zip or a program, and nothing around it. `others` were given with it."""
    if not (path.is_dir() or path.is_file()):
        raise UnreadableFile(f"cannot read {path}: no such file")
    upload = upload_at(path)
    is_a_program = path.is_file() and not upload.is_zip
    if is_a_program and (why := file_names.unopened_archive(str(path))):
        raise UnreadableFile(why)
    if is_a_program and upload.size > MAX_PROGRAM_BYTES:
        raise UnreadableFile(f"{path} is over 1 MB")
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    # The folders that hold all that was given say nothing about any of it.
    levels = zip(*(given.resolve().parts for given in [path, *others]), strict=False)
    named = folder.parts[len(list(takewhile(lambda names: len(set(names)) == 1, levels))) :]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Work(Path(scratch).resolve() / "work")
        base = _copy_of(work, folder)
        with reading():
            if not is_a_program:
                work.add(uploads_in(path) if path.is_dir() else [upload], base)
            elif not (copy := work.put(upload, base)):
                raise UnreadableFile("".join(work.refusals + work.notes))
            else:
                work.files.append(File(copy, path.name, str(path)))
        top, elsewhere, real = _around(work, folder, Path.cwd() if is_a_program else folder)
        if path.is_file() and (opened := next(filter(Path.is_dir, base.glob("*")), None)):
            top, real[opened] = opened, ""  # A folder of that name beside the zip is other work.
        for copy, name, origin in work.files if is_a_program else _programs(work):
            parts = (*named, *name.split("/"))
            around = top, elsewhere, real, is_a_program
            work.sources.append(Source(copy, work.root, origin, parts, *around))
        yield work


def _around(work: Work, folder: Path, here: Path) -> tuple[Path, tuple[Path, ...], dict[Path, str]]:
    """Give a source's `top`, `elsewhere` and `real`: where its author may have stood, and which of
    the user's folders each copy stands for. They may have stood `here`, or outside its package.
    """
    above = [folder, *folder.parents]
    top = next((f for f in above if not os.path.exists(f / "__init__.py")), folder)
    top = here if top.is_relative_to(here) else top
    real = {_copy_of(work, f): str(f) for f in [*above, here, *here.parents]}
    return _copy_of(work, top), () if here in above else (_copy_of(work, here),), real


def _copy_of(work: Work, folder: Path) -> Path:
    """Repeat the whole path, so that a relative one leads where it did."""
    return below(work.root, [*re.findall(r"\w+", folder.drive), *folder.parts[1:]])


def _programs(work: Work) -> list[File]:
    """Keep the files that have to do with the lecture's functions, and can be run."""
    scripts = [file for file in work.visible if file.name.lower().endswith((".py", ".ipynb"))]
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
        names = ", ".join(file.name for file in work.files if file in extra)
        work.notes.append(f"only {MAX_PROGRAMS} programs are checked, which left out {names}")
        work.has_too_many = True
    return [file for file in found if file not in extra]


def _is_an_answer(file: File) -> bool:
    text = file.text()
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

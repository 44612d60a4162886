"""Find the students in a class's folder or zip: tidy, or as a site hands it over."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Final, NamedTuple

from toolz import groupby

from focdle.judge.file_names import is_safe
from focdle.judge.runner.files import files_in, is_clutter
from focdle.judge.uploads import Upload, uploads_in_zip
from focdle.marking.sites import SITES, TIDY, Label, Site

_LOOSE_WORK: Final = r"(?i)(.+?)(?:\.py\.\w+|\.py|\.zip|\.ipynb)"
_PART_OF_AN_ANSWER: Final = r"(?i)^(program|bonus)\.py$|(?<![a-z])task[\W_]*0?[1-5](?!\d)"

_Tops = dict[str, list[Upload]]  # The entries of a class, under the first part of their names.


@dataclass
class Student:
    name: str
    id: str = ""  # The site's.
    is_late: bool = False
    files: list[Upload] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Roll(NamedTuple):
    site: Site
    students: list[Student]  # By name.
    skipped: list[str]  # Every entry that is nobody's, with the reason.


def find_students(path: Path) -> Roll:
    skipped: list[str] = []
    is_zip = not path.is_dir()
    uploads = uploads_in_zip(path) if is_zip else list(_uploads_in(path, skipped))
    site = max([TIDY, *SITES], key=lambda site: _fit(site, _unwrapped(site, uploads, [], is_zip)))
    students, labelled, strays = [], [], []
    for top, entries in _unwrapped(site, uploads, skipped, is_zip).items():
        if label := site.read(top):
            labelled.append((label, entries))
        elif _is_folder(entries):
            students.append(Student(top, files=_inside(entries)))
        elif loose := re.fullmatch(_LOOSE_WORK, top):
            students.append(Student(loose[1], files=entries))
        else:
            strays += entries
    skipped += [
        f"{s.parts[0]}: it is no folder, zip or program" for s in _unclaimed(strays, students)
    ]
    namesakes = Counter(student.name.casefold() for student in students)
    for student in students:
        if site is not TIDY:
            student.notes.append(f"{site.name} did not name this entry, so check whose it is")
        if namesakes[student.name.casefold()] > 1:
            student.notes.append("another row has this name, and may be the same student")
    students += _on_site(site, labelled)
    return Roll(site, sorted(students, key=lambda student: (student.name, student.id)), skipped)


def _fit(site: Site, tops: _Tops) -> int:
    """Count the entries that a site named, if they are at least half of the work."""
    named = sum(site.read(top) is not None for top in tops)
    return named if 2 * named >= sum(_may_be_work(site, *top) for top in tops.items()) else 0


def _uploads_in(folder: Path, skipped: list[str]) -> Iterator[Upload]:
    for top in sorted(folder.iterdir()):
        yield Upload((top.name, "") if top.is_dir() else (top.name,), top)
        if top.is_dir() and not is_clutter(top.name):
            for file in files_in(top, skipped.append):
                yield Upload(file.relative_to(folder).parts, file)


def _unwrapped(site: Site, uploads: list[Upload], skipped: list[str], is_zip: bool) -> _Tops:
    """Group the entries by their first name, looking inside any folder that holds students."""
    tops = groupby(lambda upload: upload.parts[0], uploads)
    for top in list(tops):
        if not is_safe((top,)):
            skipped += [
                f"{'/'.join(u.parts)}: it would land outside the class" for u in tops.pop(top)
            ]
        elif is_clutter(top):
            skipped.append(f"{top}: it is hidden, or made by a system or a tool")
            del tops[top]
    is_alone = sum(_may_be_work(site, *top) for top in tops.items()) == 1
    for top, entries in tops.items():
        inside = [replace(u, parts=u.parts[1:]) for u in entries if any(u.parts[1:])]
        # A student's own data may have a name like a site's, so only handed-in work counts.
        labels = filter(None, (site.read(part) for upload in inside for part in upload.parts))
        owners = {(s.name, s.id) for s in labels if not s.file or re.fullmatch(_LOOSE_WORK, s.file)}
        is_a_download = len(owners) > 1 or (is_alone and owners)
        # One student's folder can look like a tidy class. On disk it is taken for the student.
        is_one_answer = any(re.search(_PART_OF_AN_ANSWER, upload.parts[0]) for upload in inside)
        is_a_tidy_class = is_zip and is_alone and not is_one_answer
        if _is_folder(entries) and not site.read(top) and (is_a_download or is_a_tidy_class):
            beside = [upload for other in tops if other != top for upload in tops[other]]
            return _unwrapped(site, beside + inside, skipped, is_zip=False)
    return tops


def _may_be_work(site: Site, top: str, entries: list[Upload]) -> bool:
    return bool(_is_folder(entries) or site.read(top) or re.fullmatch(_LOOSE_WORK, top))


def _is_folder(entries: list[Upload]) -> bool:
    return any(len(upload.parts) > 1 for upload in entries)


def _inside(entries: list[Upload], *folder: str) -> list[Upload]:
    """Give the files in a folder, without its name in front of theirs."""
    files = (upload for upload in entries if upload.parts[-1] and upload.parts[1:])
    return [replace(upload, parts=(*folder, *upload.parts[1:])) for upload in files]


def _on_site(site: Site, labelled: list[tuple[Label, list[Upload]]]) -> Iterator[Student]:
    """Gather each student's entries. Only those of the latest attempt are work."""
    words = zip(*(label.name.split("_")[:-1] for label, _ in labelled), strict=False)
    title = list(takewhile(lambda column: len(set(column)) == 1, words))  # What all start with.
    labelled = sorted(labelled, key=lambda entry: int(entry[0].number or 0))
    for (name, number), own in groupby(lambda e: (e[0].name, e[0].id), labelled).items():
        username = "_".join(name.split("_")[len(title) :])
        student = Student(username, username) if site.has_title else Student(name, number)
        *earlier, latest = sorted({label.attempt for label, _ in own})
        if earlier:
            student.notes.append(f"the latest of {len(earlier) + 1} attempts was marked: {latest}")
        for label, entries in own:
            if label.attempt == latest and not label.receipt:
                _add(student, label, entries)
        yield _with_aliases(student, site.renamed)


def _add(student: Student, label: Label, entries: list[Upload]) -> None:
    student.is_late |= bool(label.late)
    own = (label.file,) if label.file else ()
    if label.typed:
        student.notes.append("text or a link was entered on the site, and only files are marked")
    elif _is_folder(entries):
        student.files += _inside(entries, *own)
    else:
        student.files += [replace(upload, parts=own or upload.parts) for upload in entries]


def _with_aliases(student: Student, renamed: str) -> Student:
    """Let code find a file by the name that it had before the site changed it."""
    loose = [upload for upload in student.files if len(upload.parts) == 1]
    for name, uploads in groupby(lambda u: re.sub(renamed, "", u.parts[0]), loose).items():
        if all(upload.parts != (name,) for upload in loose):
            student.files[student.files.index(uploads[-1])] = replace(uploads[-1], alias=name)
            if len(uploads) > 1:
                student.notes.append(f"code that asks for {name} gets {uploads[-1].parts[0]}")
    return student


def _unclaimed(strays: list[Upload], students: list[Student]) -> list[Upload]:
    """Let a loose program have the data beside it that it names, and give what nobody names."""
    claimed = set()
    for student in students if strays else []:
        match student.files:
            case [Upload(_, place, None)] if (
                place.parent == strays[0].place.parent and place.suffix == ".py"
            ):
                with suppress(OSError):
                    code = place.read_text("utf-8", "replace")
                    student.files += (mine := [stray for stray in strays if stray.parts[0] in code])
                    claimed.update(mine)
    return [stray for stray in strays if stray not in claimed]

"""Find the students in a class's folder or zip: tidy, or as Canvas or Moodle hands it over."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import starmap
from pathlib import Path, PurePosixPath
from typing import Final

from toolz import groupby

from focdle.judge.runner.files import files_in, is_clutter
from focdle.judge.uploads import Upload, is_safe, uploads_in_zip
from focdle.judge.verdicts import task_named

_CANVAS: Final = r"(?:(?P<number>[1-9]\d{2,})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_SITES: Final = (
    r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|(?P<typed>[a-z]+))_?(?P<file>.*)",
    rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]+)_{_CANVAS}",
    rf"(?P<name>.+?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)_{_CANVAS}",
)
_LOOSE_WORK: Final = r"(?i)(.+?)(?:\.py\.\w+|\.py|\.zip|\.ipynb)"


@dataclass
class Student:
    name: str
    id: str = ""  # The site's.
    is_late: bool = False
    files: list[Upload] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def find_students(path: Path) -> tuple[list[Student], list[str]]:
    """List the students by name. Also list every entry that is nobody's, with the reason."""
    skipped: list[str] = []
    uploads = list(_uploads_in(path, skipped)) if path.is_dir() else uploads_in_zip(path)
    tops = _unwrapped(uploads, skipped, is_zip=not path.is_dir())
    students, on_site, strays = [], dict[tuple[str, str], Student](), []
    for top, entries in tops.items():
        if site := _site(top):
            key = site["name"], site["id"]
            _add(on_site.setdefault(key, Student(*key)), site, entries)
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
        if namesakes[student.name.casefold()] > 1:
            student.notes.append("another row has this name, and may be the same student")
    students += map(_latest, on_site.values())
    return sorted(students, key=lambda student: (student.name, student.id)), skipped


def _uploads_in(folder: Path, skipped: list[str]) -> Iterator[Upload]:
    for top in sorted(folder.iterdir()):
        yield Upload((top.name, "") if top.is_dir() else (top.name,), top)
        if top.is_dir() and not is_clutter(top.name):
            for file in files_in(top, skipped.append):
                yield Upload(file.relative_to(folder).parts, file)


def _unwrapped(
    uploads: list[Upload], skipped: list[str], *, is_zip: bool
) -> dict[str, list[Upload]]:
    """Group the entries by their first name, looking inside a folder that holds the whole class."""
    tops = groupby(lambda upload: upload.parts[0], uploads)
    for top in list(tops):
        if not is_safe((top,)):
            skipped += [
                f"{'/'.join(u.parts)}: it would land outside the class" for u in tops.pop(top)
            ]
        elif is_clutter(top):
            skipped.append(f"{top}: it is hidden, or made by a system or a tool")
            del tops[top]
    is_alone = sum(starmap(_may_be_work, tops.items())) == 1
    for top, entries in tops.items():
        # A student's own data may have a name like a site's, so only handed-in work counts.
        named = filter(None, (_site(part) for upload in entries for part in upload.parts[1:]))
        sites = {s["id"] for s in named if not s["file"] or re.fullmatch(_LOOSE_WORK, s["file"])}
        # One student's folder can look like a tidy class. On disk it is taken for the student.
        is_tidy_class = is_zip and is_alone and not any(map(_is_own_file, entries))
        if _is_folder(entries) and not _site(top) and (len(sites) > 1 - is_alone or is_tidy_class):
            inside = [replace(u, parts=u.parts[1:]) for u in entries if u.parts[1:] > ("",)]
            beside = [upload for other in tops if other != top for upload in tops[other]]
            return _unwrapped(beside + inside, skipped, is_zip=False)
    return tops


def _may_be_work(top: str, entries: list[Upload]) -> bool:
    return bool(_is_folder(entries) or _site(top) or re.fullmatch(_LOOSE_WORK, top))


def _is_own_file(upload: Upload) -> bool:
    """Tell whether an entry of a top folder is named for part of an answer, not for a person."""
    name = "".join(upload.parts[1:2])
    return name.lower() == "program.py" or task_named(Path("/", name)) is not None


def _site(name: str) -> dict[str, str] | None:
    """Take apart the name that a site gives to an entry."""
    matches = filter(None, (re.fullmatch(site, name) for site in _SITES))
    return next(({"late": "", "number": ""} | found.groupdict("") for found in matches), None)


def _is_folder(entries: list[Upload]) -> bool:
    return any(len(upload.parts) > 1 for upload in entries)


def _inside(entries: list[Upload], *folder: str) -> list[Upload]:
    """Give the files in a folder, without its name in front of theirs."""
    files = (upload for upload in entries if upload.parts[-1] and upload.parts[1:])
    return [replace(upload, parts=(*folder, *upload.parts[1:])) for upload in files]


def _add(student: Student, site: dict[str, str], entries: list[Upload]) -> None:
    student.is_late |= bool(site["late"])
    if site["typed"]:
        student.notes.append("text or a link was entered on the site, and only files are marked")
        return
    own = (site["file"],) if site["file"] else ()
    if _is_folder(entries):
        files = _inside(entries, *own)
    else:
        files = [replace(upload, parts=own or upload.parts) for upload in entries]
    student.files += [replace(upload, number=int(site["number"] or 0)) for upload in files]


def _latest(student: Student) -> Student:
    """To Canvas, a later `a.py` is `a-1.py`. Keep the last upload of each, under its own name."""

    def first_name(upload: Upload) -> tuple[str, ...]:
        path = PurePosixPath(upload.parts[0])
        if len(upload.parts) > 1 or not upload.number or re.fullmatch(r"(?i).*task-\d", path.stem):
            return upload.parts
        return (re.sub(r"(?<=.)-\d{1,2}$", "", path.stem) + path.suffix,)

    kept = []
    for name, uploads in groupby(first_name, sorted(student.files, key=lambda u: u.number)).items():
        *earlier, last = uploads
        names = ["/".join(upload.parts) for upload in uploads]
        if earlier and name != ("program.py",) and all(upload.parts != name for upload in uploads):
            student.notes.append(
                f"{' and '.join(names)} may be one file or several, so all were kept"
            )
            kept += uploads
            continue
        if earlier:
            latest = f"the latest of {len(uploads)} uploads of {name[0]}"
            student.notes.append(f"{names[-1]} was marked, as {latest}")
        kept.append(replace(last, parts=name))
        if last.parts != name and not name[0].lower().endswith((".py", ".zip")):
            kept.append(last)  # Code may open its data by either name.
    return replace(student, files=kept)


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

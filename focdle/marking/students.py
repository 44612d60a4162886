"""Find the students in a class: a folder, zip or file for each, or as a site hands it over."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from toolz import groupby

from focdle.judge.file_names import has_the_courses_name, unopened_archive
from focdle.judge.laws import TASKS
from focdle.judge.runner.files import UnreadableFile
from focdle.judge.uploads import Upload, inside, reading, unzipped, upload_at, uploads_in
from focdle.marking.doubts import doubts_about
from focdle.marking.entries import Entry, entries_of, unwrapped, work_among
from focdle.marking.sites import NO_SITE, SITES, Label, Site


@dataclass
class Student:
    name: str
    id: str = ""  # The site's.
    is_late: bool = False
    files: list[Upload] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Notes that a person should look at.
    program: Path | None = None  # In a class of one. It may use the files around it.


class Roll(NamedTuple):
    site: Site
    students: list[Student]  # By name.
    skipped: list[str]  # Every entry that is nobody's, with the reason.
    opened: list[str]  # The folders and zips that were taken to hold students.


def find_students(path: Path) -> Roll:
    if path.is_file() and path.suffix.lower() == ".py":
        return Roll(NO_SITE, [Student(path.stem, files=[upload_at(path)], program=path)], [], [])
    with reading():
        tops, stem = entries_of(_download(path)), path.resolve().stem
        readings = {site: unwrapped(site, tops, stem) for site in (NO_SITE, *SITES)}
        site = max(readings, key=lambda site: _fit(site, readings[site][0]))
        entries, skipped = readings[site]
        by_name = {entry.name: entry for entry in entries}
        labels = site.labels(by_name, lambda name: by_name[name].uploads[0].text())
        students, strays = _by_their_own_names([e for e in entries if e.name not in labels])
        namesakes = Counter(student.name.casefold() for student in students)
        origins = {entry.origin for entry in entries}
        opened = [top.name for top in work_among(site, tops) if top.origin not in origins]
        is_a_guess = site is NO_SITE and any("/" in o.removeprefix(f"{stem}/") for o in origins)
        is_a_guess = is_a_guess and not _share_a_task(entries)
        for student in students:
            if site is not NO_SITE:
                student.doubts.append(f"{site.name} did not name this entry, so check whose it is")
            elif len(students) == 1 and (student.files[1:] or any(u.is_zip for u in student.files)):
                student.doubts.append("this was read as one student: if it is a class, mark that")
            elif is_a_guess and students[1:]:
                student.doubts.append(f"{opened[0]} was read as a class, but may be one student")
            if namesakes[student.name.casefold()] > 1:
                student.doubts.append("another row has this name, and may be the same student")
        students += _on_site(site, [(labels[e.name], e) for e in entries if e.name in labels])
        for student in students:
            student.doubts += doubts_about(student.files, is_on_site=site is not NO_SITE)
    students.sort(key=lambda student: (student.name, student.id))
    return Roll(site, students, skipped + list(map(_why_stray, strays)), opened)


def _download(path: Path) -> list[Upload]:
    """What keeps the whole class from being read is no student's fault."""
    if path.is_dir():
        return uploads_in(path)
    if why := unopened_archive(str(path)):
        raise UnreadableFile(why)
    uploads = unzipped(replace(upload_at(path), origin=path.name))
    if (faults := {upload.fault for upload in uploads if upload.size}) and all(faults):
        raise UnreadableFile(f"cannot read {path}: {faults.pop()}")
    return uploads


def _share_a_task(entries: list[Entry]) -> bool:
    """Tell whether two entries seem to answer one task, as those of a real class do."""
    texts = (entry.code + " ".join(u.parts[-1] for u in entry.uploads) for entry in entries)
    signs = (sign for text in texts for sign in (*TASKS, "program.py") if sign in text)
    return len(first := list(islice(signs, len(TASKS) + 2))) > len(set(first))


def _why_stray(entry: Entry) -> str:
    cause = entry.uploads[0].fault or "it is no folder, zip or program"
    return unopened_archive(entry.name) or f"{entry.name}: {cause}"


def _fit(site: Site, entries: list[Entry]) -> int:
    """Count the entries that a site named, if they are at least half of the work."""
    named = sum(bool(site.readings(entry.name)) for entry in entries)
    return named if 2 * named >= len(work_among(site, entries)) else 0


def _by_their_own_names(entries: list[Entry]) -> tuple[list[Student], list[Entry]]:
    """Let a loose program have the data beside it that it names. Also give what nobody names."""
    students, strays, claimed = [], [entry for entry in entries if not entry.owner], set()
    for entry in (entry for entry in entries if entry.owner):
        files = _files_of(entry) if entry.is_folder else list(entry.uploads)
        if entry.name.lower().endswith(".py"):
            claimed.update(data := [stray for stray in strays if stray.name in entry.code])
            files += [upload for stray in data for upload in stray.uploads]
        students.append(Student(entry.owner, files=files, doubts=list(entry.doubts)))
    return students, [stray for stray in strays if stray not in claimed]


def _on_site(site: Site, labelled: list[tuple[Label, Entry]]) -> Iterator[Student]:
    """Gather each student's entries. Only those of the latest attempt are work."""
    labelled = sorted(labelled, key=lambda pair: int(pair[0].number or 0))
    for (name, number), own in groupby(lambda pair: (pair[0].name, pair[0].id), labelled).items():
        student = Student(name or number, number)  # A quiz may drop every letter of a name.
        *earlier, latest = sorted({label.attempt for label, _ in own})
        if earlier:
            student.notes.append(f"the latest of {len(earlier) + 1} attempts was marked: {latest}")
        student.doubts += dict.fromkeys(label.doubt for label, _ in own if label.doubt)
        if unused := [e.name for label, e in own if label.attempt != latest or label.typed]:
            student.notes.append(f"not marked: {', '.join(unused)}")
        for label, entry in own:
            if label.attempt == latest and not label.receipt:
                _add(student, label, entry)
        yield _with_aliases(student, site.renamed)


def _add(student: Student, label: Label, entry: Entry) -> None:
    student.is_late |= bool(label.late)
    student.doubts += entry.doubts
    if label.typed:
        student.notes.append("text or a link was entered on the site, and only files are marked")
    elif label.file:
        student.files += [replace(u, parts=(label.file, *u.parts[1:])) for u in entry.uploads]
    else:
        student.files += _files_of(entry)


def _files_of(entry: Entry) -> list[Upload]:
    return inside(entry.uploads) or [upload for upload in entry.uploads if upload.parts[-1]]


def _with_aliases(student: Student, renamed: str) -> Student:
    """Let code find a file by the name that it had before the site changed it."""
    names = dict.fromkeys(upload.parts[0] for upload in student.files)
    aliases = {}
    for first, copies in groupby(lambda name: re.sub(renamed, "", name), names).items():
        if first not in names:
            aliases[copies[-1]] = first
        used = first if first in names else copies[-1]
        if len(copies) > 1 and not has_the_courses_name(first):  # Each of those is marked.
            others = ", ".join(copy for copy in copies if copy != used)
            student.doubts.append(f"code that asks for {first} gets {used}, and not {others}")
    student.files = [replace(u, alias=aliases.get(u.parts[0], "")) for u in student.files]
    return student

"""Find the entries of a class, through any folders and zips that are only its packing."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Final

from toolz import groupby

from focdle.judge.file_names import NUMBERED_TASK, has_the_courses_name, is_hidden, is_safe
from focdle.judge.folder import MAX_FILES
from focdle.judge.laws import TASKS
from focdle.judge.uploads import Upload, inside, without_clutter
from focdle.judge.work import MAX_PROGRAMS
from focdle.marking.sites import NO_SITE, Site

_LOOSE_WORK: Final = re.compile(r"(?i)(.+?)(?:\.py\.\w+|\.py|\.zip|\.ipynb)")
_PART_OF_AN_ANSWER: Final = re.compile(rf"(?i)^(__init__|bonus)\b|{NUMBERED_TASK}")


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    name: str
    uploads: list[Upload]  # Each has that name as its first part.
    origin: str  # Its path in the download.
    doubts: Sequence[str] = ()

    @cached_property
    def is_folder(self) -> bool:
        return any(len(upload.parts) > 1 for upload in self.uploads)

    @cached_property
    def owner(self) -> str:
        """Name its student, if it could be one's work with no help from a site."""
        loose = _LOOSE_WORK.fullmatch(self.name)
        return self.name if self.is_folder else loose[1] if loose else ""

    @cached_property
    def contents(self) -> list["Entry"]:
        return entries_of(inside(self.uploads), f"{self.origin}/")

    @cached_property
    def checksums(self) -> Counter[object]:
        return Counter(
            (u.parts, u.checksum()) for u in without_clutter(self.uploads) if u.parts[-1]
        )

    @cached_property
    def code(self) -> str:
        """Read its topmost few programs."""
        found = [self]
        for entry in islice(found, MAX_FILES):
            found += entry.contents
        scripts = [entry.uploads[0] for entry in found if entry.name.lower().endswith(".py")]
        return "\n".join(upload.text() for upload in scripts[:MAX_PROGRAMS])


def entries_of(uploads: Iterable[Upload], prefix: str = "") -> list[Entry]:
    by_name = groupby(lambda upload: upload.parts[0], uploads)
    return [Entry(name, own, prefix + name) for name, own in by_name.items()]


def work_among(site: Site, entries: list[Entry]) -> list[Entry]:
    usable = (entry for entry in entries if not _why_unusable(entry))
    return [entry for entry in usable if entry.owner or site.readings(entry.name)]


def unwrapped(site: Site, entries: list[Entry], stem: str) -> tuple[list[Entry], list[str]]:
    """Open each entry that holds students, and list what is skipped. `stem` names the class."""
    kept = {entry: list[str]() for entry in entries}  # With its doubts, which depend on the site.
    skipped, waiting = [], work_among(site, entries)
    work = groupby(_whose, waiting)
    is_on_site = any(site.readings(entry.name) for entry in waiting)
    for entry in (entry for entry in waiting if not site.readings(entry.name)):
        work[_whose(entry)].remove(entry)
        if not work[_whose(entry)]:
            del work[_whose(entry)]
        if not (found := _students_in(site, entry, work, is_on_site, stem)):
            work.setdefault(_whose(entry), []).append(entry)
            continue
        if copies := {e: work[_whose(e)][0] for e in work_among(site, found) if _whose(e) in work}:
            skipped.append(f"{entry.origin}: {len(copies):,} of its entries are also beside it")
        for copy, first in copies.items():
            if copy.checksums != first.checksums:
                kept[first].append(
                    f"{first.origin} was marked, and not {copy.origin}, which differs"
                )
        doubts, fresh = kept.pop(entry), [inner for inner in found if inner not in copies]
        kept |= {inner: list(doubts) for inner in fresh}
        waiting += (more := work_among(site, fresh))
        work |= groupby(_whose, more)
        is_on_site |= any(site.readings(inner.name) for inner in more)
    skipped += [line for entry in kept for line in _why_unusable(entry)]
    return [replace(e, doubts=kept[e]) for e in kept if not _why_unusable(e)], skipped


def _whose(entry: Entry) -> str:
    return entry.owner or entry.name


def _why_unusable(entry: Entry) -> list[str]:
    if not is_safe([entry.name]):
        why = "it would land outside the class"
        return [u.refusal or f"{'/'.join(u.parts)}: {why}" for u in entry.uploads]
    if is_hidden(entry.name) or _is_only_an_environment(entry):
        return [f"{entry.name}: it is hidden, or made by a system or a tool"]
    return []


def _is_only_an_environment(entry: Entry) -> bool:
    is_one = any(upload.parts[1:] == ("pyvenv.cfg",) for upload in entry.uploads)
    return is_one and not any(u.is_python for u in without_clutter(entry.uploads))


def _students_in(
    site: Site, entry: Entry, others: Collection[str], is_on_site: bool, stem: str
) -> list[Entry]:
    """Give what an entry holds, if that is a class or part of one, and not one student's work."""
    found, work = entry.contents, work_among(site, entry.contents)
    while len(work) == 1 and not site.readings(work[0].name) and work[0].contents:
        found = [other for other in found if other is not work[0]] + work[0].contents
        work = work_among(site, work[0].contents)
    # A student's own data may have a name like a site's, so only handed-in work counts.
    names = {part for inner in work for upload in inner.uploads for part in upload.parts}
    labels = (label for name in names for label in site.readings(name)[:1])
    owners = {(s.name, s.id) for s in labels if not s.file or _LOOSE_WORK.fullmatch(s.file)}
    if len(owners) > 1 or (owners and not others):
        return found
    if owners and all(site.readings(inner.name) for inner in work):
        return found if is_on_site else []
    if not others and entry.owner == stem and not any(map(_is_part_of_an_answer, entry.contents)):
        return entry.contents if work else []
    beside = {inner.owner for inner in work if inner.owner in others}
    is_placed_as_a_class = not others or 2 * len(beside) > len(work)
    return found if is_placed_as_a_class and _are_several_answers(work_among(NO_SITE, work)) else []


def _are_several_answers(work: list[Entry]) -> bool:
    """The parts of one answer have the course's names, ask for each other, or share out tasks."""
    if len(work) > MAX_PROGRAMS:
        return True
    if any(map(_is_part_of_an_answer, work)):
        return False
    apart = [one for one in work if not any(_asks_for(other, one) for other in work)]
    tasks = [{name for name in TASKS if name in entry.code} for entry in apart]
    share_out_tasks = all(tasks) and sum(map(len, tasks)) == len(set[str]().union(*tasks))
    return len(apart) > 1 and not share_out_tasks


def _is_part_of_an_answer(entry: Entry) -> bool:
    return has_the_courses_name(entry.name) or bool(_PART_OF_AN_ANSWER.search(entry.name))


def _asks_for(entry: Entry, other: Entry) -> bool:
    name = re.escape(other.owner)
    asking = rf"""(?m)^\s*(from|import)\s[^#\n]*\b{name}\b|['"]{name}['"/\\]"""
    return entry is not other and bool(re.search(asking, entry.code))

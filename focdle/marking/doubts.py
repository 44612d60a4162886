"""Why a row's marks may not reflect the work, so that a person should look at it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from operator import itemgetter
from typing import Final

from toolz import groupby

from focdle.judge.check_function import calls_ours
from focdle.judge.file_names import is_hidden, listed, task_named
from focdle.judge.folder import MAX_FILES
from focdle.judge.laws import TASKS
from focdle.judge.report import Report
from focdle.judge.uploads import Upload, inside, without_clutter

Doubts = dict[str, str]  # Each in a few words, with its `Reason`.
_QUESTION: Final = re.compile(r"(?i)(?<![a-z])(?:q|question|part|problem|exercise)[\W_]*\d")


class Reason(StrEnum):
    """In the order of the summary, which starts with what the tutor can mend."""

    STUCK = "A function never answered, or lacked a name, a module or a file"
    OURS = "We could not mark all of the work"
    STARVED = "The machine may be to blame"
    BORROWED = "A function calls our own answer"
    BETTER = "A version that did not count does better"
    REPEATED = "A function is defined more than once, and the last one fails"
    HANDED_IN = "What was handed in leaves a doubt"


_LACKS: Final = {
    "module": "{} is missing: if it is a package, install it and run again",
    "file": "there is no file of the name {}",
}


def doubts_from(reports: Mapping[str, Report]) -> Iterator[tuple[str, str]]:
    """Go by what came of each function. A doubt that many students may share names none."""
    causes = [(cause, name) for name, r in reports.items() if not r.lacks for cause in r.stuck]
    for cause, pairs in groupby(itemgetter(0), dict.fromkeys(causes)).items():
        yield f"{', '.join(name for _, name in pairs)} {cause}", Reason.STUCK
    for name, report in reports.items():
        yield from ((_LACKS[kind].format(what), Reason.STUCK) for kind, what in report.lacks)
        if report.our_fault:
            yield report.our_fault, Reason.OURS
        if report.findings.borrowed:
            yield f"{name} {calls_ours(name, report.findings.borrowed)}", Reason.BORROWED
        if report.better:
            yield f"{report.better} does better than {report.file}, which counted", Reason.BETTER
        if report.repeats and report.findings.faults:
            yield f"{name} is defined {report.repeats}", Reason.REPEATED


def doubts_about(uploads: list[Upload], *, is_on_site: bool) -> Iterator[str]:
    """Go by one student's files, before any is run."""
    found = without_clutter(uploads)
    for outer in (upload for upload in islice(found, MAX_FILES) if upload.is_zip):
        held = without_clutter(inside([replace(outer, parts=outer.parts[-1:])]))
        found += [replace(upload, parts=(*outer.parts, *upload.parts)) for upload in held]
    yield from filter(None, (upload.refusal or upload.doubt for upload in found))
    for parts, copies in Counter(upload.parts for upload in found if upload.parts[-1]).items():
        if copies > 1:
            yield f"{copies} files are named {'/'.join(parts)}, and code can open only the first"
    scripts = [u for u in found[:MAX_FILES] if u.is_python and not any(map(is_hidden, u.parts))]
    if rivals := _rivals(scripts, is_on_site):
        names = listed(["/".join(upload.parts) for upload in rivals])
        yield f"this row may hold several students or versions, as it has {names}"


def _rivals(scripts: list[Upload], is_on_site: bool) -> list[Upload]:
    """Find answers to one task. A file beside or below a `program.py` is taken to belong to it."""
    mains = [upload for upload in scripts if upload.parts[-1].lower() == "program.py"]
    homes = {upload.parts[:-1] for upload in mains}
    others = (u for u in scripts if homes.isdisjoint(u.parts[:n] for n in range(len(u.parts))))
    rivals = mains if is_on_site else [*mains, *others]
    texts = {upload: upload.text() for upload in rivals} if rivals[1:] else {}
    tasks = {u: [name for name in TASKS if f"def {name}(" in texts[u]] for u in texts}
    for name in TASKS:
        answers = [u for u in tasks if name in tasks[u] or (u in mains and not tasks[u])]
        for same_task in groupby(_question, answers).values():
            if len(same_task) > 1:
                return same_task
    return []


def _question(upload: Upload) -> object:
    return task_named(upload.parts) or tuple(_QUESTION.findall("/".join(upload.parts)))

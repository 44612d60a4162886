"""What the list of one student's files shows that a person should look at. No code is run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from toolz import groupby

from focdle.judge.file_names import is_hidden, listed, task_named
from focdle.judge.folder import MAX_FILES
from focdle.judge.laws import TASKS
from focdle.judge.uploads import Upload, inside, without_clutter


def doubts_about(uploads: list[Upload], *, is_on_site: bool) -> Iterator[str]:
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
    texts = {} if is_on_site or len(scripts) < 2 else {u: u.text() for u in others}
    for name in TASKS:
        answers = mains + [upload for upload in texts if f"def {name}(" in texts[upload]]
        for same_task in groupby(lambda upload: task_named(upload.parts), answers).values():
            if len(same_task) > 1:
                return same_task
    return []

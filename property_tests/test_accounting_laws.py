"""Every file is accounted for. The oracle is the list of files that the test itself wrote."""

import os
import re
from itertools import count
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_STORED

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from focdle.judge.work import unpacked
from focdle.marking.students import find_students
from spec_tests.helpers import write_files, zipped
from spec_tests.marking.helpers import mark, sheet

STARTS = {
    "own": "{name}/",
    "Canvas": "{name}_{id}_{serial}_",
    "Moodle": "{name}_{id}_assignsubmission_file/",
    "Blackboard": "P2_{name}_attempt_2025-03-1{attempt}-09-26-53_",
}
NAMES = ["a.py", "a-1.py", "t.txt", ".words", "notes.pdf", "work.tar"]
TROUBLES = ["", "", "damaged", "repeated", "zipped", "link", "dead link"]


class Written(NamedTuple):
    owner: str
    path: str  # In its download.
    content: bytes  # No other file of its download has it.
    trouble: str = ""


@st.composite
def downloads(draw, site):
    """Give one download, and perhaps a later one in which some files differ."""
    serials, first = count(5000), []
    for number, owner in enumerate(["ann", "bo", "cy"], start=1002):
        more = st.tuples(st.sampled_from(NAMES), st.sampled_from(TROUBLES), st.sampled_from("443"))
        # With two scripts that have no task's function, there is nothing to run.
        usual = [("x.py", "", "4"), ("y.py", "", "4")]
        for name, trouble, attempt in usual + draw(
            st.lists(more, max_size=3, unique_by=itemgetter(0))
        ):
            start = STARTS[site].format(
                name=owner, id=number, serial=next(serials), attempt=attempt
            )
            for _ in range(2 if trouble == "repeated" else 1):
                first.append(Written(owner, start + name, b"<%d>" % next(serials), trouble))
    changes = draw(st.none() | st.sets(st.integers(0, len(first) - 1), max_size=2))
    later = [
        w._replace(content=w.content + b"new" * (n in (changes or ()))) for n, w in enumerate(first)
    ]
    return [first] if changes is None else [first, later]


def as_a_zip(files):
    pairs = [
        (f"{w.path}.zip", zipped({"in.txt": w.content})) if w.trouble == "zipped" else w[1:3]
        for w in files
    ]
    data = zipped(pairs, ZIP_STORED)
    for written in files:
        if written.trouble == "damaged":
            data = data.replace(written.content, b"?" * len(written.content))
    return data


def as_a_folder(folder, files):
    files = list({written.path: written for written in files}.values())
    for number, written in enumerate(files):
        path, target = folder / written.path, folder.parents[1] / f"target {number}"
        write_files(folder, {written.path: written.content})
        if "link" in written.trouble and os.name == "posix":
            path.replace(target)
            path.symlink_to(target if written.trouble == "link" else "nowhere")
    return files


def copy_of(student):
    with unpacked(student.name, student.files) as work:
        paths = (path for path in work.root.rglob("*") if path.is_file())
        return {path.read_bytes() for path in paths if path.suffix != ".zip"}


@pytest.mark.parametrize("site", STARTS)
@settings(max_examples=settings().max_examples // 8)
@given(st.data())
def test_each_file_is_whole_in_its_students_copy_or_is_named(site, data):
    with TemporaryDirectory() as scratch:
        folder, written = Path(scratch), []
        for number, files in enumerate(data.draw(downloads(site))):
            if number or data.draw(st.booleans()):
                write_files(folder, {f"c/download {number}.zip": as_a_zip(files)})
            else:
                files = as_a_folder(folder / "c" / "download", files)
            written += files
        done = mark(folder)
        rows = {row["student"]: row["notes"] for row in sheet(folder / "out")}
        copies = {s.name: copy_of(s) for s in find_students(folder / "c").students}
    skipped = done.stdout.partition("Skipped:")[2].partition("Look at")[0]
    assert set().union(*copies.values()) <= {file.content for file in written}
    for file in written:
        # Two downloads in one's own layout may be read as two rows.
        holders = [file.owner] if file.owner in rows else list(rows)
        if not any(file.content in copies[holder] for holder in holders):
            said = skipped + "".join(rows[holder] for holder in holders)
            entry, name = file.path.partition("/")[0], re.split("[_/]", file.path)[-1]
            # As a file that cannot be read, in an entry that was passed over, or as an old attempt.
            ways = [f"{name}:", f"{entry}, which", f"{entry}.zip, which", f" {file.path}"]
            assert any(way in said for way in ways), file

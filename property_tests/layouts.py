"""The ways in which a site, or a tutor, hands one student's files over."""

import re
from pathlib import Path

from hypothesis import strategies as st

from spec_tests.helpers import zipped
from spec_tests.judge.plain_python import under

SITES = ["own", "Canvas", "quiz", "Moodle", "Blackboard"]


def folders_of(files):
    return sorted({name[: n + 1] for name in files for n, sign in enumerate(name) if sign == "/"})


@st.composite
def with_a_zip_of(draw, folder, files):
    """Some programs zip what a folder holds, and some the folder itself."""
    inner = {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}
    top = draw(st.sampled_from(["", f"{Path(folder).name}/"]))
    rest = {name: files[name] for name in files if not name.startswith(folder)}
    return rest | {f"{folder[:-1]}.zip": zipped(under(top, inner))}


@st.composite
def handed_in(draw, site, name, number, files):
    """Name one student's entries as a site does. Only Moodle takes folders."""
    if site == "own":
        files = under(f"{name}/", files)
        return draw(st.just(files) | with_a_zip_of(f"{name}/", files))
    if site == "Moodle":
        end = draw(st.sampled_from(["/", "_/"]))
        return under(f"{name}_{number}_assignsubmission_file{end}", files)
    for top in (folder for folder in folders_of(files) if folder.count("/") == 1):
        files = draw(with_a_zip_of(top, files))
    if site == "Blackboard":
        return under(f"Project 2_{name}_attempt_2025-03-14-09-26-53_", files)
    late = draw(st.sampled_from(["", "LATE_", "late_"]))
    start = f"{name}{number}_question_881_" if site == "quiz" else f"{name}_{late}{number}_"
    entries = {}
    for serial, (file, content) in enumerate(files.items(), start=100 * number):
        renamed = re.sub(r"(?=\.[a-z]+$)", draw(st.sampled_from(["", "-1"])), file)
        entries[f"{start}{serial}_{renamed}"] = content
    return entries

"""Packing does not matter: an answer gets the plain folder's verdict, however it is handed in."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from focdle.judge.file_names import has_the_courses_name, task_named
from focdle.judge.work import unpacked, work_at
from focdle.marking.students import find_students
from property_tests.layouts import SITES, folders_of, handed_in, with_a_zip_of
from spec_tests.helpers import run, write_files
from spec_tests.judge.plain_python import RULE, under
from spec_tests.marking.helpers import QUICK, colours

pytestmark = pytest.mark.usefixtures("few_cases")

READ = "GREEN = open(DATA).read()\n"
PACKAGE = {"game/__init__.py": "", "game/const.py": READ}
STYLES = [
    {"MAIN": READ + RULE},
    {"MAIN": "from helper import GREEN\n" + RULE, "helper.py": READ},
    {"MAIN": "from lib.const import GREEN\n" + RULE, "lib/const.py": READ},
    PACKAGE | {"game/colours.py": "from .const import GREEN\n" + RULE},
    PACKAGE | {"game/colours.py": "from game.const import GREEN\n" + RULE},
    PACKAGE | {"game/c.py": "from .const import GREEN\n" + RULE, "MAIN": "from game.c import *"},
]
# Where the versions are. The first gives the verdict.
PLACES = [[""], ["src/"], ["a/b/"], ["Task 2/", "Task 3/"], ["task2/", ""]]


class Answer(NamedTuple):
    files: dict
    modules: list  # The paths that its code imports.
    data: str  # And the one that it opens.
    verdict: str


@st.composite
def answers(draw):
    """A version is right or wrong by its data alone, so it must find its own and no other's."""
    style, data = draw(st.sampled_from(STYLES)), draw(st.sampled_from(["g.txt", "data/g.txt"]))
    is_imported = "import *" in style.get("MAIN", "")
    main = "program.py" if is_imported else draw(st.sampled_from(["program.py", "mine.py"]))
    files, greens, places = {}, [], draw(st.sampled_from(PLACES))
    for place in places:
        for name, code in style.items():
            code = code.replace("DATA", repr(data))
            files[place + name.replace("MAIN", main)] = f"# {place}\n{code}"
        greens.append(draw(st.sampled_from(["green", "blue"])))
        is_at_the_top = len(places) == 1 and draw(st.booleans())
        files[data if is_at_the_top else place + data] = greens[-1]
    modules = [name for name in style if name != "MAIN"]
    return Answer(files, modules, data, "agrees" if greens[0] == "green" else "differs")


@st.composite
def packed(draw, files, zips):
    """Zip some of the folders, and put the whole in others."""
    for _ in range(draw(st.integers(0, 4))):
        if zips and folders_of(files) and draw(st.booleans()):
            files = draw(with_a_zip_of(draw(st.sampled_from(folders_of(files))), files))
            zips -= 1
        else:
            names = ["project/", "ann/", "Project 2 (final)/", "Zoë's/", "v1.2/"]
            files = under(draw(st.sampled_from(names)), files)
    return files


@st.composite
def classes(draw, answer, site):
    """Hand the same answer in for a few students, each in their own way, and pack the class."""
    files, names = {}, ["ann", "bo", "cy"][: draw(st.sampled_from([2, 3, 1]))]
    for number, name in enumerate(names, start=1002):
        files |= draw(handed_in(site, name, number, draw(packed(answer.files, zips=2))))
    is_named = len(names) > 1 or site != "own"  # Or else a folder around `ann/` would be her name.
    wrappers = ["class/all/", "class/", "class/2025/Project 2/"] if is_named else ["class/"]
    files = under(draw(st.sampled_from(wrappers)), files)
    return names, draw(st.just(files) | with_a_zip_of("class/", files))


def saved(folder, files):
    """Write files that have one top, and give its path."""
    write_files(folder := Path(folder), files)
    return folder / Path(next(iter(files))).parts[0]


def nearest(folders, name):
    return next(((f / name).read_text() for f in folders if (f / name).is_file()), None)


def as_the_judge_sees(work, answer):
    """List each program, what its name says, and the nearest file for each path that it uses."""
    seen = set()
    for source in work.sources:
        folders = [folder for folder in source.path.parents if folder.is_relative_to(source.top)]
        texts = [
            nearest(folders, name) for name in [source.path.name, *answer.modules, answer.data]
        ]
        seen.add((task_named(source.parts), has_the_courses_name(source.parts[-1]), *texts))
    return seen, work.refusals


@pytest.mark.parametrize("site", SITES)
@settings(max_examples=settings().max_examples // len(SITES))
@given(answers(), st.data())
def test_packing_changes_nothing_that_the_code_or_the_judge_can_see(site, answer, data):
    alone = under("ann/", data.draw(packed(answer.files, zips=2)))
    alone = data.draw(st.just(alone) | with_a_zip_of("ann/", alone))
    names, download = data.draw(classes(answer, site))
    with TemporaryDirectory() as scratch:
        with work_at(saved(scratch, under("plain/", answer.files))) as work:
            expected = as_the_judge_sees(work, answer)
        assert all(None not in texts for _, _, *texts in expected[0])
        with work_at(saved(scratch, alone)) as work:
            assert as_the_judge_sees(work, answer) == expected
        students = find_students(saved(scratch, download)).students
        assert [student.name for student in students] == names
        for student in students:
            with unpacked(student.name, student.files) as work:
                assert as_the_judge_sees(work, answer) == expected


@settings(max_examples=settings().max_examples // 33)
@given(answers(), st.data())
def test_check_and_mark_give_the_verdict_of_the_plain_folder(answer, data):
    alone = under("ann/", data.draw(packed(answer.files, zips=3)))
    names, download = data.draw(classes(answer, data.draw(st.sampled_from(SITES))))
    with TemporaryDirectory() as scratch:
        report = json.loads(run("focdle", "check", saved(scratch, alone), "--json").stdout)
        assert report["functions"]["set_colors"]["verdict"] == answer.verdict
        out = Path(scratch, "out")
        run("focdle", "mark", saved(scratch, download), "--out", out, *QUICK)
        assert colours(out) == dict.fromkeys(names, answer.verdict)

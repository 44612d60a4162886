"""The summary lists each row whose marks may not reflect the work, and no plain one."""

from itertools import product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from property_tests.layouts import SITES, handed_in
from spec_tests.helpers import write_files, zipped
from spec_tests.marking.helpers import looked_at, mark, sheet
from spec_tests.marking.kinds import KINDS

pytestmark = pytest.mark.usefixtures("few_cases")


def assert_each_has_its_place(site, kinds, data):
    names = map("".join, product("stuv", ascii_lowercase))
    students, files = dict(zip(names, kinds, strict=False)), {}
    for number, (name, kind) in enumerate(students.items(), start=1002):
        files |= data.draw(handed_in(site, name, number, KINDS[kind].files))
    with TemporaryDirectory() as scratch:
        write_files(folder := Path(scratch), {"c": zipped(files)})
        listed = looked_at(mark(folder))
        rows = {row["student"]: row for row in sheet(folder / "out")}
    assert list(rows) == list(students)
    for name, kind in students.items():
        _, verdict, reason, note = KINDS[kind]
        assert (rows[name]["set_colors"], name in listed) == (verdict, bool(reason)), kind
        said = listed.get(name, ""), rows[name]["notes"]
        doubts, notes = (text.replace("-1.", ".") for text in said)  # Canvas renames files.
        assert reason in doubts, kind
        assert reason in notes.partition(" | ")[0], kind
        assert note in rows[name]["set_colors_note"], kind


@pytest.mark.parametrize("site", SITES)
@settings(max_examples=settings().max_examples // 100, phases=[Phase.generate])
@given(st.permutations(list(KINDS)), st.data())
def test_a_row_is_listed_exactly_if_its_kind_is(site, kinds, data):
    """The first draw leaves the kinds in order, so it deals them all out among the layouts."""
    assert_each_has_its_place(site, kinds[SITES.index(site) :: len(SITES)], data)


@pytest.mark.exhaustive
@pytest.mark.parametrize("site", SITES)
@settings(max_examples=2, phases=[Phase.generate])  # To shrink a whole class takes minutes.
@given(st.data())
def test_every_kind_has_its_place_in_every_layout(site, data):
    assert_each_has_its_place(site, list(KINDS), data)

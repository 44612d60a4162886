"""The summary lists each row whose marks may not reflect the work, and no plain one."""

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
    students, files = {f"s{ascii_lowercase[n]}": kind for n, kind in enumerate(kinds)}, {}
    for number, (name, kind) in enumerate(students.items(), start=1002):
        files |= data.draw(handed_in(site, name, number, KINDS[kind].files))
    with TemporaryDirectory() as scratch:
        write_files(folder := Path(scratch), {"c": zipped(files)})
        listed = looked_at(mark(folder))
        rows = {row[0]: row for row in sheet(folder / "out")[1:]}
    assert list(rows) == list(students)
    for name, kind in students.items():
        _, verdict, reason = KINDS[kind]
        assert (rows[name][2], name in listed) == (verdict, bool(reason)), kind
        assert reason in listed.get(name, "")
        assert reason in rows[name][-1].partition(" | ")[0]


@pytest.mark.parametrize("site", SITES)
@settings(max_examples=settings().max_examples // 100)
@given(st.permutations(list(KINDS)), st.data())
def test_a_row_is_listed_exactly_if_its_kind_is(site, kinds, data):
    start = 3 * SITES.index(site)  # So that even the simplest draw gives each site other kinds.
    assert_each_has_its_place(site, kinds[start : start + 3], data)


@pytest.mark.exhaustive
@pytest.mark.parametrize("site", SITES)
@settings(max_examples=2, phases=[Phase.generate])  # To shrink a whole class takes minutes.
@given(st.data())
def test_every_kind_has_its_place_in_every_layout(site, data):
    assert_each_has_its_place(site, list(KINDS), data)

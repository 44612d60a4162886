import gc

import pytest

from focdle import plain
from spec_tests.helpers import few_cases, pytest_cmdline_main  # noqa: F401 (a fixture, a hook)

# In the order in which they best name a broken rule.
RULES = [
    "spec_tests/test_exercise.py",
    "spec_tests/test_lecture.py",
    "spec_tests/rules/",
    "property_tests/test_mastermind_laws.py",
    "property_tests/test_focdle_laws.py",
]


def place(item):
    return next((n for n, path in enumerate(RULES) if item.nodeid.startswith(path)), len(RULES))


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    """Run the tests of the rules first, and mark them for `pytest -m rules`."""
    items.sort(key=place)
    for item in items:
        if place(item) < len(RULES) and not item.get_closest_marker("exhaustive"):
            item.add_marker("rules")


def pytest_collection_finish():
    """Spare the tests many searches for garbage among all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _forget_known_cells():
    """A cell is checked only once, so an earlier test could hide a fault in that check."""
    plain._clue.cache_clear()

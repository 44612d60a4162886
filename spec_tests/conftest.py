import pytest

from focdle import plain


@pytest.fixture(autouse=True)
def _forget_known_cells():
    """A cell is checked only once, so an earlier test could hide a fault in that check."""
    plain._clue.cache_clear()

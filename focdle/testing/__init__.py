"""Generators and `assert_agrees`, for testing your own FoCdle functions. It needs Hypothesis."""

try:
    import hypothesis as _  # noqa: F401 (only to see that it is there)
except ImportError as error:
    raise ModuleNotFoundError(
        'focdle.testing needs Hypothesis. In the project\'s folder, run: pip install ".[testing]"',
        name="hypothesis",
    ) from error

from focdle.testing import records as _records
from focdle.testing.agreement import AgreementWarning, assert_agrees
from focdle.testing.strategies import Game, games, guesses, secrets

__all__ = ["AgreementWarning", "Game", "assert_agrees", "games", "guesses", "secrets"]

_records.register()

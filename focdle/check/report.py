"""What the check finds out about one function."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

FUNCTIONS: Final = (
    "create_secret",
    "set_colors",
    "passes_restrictions",
    "create_guess",
    "create_better_guess",
)


class Verdict(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    ERROR = "error"  # It raised or hung.
    MISSING = "missing"


@dataclass(frozen=True)
class Report:
    """A verdict and its evidence. The fields are those of `focdle check --json`."""

    verdict: Verdict
    file: str | None = None
    call: str | None = None
    returned: str | None = None
    expected: str | None = None
    rule: str | None = None
    only_on_non_equations: bool = False
    warnings: tuple[str, ...] = ()
    games: int | None = None
    mean_guesses: float | None = None
    reference_mean_guesses: float | None = None


class Fault(Exception):
    """A law is broken. The report says which, and how."""

    def __init__(self, report: Report, arguments: tuple[object, ...] = ()) -> None:
        super().__init__(report.returned)
        self.report = report
        self.arguments = arguments

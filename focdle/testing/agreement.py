"""`assert_agrees`: the laws, on functions in the caller's own process."""

import warnings
from collections.abc import Callable

from focdle.judge.check_function import find_faults
from focdle.judge.laws import TASKS
from focdle.judge.runner.in_process import InThisProcess, generators_restored
from focdle.plain import Info
from focdle.spec.guards import as_int


class AgreementWarning(UserWarning):
    """Something that `assert_agrees` found, but that breaks no rule."""


def assert_agrees(
    *,
    create_secret: Callable[[int], object] | None = None,
    set_colors: Callable[[str, str], object] | None = None,
    passes_restrictions: Callable[[str, list[Info]], object] | None = None,
    create_guess: Callable[[list[Info], int], object] | None = None,
    create_better_guess: Callable[[list[Info], int], object] | None = None,
    seed: int = 0,
) -> None:
    """Raise `AssertionError` unless each function that is named keeps the lecture's rules.

    What else it finds is an `AgreementWarning`. A function that computes for ever is interrupted,
    but one that sleeps or waits is not: `pytest-timeout` can stop that.

    >>> from focdle import set_colors
    >>> assert_agrees(passes_restrictions=lambda guess, all_info: all(
    ...     set_colors(guess, "".join(cell[1] for cell in row)) == row for row in all_info))
    """
    __tracebackhide__ = True  # So that pytest points at the caller's test.
    given = (create_secret, set_colors, passes_restrictions, create_guess, create_better_guess)
    functions = {name: f for name, f in zip(TASKS, given, strict=True) if f is not None}
    if not functions:
        raise TypeError(f"name at least one function to check: {', '.join(TASKS)}")
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {function!r}")
    lines, notes = [], []
    with generators_restored():
        for name, function in functions.items():
            with InThisProcess(name, function) as implementation:
                findings = find_faults(as_int("seed", seed), name, implementation)
            notes += [f"{name}: {warning}" for warning in findings.warnings]
            for fault in findings.faults:
                lines += [f"{name} breaks a rule:"]
                lines += [line for line, _ in fault.evidence()]
    try:
        for note in notes:
            warnings.warn(note, AgreementWarning, stacklevel=2)
    finally:  # A suite that turns warnings into errors must still see a fault.
        if lines:
            raise AssertionError("\n".join(lines))

"""Judge `create_secret` by many draws: each must be valid, and together they must be varied."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from focdle.check.laws import secret_law
from focdle.check.report import Fault, Report, Verdict
from focdle.check.subject import Subject
from focdle.spec import Expression, Operator, parse
from focdle.spec.equation import DIFFICULTIES, VALUES
from focdle.tasks import NOT_POSSIBLE

# Secrets wanted at each difficulty. Drawing and rejecting is slow at the two lowest.
_WANTED: Final = dict.fromkeys(DIFFICULTIES, 250) | {7: 15, 8: 40}
# With the course's 20 trials, a right answer gives up this often running once in 10¹⁰ checks.
_PATIENCE: Final = 4000
_SECONDS_TO_GIVE_UP: Final = 20  # Enough for a million trials with `eval`.
# With this many secrets, a fair generator misses a given value less than once in 10⁹ checks.
_ENOUGH_FOR_VARIETY: Final = 1200


def examine_secrets(seed: int, subject: Subject) -> None:
    """Raise the first fault, and leave warnings on the subject."""
    rng = Random(seed)
    found: list[str] = []
    give_ups = []
    for difficulty in DIFFICULTIES:
        secrets, calls = _draw(rng, subject, difficulty)
        if not secrets:
            raise Fault(_always_gives_up(difficulty, calls))
        if len(secrets) < calls / 2:
            give_ups.append(f"{1 - len(secrets) / calls:.0%} at {difficulty}")
        found += secrets
    subject.call_seconds = _SECONDS_TO_GIVE_UP
    subject.ask(partial(secret_law, 16), 16, seed=rng.getrandbits(24))  # The lecture's example.

    if give_ups:
        subject.warn(f"It often gives up: {', '.join(give_ups)}. More trials would help.")
    expressions = [parse(secret).unwrap().expression for secret in found]
    if len(expressions) >= _ENOUGH_FOR_VARIETY:
        for gap in _gaps(expressions):
            subject.warn(f"In {len(expressions):,} secrets it never {gap}.")


def _draw(rng: Random, subject: Subject, difficulty: int) -> tuple[list[str], int]:
    """Collect secrets, and count the calls that it took. The wait for the first is the longest."""
    subject.start_stage()
    secrets: list[str] = []
    calls = 0
    while calls < _PATIENCE and len(secrets) < _WANTED[difficulty] and subject.has_time():
        result = subject.ask(partial(secret_law, difficulty), difficulty, seed=rng.getrandbits(24))
        calls += 1
        if result != NOT_POSSIBLE:
            if not secrets:
                subject.start_stage(share=1 / 3)
            secrets.append(str(result))
    return secrets, calls


def _always_gives_up(difficulty: int, calls: int) -> Report:
    return Report(
        Verdict.DIFFERS,
        call=f"create_secret({difficulty})",
        returned=repr(NOT_POSSIBLE),
        expected=f"a FoCdle of length {difficulty}, at least sometimes",
        rule=f"Secrets of this difficulty exist, but it gave up in all {calls:,} calls.",
    )


def _gaps(expressions: list[Expression]) -> Iterator[str]:
    values = [{e.a, e.b, e.c} for e in expressions]
    operators = [{e.first, e.second} for e in expressions]
    if unused := sorted(set(VALUES).difference(*values)):
        yield f"used the value{'s' * (len(unused) > 1)} {', '.join(map(str, unused))}"
    if absent := sorted(set(Operator).difference(*operators)):
        yield f"used {' or '.join(absent)}"
    if all(len(three) == 3 for three in values):
        yield "repeated a value"
    if all(len(two) == 2 for two in operators):
        yield "repeated an operator"

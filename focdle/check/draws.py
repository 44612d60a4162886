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
# With this many secrets, a fair generator misses a given value less than once in 10⁹ checks.
_ENOUGH_FOR_VARIETY: Final = 1200


def examine_secrets(seed: int, subject: Subject) -> None:
    """Raise the first fault, and leave warnings on the subject."""
    rng = Random(seed)
    drawn = {difficulty: list(_draw(rng, subject, difficulty)) for difficulty in DIFFICULTIES}
    subject.ask(partial(secret_law, 16), 16, seed=rng.getrandbits(24))  # The lecture's example.

    found = {d: [s for s in results if s != NOT_POSSIBLE] for d, results in drawn.items()}
    for difficulty, results in drawn.items():
        if not found[difficulty] and (len(results) >= _PATIENCE or not any(found.values())):
            raise Fault(_always_gives_up(difficulty, len(results)))
    rates = {d: 1 - len(found[d]) / len(results) for d, results in drawn.items()}
    if high := [f"{rate:.0%} at {difficulty}" for difficulty, rate in rates.items() if rate > 0.5]:
        subject.warn(f"It often gives up: {', '.join(high)}. More trials would help.")
    expressions = [parse(s).unwrap().expression for secrets in found.values() for s in secrets]
    if len(expressions) >= _ENOUGH_FOR_VARIETY:
        for gap in _gaps(expressions):
            subject.warn(f"In {len(expressions):,} secrets it never {gap}.")


def _draw(rng: Random, subject: Subject, difficulty: int) -> Iterator[str]:
    subject.start_stage(share=1 / 3)
    successes = 0
    for _ in range(_PATIENCE):
        law = partial(secret_law, difficulty)
        result = str(subject.ask(law, difficulty, seed=rng.getrandbits(24)))
        yield result
        successes += result != NOT_POSSIBLE
        if successes == _WANTED[difficulty] or not subject.has_time():
            return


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

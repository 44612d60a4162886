"""Try `create_secret` by many draws: each must be valid, and together they must be varied."""

from collections.abc import Iterator
from random import Random
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.laws import Breach, Law
from focdle.judge.runner.calls import Outcome
from focdle.judge.trial import Trial
from focdle.spec import Expression, Operator, parse
from focdle.spec.equation import VALUES
from focdle.tasks import NOT_POSSIBLE

# Secrets wanted at each difficulty, easiest first. Drawing and rejecting is slow at 8 and 7.
_WANTED: Final = dict.fromkeys([11, 10, 12, 13, 9, 15, 14], 220) | {8: 40, 7: 12}
# With the course's 20 trials, a right answer gives up this often running once in 10¹⁰ checks.
_PATIENCE: Final = 4000
_SECONDS_TO_GIVE_UP: Final = 20  # Enough for a million trials with `eval`.
# With this many secrets, a fair generator misses a given value less than once in 10⁹ checks.
_ENOUGH_FOR_VARIETY: Final = 1200

Draws = list[tuple[Case, object]]  # Each call, and what it gave.


def try_create_secret(seed: int, trial: Trial) -> None:
    rng = Random(seed)
    draws = {difficulty: _draw(rng, trial, difficulty) for difficulty in _WANTED}
    trial.ask(Case(16, seed=seed % 2**24), _SECONDS_TO_GIVE_UP)  # The lecture's example.
    give_ups = []
    for difficulty, calls in sorted(draws.items()):
        _judge_together(trial, difficulty, calls)
        if (rate := [value for _, value in calls].count(NOT_POSSIBLE) / (len(calls) or 1)) > 0.5:
            give_ups.append(f"{rate:.0%} at {difficulty}")
    if give_ups:
        trial.warn(f"It often gives up: {', '.join(give_ups)}. More trials would help.")
    found = [parse(s).unwrap().expression for calls in draws.values() for s in _secrets(calls)]
    if len(found) >= _ENOUGH_FOR_VARIETY:
        for gap in _gaps(found):
            trial.warn(f"In {len(found):,} secrets it never {gap}.")


def _draw(rng: Random, trial: Trial, difficulty: int) -> Draws:
    """Collect secrets until there are enough, or a fault. The wait for the first is the longest."""
    draws: Draws = []
    found = 0
    trial.allow(4)
    while found < _WANTED[difficulty] and len(draws) < _PATIENCE and trial.has_time():
        count = _WANTED[difficulty] - found if found else 4
        cases = [Case(difficulty, seed=rng.getrandbits(24)) for _ in range(count)]
        new = list(zip(cases, trial.ask_all(cases), strict=False))  # Time may run out.
        draws += new
        if any(value is None for _, value in new):
            break
        if _secrets(new) and not found:
            trial.allow(1.5)
        found += len(_secrets(new))
    return draws


def _secrets(draws: Draws) -> list[str]:
    return [value for _, value in draws if isinstance(value, str) and value != NOT_POSSIBLE]


def _judge_together(trial: Trial, difficulty: int, draws: Draws) -> None:
    values = {value for _, value in draws}
    if values == {NOT_POSSIBLE}:
        rule = f"Secrets of this difficulty exist, but it gave up in all {len(draws):,} calls."
        breach = Breach(Law.FINDS_SECRETS, f"a FoCdle of length {difficulty}, sometimes", rule)
    elif len(values) == 1 and len(_secrets(draws)) >= 10:
        rule = f"A secret is drawn at random, but all {len(draws):,} calls gave the same one."
        breach = Breach(Law.VARIES, "a different FoCdle from call to call", rule)
    else:
        return
    trial.blame(breach, Case(difficulty), Outcome("returned", repr(values.pop())))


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

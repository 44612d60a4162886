"""Try `create_secret` by many draws: each must be valid, and together they must be varied."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.check_calls import SLOW, Trial
from focdle.judge.file_names import listed
from focdle.judge.laws import Breach, Law
from focdle.spec import VALUES, Expression, Operator, parse
from focdle.tasks import NOT_POSSIBLE

_EASIEST: Final = 11  # The length that a draw most often has.
_TOO_SELDOM: Final = 0.45  # One draw finds it in 29% of calls, and two in 50%: so it never retries.
# The secrets that must come back at each difficulty: fewer where drawing and rejecting is slow.
_WANTED: Final = dict.fromkeys([_EASIEST, 10, 12, 13], 260) | {9: 80, 15: 30, 14: 30, 8: 30, 7: 12}
# With the course's 20 trials, a right answer gives up this often running once in 10⁹ checks.
_PATIENCE: Final = 4000
_SECONDS_TO_GIVE_UP: Final = 20  # Enough for a million trials with `eval`.
# With this many secrets, a fair generator misses a given value less than once in 10⁹ checks.
_ENOUGH_FOR_VARIETY: Final = 1200


@dataclass
class _Draws:
    """What came of the calls at one difficulty."""

    secrets: list[str] = field(default_factory=list)
    give_ups: int = 0
    is_cut_short: bool = False
    has_a_fault: bool = False  # Some call gave neither a secret nor the message.

    @property
    def calls(self) -> int:
        return len(self.secrets) + self.give_ups


def try_create_secret(seed: int, trial: Trial) -> None:
    rng = Random(seed)
    draws = {}
    for difficulty in _WANTED:
        draws[difficulty] = _draw(rng, trial, difficulty)
        if _fails_as_a_whole(trial, difficulty, draws[difficulty]):
            break
    draws = dict(sorted(draws.items()))
    trial.ask(Case(16, seed=seed % 2**24), _SECONDS_TO_GIVE_UP)  # The lecture's example.
    rates = [
        f"{d.give_ups / d.calls:.1%} at {n}" for n, d in draws.items() if d.give_ups > d.calls / 2
    ]
    if rates and not trial.has_faults:
        allowed = "That is allowed, as the lecture lets you choose MAX_TRIALS. More would help."
        trial.warn(f"It often gives up: {', '.join(rates)}. {allowed}", "often gives up")
    if few := [
        f"{len(d.secrets)} of {_WANTED[n]} at {n}" for n, d in draws.items() if d.is_cut_short
    ]:
        trial.warn(f"Time ran out, so it was judged on fewer secrets: {', '.join(few)}.", SLOW)
    found = [parse(s).unwrap().expression for d in draws.values() for s in d.secrets]
    if len(found) >= _ENOUGH_FOR_VARIETY:
        for gap in _gaps(found):
            trial.warn(f"In {len(found):,} secrets it never {gap}.", f"never {gap}")


def _draw(rng: Random, trial: Trial, difficulty: int) -> _Draws:
    """Collect secrets until there are enough, or a fault. The wait for the first is the longest."""
    draws, since_last = _Draws(), 0
    trial.allow(4)
    while (lacking := _WANTED[difficulty] - len(draws.secrets)) > 0 and since_last < _PATIENCE:
        if not trial.has_time():
            draws.is_cut_short = not trial.is_over
            break
        count = max(lacking if draws.secrets else 4, since_last // 2)
        values = trial.ask_all([Case(difficulty, seed=rng.getrandbits(24)) for _ in range(count)])
        new = [value for value in values if isinstance(value, str) and value != NOT_POSSIBLE]
        if new and not draws.secrets:
            trial.allow(2)
        draws.secrets += new
        draws.give_ups += values.count(NOT_POSSIBLE)
        since_last = 0 if new else since_last + len(values)
        if None in values:
            draws.has_a_fault = True
            break
    return draws


def _fails_as_a_whole(trial: Trial, difficulty: int, draws: _Draws) -> bool:
    calls, found, shown = draws.calls, len(draws.secrets), NOT_POSSIBLE
    luck = 1.5 * sqrt(calls)  # Three standard errors, or more.
    wanted = f"a FoCdle of length {difficulty}"
    if draws.has_a_fault:  # That ended the draws, so they are too few to tell anything.
        return False
    if calls and not found:
        rule = f"Secrets of this difficulty exist, but it gave up in all {calls:,} calls."
        words = f"always gives up at difficulty {difficulty}"
        breach = Breach(Law.FINDS_SECRETS, f"{wanted}, sometimes", rule, words)
    elif difficulty == _EASIEST and found + luck < _TOO_SELDOM * calls:
        rule = (
            f"If a draw has the wrong length, it must draw again. It found a secret in only "
            f"{found / calls:.0%} of {calls:,} calls, where one draw finds 29% and twenty 99.9%."
        )
        words = "gives up without drawing again"
        breach = Breach(Law.RETRIES, f"{wanted}, nearly always", rule, words)
    elif found >= 10 and len(set(draws.secrets)) == 1:
        rule = f"A secret is drawn at random, but all {found:,} that it gave were the same one."
        words = f"always gives the same secret at difficulty {difficulty}"
        breach = Breach(Law.VARIES, "a different FoCdle from call to call", rule, words)
        shown = draws.secrets[0]
    else:
        return False
    trial.blame(breach, *next(call for call in trial.answers[::-1] if call[1].value == shown))
    return True


def _gaps(expressions: list[Expression]) -> Iterator[str]:
    values = [{e.a, e.b, e.c} for e in expressions]
    operators = [{e.first, e.second} for e in expressions]
    if unused := sorted(set(VALUES).difference(*values)):
        noun = "values" if len(unused) > 1 else "value"
        yield f"used the {noun} {listed(list(map(str, unused)))}"
    if absent := sorted(set(Operator).difference(*operators)):
        yield f"used {' or '.join(absent)}"
    if all(len(three) == 3 for three in values):
        yield "repeated a value"
    if all(len(two) == 2 for two in operators):
        yield "repeated an operator"

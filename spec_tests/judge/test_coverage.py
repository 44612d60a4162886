"""The judge has no blind spot: its cases are built to cover, and a family of flaws shows it."""

from random import Random

import pytest

from focdle import spec, to_all_info
from focdle.judge import cases
from focdle.judge.traps import Aim, Kind, requests, traps
from focdle.spec.restrictions import restrictions
from focdle.testing import assert_agrees
from spec_tests.judge.family import FAMILY, FLAWLESS, POOLED, pooled

SEEDS = range(5)


@pytest.mark.parametrize("seed", SEEDS)
def test_there_is_a_trap_of_each_kind_for_each_position_and_symbol_that_allows_one(seed):
    met = {request for trap in traps(seed) for request in requests(trap.aim)}
    wanted = {Aim(kind, n, at) for kind in Kind for n in spec.DIFFICULTIES for at in range(n)}
    wanted |= {Aim(kind, symbol=symbol) for kind in Kind for symbol in spec.SYMBOLS}
    after_a_yellow = (Kind.GREY_BAN, Kind.TOO_FEW_BY_GREY)
    impossible = {Aim(kind, n, 0) for kind in after_a_yellow for n in spec.DIFFICULTIES}
    # A secret has exactly one =, and at three difficulties it is always in the same place.
    impossible |= {Aim(kind, symbol="=") for kind in (Kind.ABSENT, Kind.TOO_FEW_BY_GREEN)}
    impossible |= {Aim(Kind.TOO_FEW_BY_GREEN, *cell) for cell in [(7, 5), (14, 8), (15, 8)]}
    assert wanted - met == impossible


def test_each_trap_breaks_one_restriction_and_its_twins_none():
    rng = Random(0)
    for number, trap in enumerate(traps(0)):
        breaker, *twins = cases.trap_cases(rng, trap, number % 3, number % 2)
        (broken,) = breaker.broken
        assert broken in restrictions((breaker.history[number % 3],))
        assert (broken.symbol, len(breaker.history)) == (
            trap.aim.symbol,
            1 + number % 3 + number % 2,
        )
        assert all(spec.complies(twin.history, twin.guess) for twin in twins)


def test_task_4_is_judged_on_boards_that_it_could_have_made_with_no_gaps():
    for case in {case.history: case for case in cases.guess_cases(0)}.values():
        assert case.is_task_4s
        assert case.secret is None or spec.fits(case.history, case.secret)
        assert all("?" not in spec.show(row) for row in case.history)


@pytest.mark.parametrize("name", FLAWLESS)
def test_without_its_flaw_the_family_is_right(name):
    assert assert_agrees(**{name: FLAWLESS[name]}) is None


@pytest.mark.parametrize(
    ("seed", "title"),
    [
        pytest.param(seed, title, marks=[pytest.mark.exhaustive] * bool(seed or number % 61))
        for seed in SEEDS
        for number, title in enumerate(FAMILY)
    ],
)
def test_no_member_of_the_family_passes(seed, title):
    name, function = FAMILY[title]
    with pytest.raises(AssertionError, match=f"{name} breaks a rule") as caught:
        assert_agrees(**{name: function}, seed=seed)
    assert "returned: raised" not in str(caught.value)


def slips_that_pass(calls):
    """Name the pooled answers that are right on all of some calls that must fail."""
    return [title for title in POOLED if not any(POOLED[title](*call) for call in calls)]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 30))]
)
def test_the_cases_cover_what_rows_say_together(seed):
    near_misses = [case for case in cases.restriction_cases(seed) if case.broken][::-1]
    calls = [(case.guess, to_all_info(case.history)) for case in near_misses]
    assert not any(pooled(None, None, *call) for call in calls)
    assert slips_that_pass(calls) == []


@pytest.mark.parametrize("colour", ["grey", "yellow"])
def test_a_guesser_that_skips_rows_of_one_colour_is_caught(colour):
    def skipping(all_info, difficulty):
        rows = [row for row in all_info if {cell[2] for cell in row} != {colour}]
        return FLAWLESS["create_guess"](rows, difficulty)

    with pytest.raises(AssertionError, match="bans its symbol"):
        assert_agrees(create_guess=skipping)

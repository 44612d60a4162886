"""That a fault needs a string that is no equation is said only if it is true."""

from collections import Counter
from random import Random

import pytest

from focdle import set_colors, to_all_info
from focdle.judge.check_calls import Trial
from focdle.judge.equations import equation_cases, one_slip_each
from spec_tests.judge.corpus import PLAIN, C, P
from spec_tests.judge.family import FAMILY, FLAWLESS, POOLED, facts_of, is_met
from spec_tests.judge.helpers import findings

seeds = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 5))]
)
WRONG = {title: pair for title, pair in FAMILY.items() if pair[0] in (C, P)}
WRONG |= {title: (P, function) for title, function in POOLED.items()}


@seeds
def test_each_way_to_break_a_restriction_is_met_alone_on_true_equations(seed):
    ways = Counter()
    for case in one_slip_each(Random(seed)):
        ((*row,),) = all_info = to_all_info(case.history)
        for text in (case.secret, case.guess, played := "".join(cell[1] for cell in row)):
            assert eval(text.replace("=", "=="))
        assert set_colors(case.secret, played) == row
        ((kind, a, b),) = (fact for fact in facts_of(all_info) if not is_met(case.guess, *fact))
        ways[row[a][2] if kind in ("green", "ban") else (kind, b > (kind == "least"))] += 1
    assert list(ways.values()) == [4] * 7
    assert not any(case.has_non_equation for case in equation_cases(seed))


@seeds
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("guess.count(symbol) < found", "colour == 'yellow' and symbol not in guess"),
        ('!= (colour == "green"):', '!= (colour == "green") and colour != "grey":'),
        ("symbol) > found:", "symbol) > found == 0:"),
    ],
)
def test_a_plain_slip_is_shown_on_equations_even_if_other_strings_are_refused_too(old, new, seed):
    exec(PLAIN.replace(old, new), names := {})

    def strict(guess, all_info):
        return guess.count("=") == 1 and names[P](guess, all_info)

    found = findings(P, strict, seed)
    assert not found.only_on_non_equations
    assert not found.faults[0].case.has_non_equation


def needs_one_equals(secret, guess):
    _, _ = guess.split("=")
    return FLAWLESS[C](secret, guess)


@seeds
@pytest.mark.usefixtures("few_cases")
@pytest.mark.parametrize(
    ("name", "function"),
    [
        (P, lambda guess, rows: guess.count("=") == 1 and FLAWLESS[P](guess, rows)),
        (P, lambda guess, rows: guess.index("=") >= 0 and FLAWLESS[P](guess, rows)),
        (C, needs_one_equals),
        (C, lambda secret, guess: FLAWLESS[C](secret if "=" in guess else "?" * len(guess), guess)),
    ],
)
def test_one_that_only_refuses_other_strings_is_told_so(name, function, seed):
    assert findings(name, function, seed).only_on_non_equations


@pytest.mark.usefixtures("few_cases")
def test_nothing_is_claimed_if_time_ran_out_before_the_equations_did(monkeypatch):
    allow = Trial.allow
    monkeypatch.setattr(Trial, "allow", lambda trial, s: allow(trial, -1 if s == 1 else s))
    found = findings(C, needs_one_equals)
    assert (bool(found.faults), found.only_on_non_equations) == (True, False)


def test_nothing_is_claimed_if_just_one_of_its_faults_is_a_refusal():
    def overlooks_a_leading_sign(guess, rows):
        return guess.index("=") >= 0 and (not guess[0].isdigit() or FLAWLESS[P](guess, rows))

    found = findings(P, overlooks_a_leading_sign)
    assert all(fault.case.has_non_equation for fault in found.faults)
    assert (len(found.faults) > 1, found.only_on_non_equations) == (True, False)


@pytest.mark.parametrize(
    "title",
    [pytest.param(t, marks=[pytest.mark.exhaustive] * bool(n % 450)) for n, t in enumerate(WRONG)],
)
def test_no_slip_of_logic_is_put_down_to_a_string_that_is_no_equation(title):
    found = findings(*WRONG[title])
    assert (bool(found.faults), found.only_on_non_equations) == (True, False)

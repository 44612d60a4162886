"""How `create_secret` is judged, though it draws at random and may give up."""

import random

import pytest

from focdle import NOT_POSSIBLE
from focdle.judge import check_calls
from focdle.testing import assert_agrees
from spec_tests.judge.corpus import PLAIN
from spec_tests.judge.helpers import warnings_on


def drawing(trials, lowest=1):
    names = {}
    exec(PLAIN.replace("= 5000", f"= {trials}").replace("result > 0", f"result >= {lowest}"), names)
    return names["create_secret"]


def test_the_courses_20_trials_agree_and_the_warning_says_that_they_are_allowed():
    said = warnings_on(create_secret=drawing(20))
    assert "create_secret: It often gives up: 99." in said
    assert "That is allowed" in said


def test_giving_up_often_does_not_hide_a_rare_fault():
    ordinary, careless = drawing(20), drawing(20, lowest=0)
    with pytest.raises(AssertionError, match="must be positive"):
        assert_agrees(create_secret=lambda n: (careless if n == 7 else ordinary)(n))


def test_it_says_when_time_cut_the_number_of_secrets_short(monkeypatch):
    allow = check_calls.Trial.allow
    monkeypatch.setattr(check_calls.Trial, "allow", lambda self, s: allow(self, 0 if s == 2 else s))
    said = warnings_on(create_secret=drawing(5000))
    assert "Time ran out, so it was judged on fewer secrets" in said
    assert " of 260 at 11" in said


def test_one_that_makes_a_wrong_secret_or_gives_up_is_not_said_always_to_give_up():
    def unfinished(difficulty):
        return "1+2*3" if random.random() < 0.5 else NOT_POSSIBLE

    with pytest.raises(AssertionError, match="returns an equation") as caught:
        assert_agrees(create_secret=unfinished)
    assert "gave up in all" not in str(caught.value)

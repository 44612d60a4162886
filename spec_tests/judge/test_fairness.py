"""No verdict by luck, no blame for what the course never asks, and nothing known left unsaid."""

import random
import warnings
from functools import cache, partial

import pytest

import focdle
from focdle import spec
from focdle.judge import check_calls
from focdle.judge.file_names import task_named
from focdle.solver.player import hard_guess
from focdle.testing import AgreementWarning, assert_agrees
from spec_tests.judge.corpus import PLAIN, RIGHT


def warnings_on(**function):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert_agrees(**function)
    assert all((w.category, w.filename) == (AgreementWarning, __file__) for w in caught)
    return "\n".join(str(warning.message) for warning in caught)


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


def test_a_guesser_that_fails_only_on_other_players_boards_gets_a_warning_with_the_call():
    function = RIGHT["many_styles.create_guess_by_removing"][1]
    said = warnings_on(create_guess=function)
    assert "no Task 4 player could have made" in said
    with pytest.raises(ValueError, match="not in list"):
        exec(said.partition("on this call: ")[2], {"create_guess": function})


def test_the_bonus_must_handle_those_boards():
    with pytest.raises(AssertionError, match="raised ValueError"):
        assert_agrees(create_better_guess=RIGHT["many_styles.create_guess_by_removing"][1])


def test_state_that_does_no_harm_yet_is_a_warning_and_a_table_built_by_chance_is_not():
    calls, tables, right = [], {}, RIGHT["plain_style.create_guess"][1]

    def counting(all_info, difficulty):
        calls.append(None)
        if len(calls) > 200:
            random.random()
        return right(all_info, difficulty)

    def building(all_info, difficulty):
        if difficulty not in tables:
            tables[difficulty] = random.random()
        return right(all_info, difficulty)

    assert "It keeps state" in warnings_on(create_guess=counting)
    assert warnings_on(create_guess=building) == ""


@pytest.mark.filterwarnings("error")
def test_where_warnings_are_errors_a_fault_is_still_an_assertion_error():
    with pytest.raises(AssertionError, match="set_colors breaks a rule"):
        assert_agrees(set_colors=print)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("set_colors", cache(focdle.set_colors)),
        ("set_colors", lambda *pair: focdle.to_all_info([spec.colour_guess(*pair)])[0]),
        ("passes_restrictions", lambda guess, rows: spec.fits(focdle.to_history(rows), guess)),
        ("create_guess", partial(focdle.create_guess, rng=random)),
        ("create_better_guess", lambda rows, n: hard_guess(n, focdle.to_history(rows))),
        (
            "create_better_guess",
            lambda rows, n: (
                focdle.candidates(rows, n)[0] if n == 7 else focdle.create_guess(rows, n)
            ),
        ),
    ],
)
def test_an_answer_that_comes_from_ours_gets_a_warning(name, function):
    before = focdle.create_guess.__code__, spec.complies.__code__
    assert "so its answers are not its own" in warnings_on(**{name: function})
    assert before == (focdle.create_guess.__code__, spec.complies.__code__)


def test_the_warning_names_each_fast_function_that_is_called_and_not_what_those_call():
    def guesser(all_info, difficulty):
        if difficulty == 7:
            focdle.partition("1111111", focdle.candidates(all_info, 7))
            spec.partition("1111111", ["1+2*3=7"])
        return focdle.create_guess(all_info, difficulty)

    said = warnings_on(create_better_guess=guesser)
    assert "It calls our solver (focdle.candidates, focdle.partition), so" in said


def test_using_an_earlier_task_gets_none():
    def passes_restrictions(guess, all_info):
        return all(focdle.set_colors(guess, "".join(c[1] for c in row)) == row for row in all_info)

    assert warnings_on(passes_restrictions=passes_restrictions) == ""
    assert warnings_on(create_better_guess=focdle.create_guess) == ""


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("task2.py", "set_colors"),
        ("Task 1/program.py", "create_secret"),
        ("my_task_03 (final)/src/a.py", "passes_restrictions"),
        ("task3/TASK-4.py", "create_guess"),
        ("task4/Bonus/program.py", "create_better_guess"),
        ("task5.py", "create_better_guess"),
        ("task12/multitask2/tasks.py", None),
    ],
)
def test_a_file_or_its_nearest_folder_may_be_named_for_a_task(path, name):
    assert task_named(path.split("/")) == name

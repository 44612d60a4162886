"""The two `testing` modules, as someone else's suite uses them."""

import random
import runpy
import subprocess
import sys
import unittest
from dataclasses import replace
from itertools import product

import hypothesis
import numpy as np
import pytest

import focdle
import focdle.testing
import mastermind
import mastermind.testing
from focdle.judge import check_guessers
from focdle.judge.laws import TASKS
from focdle.testing import assert_agrees
from mastermind import Colour

pytestmark = pytest.mark.filterwarnings("ignore::focdle.testing.AgreementWarning")
both = pytest.mark.parametrize("testing", [focdle.testing, mastermind.testing])


@pytest.mark.parametrize("name", TASKS)
def test_the_judge_accepts_our_own_focdle_functions(name):
    assert focdle.testing.assert_agrees(**{name: getattr(focdle, name)}) is None


@pytest.mark.parametrize("name", ["feedback", "test", "generate_lists", "valid_lists"])
def test_the_judge_accepts_our_own_mastermind_functions(name):
    assert mastermind.testing.assert_agrees(**{name: getattr(mastermind, name)}) is None


@both
def test_naming_no_function_is_an_error(testing):
    with pytest.raises(TypeError, match="name at least one function"):
        testing.assert_agrees(seed=1)


def test_what_is_no_function_is_an_error():
    with pytest.raises(TypeError, match="set_colors must be a function, not 3"):
        focdle.testing.assert_agrees(set_colors=3)
    with pytest.raises(TypeError, match="test must be a function, not 3"):
        mastermind.testing.assert_agrees(test=3)


@both
def test_without_hypothesis_the_import_says_what_to_install(testing):
    program = f"import sys; sys.modules['hypothesis'] = None; import {testing.__name__}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (
        'needs Hypothesis. In the project\'s folder, run: pip install ".[testing]"' in done.stderr
    )


def test_one_seed_gives_the_same_cases_anywhere_and_leaves_no_file(tmp_path):
    program = (
        "import focdle, focdle.testing, zlib, constants; seen = []\n"
        "def spy(*call): seen.append(call); return focdle.passes_restrictions(*call)\n"
        "focdle.testing.assert_agrees(passes_restrictions=spy, seed=constants.SEED)\n"
        "print(zlib.crc32(repr(seen).encode()))"
    )
    digests = []
    for number, constants in enumerate(["SEED = 1", "SEED = 1; A = 12345, '1+1'", "SEED = 2"]):
        (tmp_path / "constants.py").write_text(constants)
        command = [sys.executable, "-B", "-W", "ignore", "-c", program]
        digests.append(subprocess.check_output(command, cwd=tmp_path))
        assert [path.name for path in tmp_path.iterdir()] == ["constants.py"], number
    assert digests[0] == digests[1] != digests[2]


def test_the_callers_generators_are_left_as_they_were():
    before = random.getstate(), np.random.get_state()[1].tolist()
    focdle.testing.assert_agrees(set_colors=focdle.set_colors)
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def test_an_endless_loop_is_a_fault(monkeypatch):
    def endless(secret, guess):
        while True:
            guess += ""

    monkeypatch.setitem(TASKS, "set_colors", replace(TASKS["set_colors"], seconds=0.2))
    with pytest.raises(AssertionError, match=r"hung: no answer in 0\.2 s"):
        focdle.testing.assert_agrees(set_colors=endless)


def test_a_generator_of_its_own_is_not_taken_for_state():
    own = random.Random(0)

    def careless(all_info, difficulty):
        return focdle.create_guess(all_info if own.random() < 0.7 else [], difficulty, rng=own)

    with pytest.raises(AssertionError, match="A green fixes its position") as caught:
        focdle.testing.assert_agrees(create_guess=careless)
    assert "keep state" not in str(caught.value)


def test_a_game_that_takes_too_long_is_a_fault(monkeypatch):
    monkeypatch.setattr(check_guessers, "_GAME_SECONDS", 0)
    with pytest.raises(AssertionError, match="its game was not over in 0 s"):
        focdle.testing.assert_agrees(create_better_guess=lambda *board: focdle.create_guess(*board))


class SizeMismatch(Exception):
    """A student's own."""


def on_lists(a, b):
    if a == [] or b == []:
        if a != b:
            raise SizeMismatch
        return 0
    return (a[0] == b[0]) + on_lists(a[1:], b[1:])


def on_tuples(a, b):
    return mastermind.feedback(a + (Colour.RED,), b + (Colour.BLUE,))  # noqa: RUF005 (tuples only)


@pytest.mark.parametrize(
    "functions",
    [
        {"feedback": on_lists},
        {"feedback": on_tuples},
        {"generate_lists": lambda n: [list(code[::-1]) for code in product(Colour, repeat=n)]},
    ],
)
def test_a_right_mastermind_answer_agrees_in_any_order_and_on_lists_or_tuples(functions):
    assert mastermind.testing.assert_agrees(**functions) is None


@pytest.mark.parametrize(
    ("name", "function", "report"),
    [
        (
            "feedback",
            lambda a, b: sum(map(Colour.__eq__, a, b)) if a == b else 0,
            "feedback([], [RED])",
        ),
        (
            "feedback",
            lambda a, b: on_lists(a, b) if len(a) == len(b) else int(""),
            "must raise Size",
        ),
        ("feedback", lambda a, b: min(on_lists(a, b), 9), "expected: 10"),
        ("feedback", lambda a, b: (on_lists(a, b), a.clear())[0], "not change its arguments"),
        ("test", lambda b: mastermind.feedback(list(Colour), b), "secret is blue, green, red"),
        ("generate_lists", lambda n: mastermind.generate_lists(n) * 2, "[] is repeated"),
        ("generate_lists", lambda n: mastermind.generate_lists(n)[:80], "BLUE, BLUE] is missing"),
        ("generate_lists", lambda n: ["RGB"], "returned: ['RGB']"),
        ("valid_lists", lambda b, x: mastermind.valid_lists(b, abs(x)), "valid_lists([RED], -1)"),
    ],
)
def test_a_wrong_mastermind_answer_is_caught(name, function, report):
    with pytest.raises(AssertionError) as caught:
        mastermind.testing.assert_agrees(**{name: function})
    assert report in str(caught.value)


def test_a_size_that_does_not_exist_is_refused_at_once():
    with pytest.raises(focdle.NoSuchDifficulty):
        focdle.testing.games(16)
    with pytest.raises(mastermind.LengthOutOfRange):
        mastermind.testing.codes(-1)


def test_masterminds_assert_agrees_reports_every_function_that_fails():
    with pytest.raises(
        AssertionError, match=r"(?s)feedback breaks.*test breaks.*valid_lists breaks"
    ):
        mastermind.testing.assert_agrees(feedback=max, test=sys.exit, valid_lists=lambda b, x: [])


@pytest.mark.filterwarnings("error")
def test_where_warnings_are_errors_a_fault_is_still_an_assertion_error():
    with pytest.raises(AssertionError, match="set_colors breaks a rule"):
        assert_agrees(set_colors=print)


def raising(error):
    def function(*_):
        raise error

    return function


each_game = pytest.mark.parametrize(
    ("testing", "name"), [(focdle.testing, "set_colors"), (mastermind.testing, "feedback")]
)


@each_game
@pytest.mark.parametrize(
    "kind",
    [
        pytest.fail.Exception,  # This is what pytest-timeout raises.
        pytest.skip.Exception,
        pytest.exit.Exception,
        unittest.SkipTest,
        hypothesis.errors.UnsatisfiedAssumption,
        KeyboardInterrupt,
    ],
)
def test_a_test_frameworks_own_exception_passes_through(testing, name, kind):
    with pytest.raises(kind):
        testing.assert_agrees(**{name: raising(kind("stop"))})


@each_game
def test_a_function_that_exits_still_gets_its_verdict(testing, name):
    with pytest.raises(AssertionError, match=f"(?s){name} breaks a rule.*raised SystemExit"):
        testing.assert_agrees(**{name: lambda *_: sys.exit()})


@pytest.mark.parametrize("name", ["feedback", "test", "generate_lists", "valid_lists"])
def test_right_code_with_a_colour_of_its_own_is_told_to_use_ours(name):
    with pytest.raises(AssertionError, match=r"hint: +Use mastermind\.Colour"):
        mastermind.testing.assert_agrees(**{name: runpy.run_path(mastermind.spec.__file__)[name]})


def test_strings_for_colours_get_that_hint_and_a_fault_with_our_colours_does_not():
    with pytest.raises(AssertionError, match=r"Use mastermind\.Colour"):
        mastermind.testing.assert_agrees(generate_lists=lambda n: list(product("RGB", repeat=n)))
    with pytest.raises(AssertionError) as caught:
        mastermind.testing.assert_agrees(generate_lists=lambda n: [[Colour.RED] * n])
    assert "hint" not in str(caught.value)

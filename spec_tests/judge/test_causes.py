"""A report blames the true cause, and `check` is a gate."""

import json
import sys

import pytest

import mastermind.testing
from spec_tests.judge.corpus import PLAIN, wrong_source
from spec_tests.judge.test_command import RIGHT, check

COLOURS = PLAIN[PLAIN.index("def set_colors") : PLAIN.index("def passes_restrictions")]


def report(folder, name, source, **others):
    done = check(folder, {"a.py": source} | {f"{n}.py": others[n] for n in others}, ".", "--json")
    return json.loads(done.stdout)["functions"][name], done.stderr


@pytest.mark.parametrize(
    ("constant", "use", "test"),
    [
        ("'green'", "HIT", "def my_test(c): assert c == 'blue'\nmy_test(HIT)"),
        ("['green']", "HIT[0]", "def my_test(c):\n    s = []; s.append(c); 1 / 0\nmy_test(HIT)"),
        ("{0: 'green'}", "HIT[0]", "class Test: pass\nTest(HIT)"),
        ("['green']", "HIT[0]", "def my_test():\n    HIT.sort(); assert False\nmy_test()"),
        ("'green'", "HIT", "import os\ndef my_test(c): os._exit(1)\nmy_test(HIT)"),
    ],
)
def test_a_students_own_failing_test_takes_no_constant_away(tmp_path, constant, use, test):
    source = f"HIT = {constant}\n" + COLOURS.replace('"green"', use) + test
    found, said = report(tmp_path, "set_colors", source)
    assert (found["verdict"], f"a.py, line {len(source.splitlines())}:" in said) == ("agrees", True)


def test_set_up_is_blamed_only_for_a_name_that_it_would_have_set(tmp_path):
    typo, _ = report(tmp_path, "set_colors", "1 / 0\ndef set_colors(s, g): return gess")
    assert ("(a.py, line 2)" in typo["returned"], "set-up" in typo["rule"]) == (True, False)
    fill = "def put(t): t[0] = 1 / 0\ndef fill(table): put(table)\nT = {}\nfill(T)\n"
    half, _ = report(
        tmp_path, "set_colors", f"import nowhere\n{fill}def set_colors(s, g): return T"
    )
    assert half["rule"].startswith("It needs its file's set-up to finish. a.py, line 5:")


def test_a_function_that_is_overwritten_is_not_blamed_on_another_line(tmp_path):
    found, _ = report(tmp_path, "set_colors", f"{COLOURS}set_colors = 1\n1 / 0")
    assert found["rule"] == "It must load. It is gone once its file has run."


def test_a_short_row_is_named_only_if_full_ones_do_no_harm(tmp_path):
    short, _ = report(
        tmp_path, "create_guess", wrong_source("it needs full rows").split("def create_b")[0]
    )
    assert "a row is cut short, as in the lecture's example" in short["rule"]
    assert (short["only_on_non_equations"], "real game" in short["rule"]) == (False, False)
    any_row, _ = report(
        tmp_path, "create_guess", "def create_guess(a, n): return 1 / 0 if a else '1' * n"
    )
    assert "cut short" not in any_row["rule"]


def test_a_right_version_beside_a_wrong_one_is_mentioned(tmp_path):
    found, _ = report(tmp_path, "set_colors", "def set_colors(s, g): return []", new=COLOURS)
    assert (found["verdict"], found["file"]) == ("differs", "a.py")
    assert found["warnings"] == ["The version in new.py agrees. Delete or mend the one in a.py."]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="before 3.14, such a file does not run")
def test_a_hint_that_is_never_worked_out_does_no_harm(tmp_path):
    source = COLOURS.replace("(secret, guess):", "(secret: 1 / 0, guess) -> List[int]:", 1)
    assert report(tmp_path, "set_colors", source)[0]["verdict"] == "agrees"


@pytest.mark.parametrize(
    ("source", "names", "status"),
    [
        (RIGHT, ["set_colors"], 0),
        (RIGHT, ["set_colors", "create_guess"], 1),
        (RIGHT, ["all"], 1),
        (RIGHT, ["set_colours"], 2),
        ("def set_colours(s, g): pass", ["set_colors"], 1),
        ("def set_colours(s, g): pass", [], 2),
    ],
)
def test_a_required_function_must_be_there(tmp_path, source, names, status):
    options = [f"--require={name}" for name in names]
    done = check(tmp_path, {"a.py": source}, "a.py", "--json", *options)
    assert (done.returncode, "Required, but missing" in done.stderr) == (status, status == 1)
    assert names == ["set_colours"] or len(json.loads(done.stdout)["functions"]) == 5


def test_masterminds_assert_agrees_reports_every_function_that_fails():
    with pytest.raises(
        AssertionError, match=r"(?s)feedback breaks.*test breaks.*valid_lists breaks"
    ):
        mastermind.testing.assert_agrees(feedback=max, test=sys.exit, valid_lists=lambda b, x: [])

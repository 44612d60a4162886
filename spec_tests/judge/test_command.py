"""`focdle check` on files as learners really leave them."""

import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from focdle.judge.cases import colouring_cases, restriction_cases
from focdle.judge.check_files import check_files
from focdle.judge.laws import TASKS
from focdle.judge.report import report_json
from focdle.judge.runner.workspace import Source
from focdle.spec import fits
from spec_tests.helpers import interrupt, run, run_apart, write_files, zipped
from spec_tests.judge.corpus import SOLUTIONS, wrong_source
from spec_tests.judge.helpers import RIGHT, check, verdicts

PLAIN = SOLUTIONS / "plain_style.py"
WRONG = "def passes_restrictions(guess, all_info):\n    print('\\x1b[31m')\n    return True\n"
KEYS = """verdict file call returned expected rule only_on_non_equations warnings games mean_guesses
    reference_mean_guesses faults calls_made calls_failed"""


@pytest.fixture
def report(tmp_path):
    """Check one function of a source without the command, and give its JSON."""

    def check_one(name, source):
        write_files(tmp_path, {"a.py": f"from b import {name}", "b.py": source})
        results = check_files(
            0, [Source(tmp_path / "a.py", tmp_path, "a.py")], lambda: None, share_out=False
        )
        return report_json(results.reports[name])

    return check_one


def test_a_correct_file_agrees_throughout_and_nothing_is_left_behind(tmp_path):
    done = run("focdle", "check", PLAIN, "--json", cwd=tmp_path, workers=True)
    assert (done.returncode, list(verdicts(done).values())) == (0, ["agrees"] * 5)
    better = json.loads(done.stdout)["functions"]["create_better_guess"]
    assert list(better) == KEYS.split()
    assert better["reference_mean_guesses"] < 4 < better["mean_guesses"] < 15
    assert not list(tmp_path.iterdir())
    functions = json.loads(done.stdout)["functions"].values()
    counts = [(found["calls_made"], found["calls_failed"]) for found in functions]
    task_2, task_3 = ((len(cases(0)), 0) for cases in (colouring_cases, restriction_cases))
    assert counts == [(None, None), task_2, task_3, (None, None), (None, None)]


@pytest.mark.usefixtures("few_cases")
def test_the_json_counts_the_calls_that_fail_among_the_cases_that_everyone_meets(tmp_path):
    files = {"a.py": WRONG, "b.py": "def set_colors(:"}
    found = json.loads(check(tmp_path, files, ".", "--json").stdout)["functions"]
    cases = restriction_cases(0)[::20]
    failing = sum(not fits(case.history, case.guess) for case in cases)
    counts = [(each["calls_made"], each["calls_failed"]) for each in found.values()]
    assert counts == [(None, None), (None, None), (len(cases), failing), (None, None), (None, None)]


def test_a_difference_exits_with_1_and_the_seed_repeats_it(tmp_path):
    first, second = (check(tmp_path, {"a.py": WRONG}, "a.py", "--seed", 3) for _ in range(2))
    assert (first.returncode, first.stdout) == (1, second.stdout)
    parts = ["passes_restrictions: differs (a.py)", "expected: False", "It prints", "secret:   "]
    assert [part for part in [*parts, "board:    ", ": missing"] if part not in first.stdout] == []
    assert "\x1b" not in first.stdout + first.stderr


def test_a_folder_is_searched_and_only_its_programs_are_run(tmp_path):
    mark = tmp_path / "mark"
    files = {
        "work/program (1).py": f"from hidden import solve_FoCdle, create_secret\n{RIGHT}",
        "work/task 3/program.py": WRONG,
        "work/.venv/x.py": "def create_guess(): pass",
        "work/bystander.py": f"open({str(mark)!r}, 'w')\n",
        "random.py": f"open({str(mark)!r}, 'w')\n",
        "signal.py": "1 / 0",
    }
    write_files(tmp_path, files)
    done = run_apart("focdle", "check", "work", "--json", cwd=tmp_path)
    assert verdicts(done) == {"set_colors": "agrees", "passes_restrictions": "differs"}
    assert not mark.exists()


@pytest.mark.usefixtures("few_cases")
def test_a_zip_is_checked_and_what_it_lacks_is_explained(tmp_path):
    work = zipped({"w/program.py": RIGHT, "w/task3.txt": WRONG, "../x.py": WRONG})
    done = check(tmp_path, {"work.zip": work}, "work.zip", "--json")
    assert (done.returncode, verdicts(done)) == (0, {"set_colors": "agrees"})
    assert json.loads(done.stdout)["functions"]["set_colors"]["file"] == "work.zip/w/program.py"
    assert "work.zip/w/task3.txt: rename it" in done.stderr
    assert "work.zip/../x.py was left out" in done.stderr
    assert verdicts(check(tmp_path, {}, ".", "--json")) == {"set_colors": "agrees"}
    assert check(tmp_path, {"d/a.py": RIGHT, "d/data.zip": zipped({"t.csv": ""})}, "d").stderr == ""


@pytest.mark.usefixtures("few_cases")
def test_each_version_in_each_file_is_checked_and_a_syntax_error_costs_only_its_file(tmp_path):
    files = {
        "a.py": RIGHT,
        "b.py": "set_colors = 0\ndef set_colors(s, g): return []",
        "c.py": "def create_guess(:\n",
    }
    done = check(tmp_path, files, *files, "--json")
    assert (done.returncode, verdicts(done)) == (
        1,
        {"set_colors": "differs", "create_guess": "error"},
    )
    found = json.loads(done.stdout)["functions"]
    assert found["set_colors"]["file"] == "b.py"
    assert "SyntaxError" in found["create_guess"]["rule"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("'''\ndef set_colors(s, g): pass\n'''", "define none of create_secret"),
        (None, "no such file"),
        ("def set_colours(s, g): pass", "a.py has set_colours. Did you mean set_colors?"),
        ("def createGuess(s, g): pass", "Did you mean create_guess?"),
        (RIGHT.encode("utf-16"), "saved as UTF-16"),
        (json.dumps({"cells": [{"source": RIGHT}]}, indent=1), "a Jupyter notebook"),
    ],
)
def test_a_bad_call_is_named_and_exits_with_2(tmp_path, source, cause):
    done = check(tmp_path, {"a.py": source} if source else {}, "a.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_check_and_mark_need_no_hypothesis(tmp_path):
    write_files(tmp_path, {"class/a.py": RIGHT, "path/hypothesis.py": "raise ImportError"})
    for arguments in (["check", "class"], ["mark", "class", "--out", "out", "--difficulty", 11]):
        done = run_apart("focdle", *arguments, cwd=tmp_path, PYTHONPATH=str(tmp_path / "path"))
        assert (done.returncode, "agrees" in done.stdout) == (0, True)


def test_the_help_says_that_it_is_no_sandbox():
    assert "not a sandbox" in " ".join(run("focdle", "check", "--help").stdout.split())


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_child_outlives_the_command(tmp_path, name, status):
    busy = f"(a, b): open({str(tmp_path / 'busy')!r}, 'w'); return 9**9**9**2\n"
    write_files(tmp_path, {"a.py": f"def set_colors{busy}def create_guess{busy}"})
    started, how = (tmp_path / "busy").exists, getattr(signal, name)
    assert interrupt(["focdle", "check", tmp_path / "a.py"], started, how) == status


def test_each_broken_rule_is_shown_once_and_the_gravest_first(report):
    source = wrong_source("green and grey is absent").replace("symbol) < found", "symbol) < 0")
    found = report("passes_restrictions", source)
    starts = ["The true secret", "Each green or y", "The guess meets"]
    assert [fault["rule"][:15] for fault in found["faults"]] == starts
    assert (found["call"], found["only_on_non_equations"]) == (found["faults"][0]["call"], False)
    assert [fault["depends_on"] for fault in found["faults"]] == [None] * 3


def test_a_fault_that_needs_a_non_equation_says_so(report):
    found = report("passes_restrictions", wrong_source("it wants an equation"))
    assert (found["verdict"], found["only_on_non_equations"]) == ("differs", True)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("set_colors", "def set_colors(s, g): return ''.join(set(g))", "PYTHONHASHSEED"),
        (
            "create_guess",
            "import random\nr = random.Random()\ndef create_guess(a, n): return str(r.random())",
            "a generator of its own",
        ),
        (
            "set_colors",
            "import hidden\nseen = {}\n"
            "def set_colors(s, g): return seen.setdefault(g, hidden.set_colors(s, g))",
            "the calls that came before it",
        ),
    ],
)
def test_a_call_that_may_not_repeat_its_fault_says_what_it_depends_on(report, name, source, cause):
    assert cause in report(name, source)["faults"][0]["depends_on"]


def test_state_is_named_as_the_cause_even_if_every_game_is_won(report):
    found = report("create_better_guess", wrong_source("it remembers the game"))
    assert (found["verdict"], found["mean_guesses"] < 15) == ("differs", True)
    assert found["rule"].startswith("It gives another answer to the same call. It may keep state")


@pytest.mark.parametrize(
    ("old", "new", "warnings"),
    [
        (
            "[random.randint(1, 99) for _ in range(3)]",
            "random.sample(range(1, 99), 3)",
            ["never used the value 99", "never repeated a value"],
        ),
        ("= 5000", "= 20", ["It often gives up: ", "% at 7, "]),
    ],
)
def test_a_poor_but_valid_generator_agrees_with_warnings(report, old, new, warnings):
    found = report("create_secret", PLAIN.read_text().replace(old, new))
    assert found["verdict"] == "agrees"
    assert all(warning in " ".join(found["warnings"]) for warning in warnings)


@pytest.mark.parametrize(
    ("start", "use", "error"),
    [
        ("", "random.random()", "NameError"),
        ("import numpy as np", "numpy.zeros(1)", "NameError"),
        ("from random import random", "[][int(random())]", "IndexError"),
    ],
)
def test_a_pasted_call_shows_its_fault_whatever_was_imported(report, start, use, error):
    found = report("create_secret", source := f"{start}\ndef create_secret(n): return {use}\n")
    pasted = subprocess.run([sys.executable, "-c", source + found["call"]], capture_output=True)
    assert (error in found["returned"], error in pasted.stderr.decode()) == (True, True)


def test_a_crash_is_an_error_that_names_its_line(report):
    found = report("create_guess", wrong_source("no 0 in its alphabet"))
    assert found["verdict"] == "error"
    assert found["returned"].startswith("raised IndexError")
    assert "(b.py, line " in found["returned"]


def test_a_strategy_that_is_no_better_than_task_4_is_told_so(report):
    source = "import hidden\ndef create_better_guess(*board): return hidden.create_guess(*board)"
    (warning,) = report("create_better_guess", source)["warnings"]
    assert warning.startswith("It does not beat Task 4, which takes about 14 guesses")


def test_a_strategy_that_never_wins_differs(report):
    found = report("create_better_guess", "def create_better_guess(all_info, n): return '1' * n")
    assert (found["verdict"], found["returned"]) == (
        "differs",
        "raised TooManyGuesses: no win after 100 guesses",
    )
    assert found["mean_guesses"] is None


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "while True: pass",
        "1 / 0",
        "return 0 if rows[13:] else hidden.create_guess(rows, n)",
    ],
)
def test_a_guesser_has_no_mean_unless_it_won_every_scored_game(tmp_path, monkeypatch, body):
    name = "create_better_guess"
    monkeypatch.setitem(TASKS, name, replace(TASKS[name], seconds=0.3))
    files = {"a.py": f"import hidden\ndef {name}(rows, n):\n    {body}"}
    found = json.loads(check(tmp_path, files, "a.py", "--json").stdout)["functions"][name]
    assert [found[key] for key in ("games", "mean_guesses", "reference_mean_guesses")] == [None] * 3
    assert found["faults"]
    assert body != "pass" or "Mean" not in check(tmp_path, files, "a.py").stdout


def test_our_own_strategy_has_our_own_mean_and_is_said_to_be_ours(report):
    found = report("create_better_guess", "from focdle import create_better_guess")
    assert (found["verdict"], found["games"]) == ("agrees", 40)
    assert found["mean_guesses"] == found["reference_mean_guesses"] < 4
    assert "Task 4" not in str(found["warnings"])
    assert "It calls our solver (focdle.create_better_guess), so" in str(found["warnings"])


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
@pytest.mark.usefixtures("few_cases")
def test_a_required_function_must_be_there(tmp_path, source, names, status):
    options = [f"--require={name}" for name in names]
    done = check(tmp_path, {"a.py": source}, "a.py", "--json", *options)
    assert (done.returncode, "Required, but missing" in done.stderr) == (status, status == 1)
    assert names == ["set_colours"] or len(json.loads(done.stdout)["functions"]) == 5

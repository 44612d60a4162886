"""`focdle check` on files as learners really leave them."""

import json
import subprocess
import sys

import pytest

from focdle.check import subject
from focdle.check.examiner import examine
from focdle.runner import program as limits
from focdle.runner.program import Program
from spec_tests.helpers import ROOT, run

PLAIN = ROOT / "spec_tests" / "check" / "solutions" / "plain_style.py"
RIGHT = (
    "import focdle\ndef set_colors(secret, guess):\n    return focdle.set_colors(secret, guess)\n"
)
WRONG = "def passes_restrictions(guess, all_info):\n    print('\\x1b[31m')\n    return True\n"


def check(folder, files, *arguments):
    for name, source in files.items():
        (folder / name).write_text(source)
    return run("focdle", "check", *arguments, cwd=folder)


def verdicts(done):
    found = json.loads(done.stdout)["functions"]
    return {name: found[name]["verdict"] for name in found if found[name]["verdict"] != "missing"}


def test_a_correct_file_agrees_throughout_and_nothing_is_left_behind(tmp_path):
    done = check(tmp_path, {}, PLAIN, "--json")
    assert (done.returncode, list(verdicts(done).values())) == (0, ["agrees"] * 5)
    better = json.loads(done.stdout)["functions"]["create_better_guess"]
    assert better["reference_mean_guesses"] < 4 < better["mean_guesses"] < 15
    assert not list(tmp_path.iterdir())


def test_a_difference_exits_with_1_and_the_seed_repeats_it(tmp_path):
    first, second = (check(tmp_path, {"a.py": WRONG}, "a.py", "--seed", 3) for _ in range(2))
    assert (first.returncode, first.stdout) == (1, second.stdout)
    for part in (
        "passes_restrictions: differs (a.py)",
        "expected: False",
        "It prints",
        "set_colors: missing",
    ):
        assert part in first.stdout
    assert "\x1b" not in first.stdout + first.stderr


def test_a_messy_import_is_survived_and_only_what_is_named_or_imported_is_loaded(tmp_path):
    files = {
        "program (1).py": (
            "from hidden import solve_FoCdle, create_secret\nimport nowhere\nimport os, sys\n"
            "from helper import colour\nprint(solve_FoCdle('1+2*3=7'))\ninput('Guess: ')\n"
            "sys.exit(3)\nos._exit(4)\ndef set_colors(s, g): return colour(s, g)\n"
        ),
        "helper.py": "input()\nfrom focdle import set_colors as colour\n",
        "bystander.py": "open('touched', 'w')\n",
    }
    done = check(tmp_path, files, "program (1).py", "--json")
    assert (done.returncode, verdicts(done)) == (0, {"set_colors": "agrees"})
    for part in (
        "line 2: on import, it raised ModuleNotFound",
        "helper.py, line 1",
        "no input",
        "SystemExit: 3",
        "line 8",
    ):
        assert part in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)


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
    ("name", "cause"),
    [("none.py", "define none of create_secret"), ("absent.py", "no such file"), (".", "a folder")],
)
def test_a_bad_call_exits_with_2(tmp_path, name, cause):
    done = check(tmp_path, {"none.py": "'''\ndef set_colors(s, g): pass\n'''"}, name)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_without_hypothesis_it_says_how_to_install_it():
    program = "import sys; sys.modules['hypothesis'] = None; from focdle.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "check", PLAIN], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert 'pip install ".[check]"' in done.stderr


def test_the_help_says_that_it_is_no_sandbox():
    assert "not a sandbox" in " ".join(run("focdle", "check", "--help").stdout.split())


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 1)
    monkeypatch.setattr(subject, "CALL_SECONDS", 1)

    def write(source):
        (tmp_path / "program.py").write_text(source)
        return Program(tmp_path / "program.py")

    return write


def test_endless_loops_on_import_cost_no_function_its_verdict(load):
    loop = "while True:\n    try: print(input())\n    except BaseException: pass\n"
    with load(WRONG + loop * 6 + RIGHT) as program:
        assert (
            program.problems[0]
            == "program.py, line 4: on import, it ran for over 1 s, so it was skipped"
        )
        assert examine(0, [program], "passes_restrictions").verdict == "differs"
        assert examine(0, [program], "set_colors").verdict == "agrees"


@pytest.mark.parametrize(
    ("body", "returned"),
    [
        ("while True: print('again')", "hung: no answer in 1 s"),
        ("raise SystemExit", "raised SystemExit"),
        ("import os; os._exit(0)", "ended its process"),
        ("return input()", "no input to read"),
        ("return create_secret(difficulty)", "raised RecursionError"),
        pytest.param(
            "return bytearray(3 << 30)",
            "raised MemoryError",
            marks=pytest.mark.skipif(
                sys.platform != "linux", reason="the memory limit needs Linux"
            ),
        ),
    ],
)
def test_one_functions_failure_is_an_error_and_the_next_still_answers(load, body, returned):
    with load(f"{RIGHT}def create_secret(difficulty):\n    {body}\n") as program:
        found = examine(0, [program], "create_secret")
        assert found.verdict == "error"
        assert returned in found.returned
        assert program.call("set_colors", ("1", "1"), 0, 5).value == [(0, "1", "green")]


def test_a_sibling_named_focdle_is_the_users_own(load, tmp_path):
    (tmp_path / "focdle.py").write_text("def set_colors(secret, guess): return []")
    with load("from focdle import set_colors") as program:
        assert examine(0, [program], "set_colors").verdict == "differs"

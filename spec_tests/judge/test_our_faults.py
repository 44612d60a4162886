"""Our fault is called ours. Each test makes our own code in the child fail."""

import json

import pytest

from focdle.judge.runner import process
from spec_tests.helpers import run, write_files
from spec_tests.judge.helpers import COLOURS, OURS, RIGHT, check
from spec_tests.marking.helpers import looked_at, mark, sheet

pytestmark = pytest.mark.usefixtures("few_cases")

BLAME = ["ended its process", "raises, hangs", "crashed", "cannot be loaded", "must win"]
LATE = RIGHT.replace("    return", "    import helper; open('data.txt')\n    return")
# What each spoils is first used at another stage.
IN_A_CALL = {
    "seeding": "calls.seed_generators = lambda seed, real=calls.seed_generators: "
    "1 / 0 if 'a' in sys.modules else real(seed)",
    "taking turns": "turns.setrecursionlimit = lambda _: 1 / ('helper' not in sys.modules)",
    "rebuilding a value": "calls._plain = None",
    "a late import": "loader.Loader._prepare = lambda self, path, *_: 1 / (path.stem == 'a')",
    "bringing a file": "surroundings._note = None",
}


def spoil(monkeypatch, line):
    start = f"from focdle.judge.runner import calls, loader, turns\n{line}\ndel sys.modules"
    monkeypatch.setattr(process, "_START", process._START.replace("del sys.modules", start))


def blames(text):
    return [words for words in BLAME if words in text]


@pytest.mark.parametrize("stage", IN_A_CALL)
def test_check_owns_up_and_exits_with_2(tmp_path, monkeypatch, stage):
    spoil(monkeypatch, IN_A_CALL[stage])
    done = check(tmp_path, {"s/a.py": LATE, "s/helper.py": "", "data.txt": ""}, "s/a.py", "--json")
    assert OURS in json.loads(done.stdout)["functions"]["set_colors"]["rule"]
    assert (done.returncode, blames(done.stdout + done.stderr)) == (2, [])


def test_a_fault_that_comes_only_with_help_from_above_is_ours(tmp_path, monkeypatch):
    spoil(monkeypatch, "loader.Loader._prepare = lambda self, path, *_: 1 / (path.stem != 'up')")
    late = COLOURS.replace("):\n", "):\n    import up\n", 1)
    late += "def create_secret(n): pass"
    write_files(tmp_path, {"c/al/s/a.py": late, "c/al/up.py": "", "c/bo.py": COLOURS})
    done = mark(tmp_path)
    assert (OURS in looked_at(done)["al"], blames(done.stdout)) == (True, [])
    row = sheet(tmp_path / "out")[0]
    assert (row["create_secret"], row["set_colors"]) == ("differs", "error")


@pytest.mark.parametrize("start", ["builtins.max = builtins.type = 0", "random.Random = 42"])
def test_code_that_breaks_what_ours_needs_is_not_blamed(tmp_path, start):
    source = f"import builtins, random\n{start}\nimport hidden\n{COLOURS}"
    done = check(tmp_path, {"a.py": source}, "a.py")
    assert (done.returncode, OURS in done.stderr) in [(0, False), (2, True)]
    assert blames(done.stdout + done.stderr) == []


def test_a_message_that_was_not_expected_is_our_fault(tmp_path, monkeypatch):
    spoil(monkeypatch, "loader.Loader._prepare = lambda self, *_: self.report('hello')")
    done = check(tmp_path, {"a.py": RIGHT}, "a.py")
    assert (done.returncode, blames(done.stderr)) == (2, [])
    assert f"{OURS} a.py: we did not expect the message ('hello',)" in done.stderr


def test_a_row_is_listed_and_the_students_other_verdicts_stand(tmp_path):
    """Closing our pipe does the function no harm in plain Python."""
    closes = "import os\ndef create_better_guess(rows, n):\n    os.closerange(3, 99)\n    return ''"
    write_files(tmp_path, {"c/al.py": COLOURS + closes, "c/bo.py": COLOURS})
    done = mark(tmp_path)
    al = sheet(tmp_path / "out")[0]
    assert (al["set_colors"], al["create_better_guess"], list(looked_at(done))) == (
        "agrees",
        "error",
        ["al"],
    )
    feedback = (tmp_path / "out" / "feedback" / "al.txt").read_text()
    assert (al["notes"].startswith(OURS), blames(al["notes"] + feedback + done.stdout)) == (
        True,
        [],
    )


def test_a_fault_of_ours_on_import_costs_the_class_nothing(tmp_path, monkeypatch):
    spoil(monkeypatch, "loader.Loader._prepare = lambda self, path, *_: 1 / (path.stem != 'al')")
    write_files(tmp_path, {"c/al.py": RIGHT, "c/bo.py": RIGHT})
    done = mark(tmp_path)
    al, bo = sheet(tmp_path / "out")
    assert (done.returncode, bo["set_colors"], blames(al["notes"] + done.stdout)) == (
        0,
        "agrees",
        [],
    )
    assert OURS in looked_at(done)["al"]


def test_a_strategy_loses_no_game_by_it(tmp_path, monkeypatch):
    spoil(monkeypatch, IN_A_CALL["rebuilding a value"])
    write_files(tmp_path, {"a.py": "def f(rows, n): return '1+2*3=7'"})
    done = run("focdle", "solve", "1+2*3=7", "--strategy=a.py:f", cwd=tmp_path)
    assert (done.returncode, OURS in done.stderr, "lost" in done.stderr) == (2, True, False)

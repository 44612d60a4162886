"""A file is imported one statement at a time, and a report blames the true cause."""

import sys

import pytest

from spec_tests.judge.helpers import COLOURS, check, report, verdicts
from spec_tests.judge.plain_python import RULE, is_right

pytestmark = pytest.mark.usefixtures("few_cases")

SLOW = "import time\nT = {}\nfor i in range(10):\n    time.sleep(WAIT); T[i] = i\n"
SAVE = "open(MARK, 'w').write(str(T))\nN = len(T)\nK = 5\n"


def test_slow_set_up_runs_to_its_end(ask):
    outcome, problems = ask(SLOW.replace("WAIT", "0.1") + "def f(): return len(T)")
    assert (outcome.value, problems) == (10, "")


def test_what_was_set_up_before_a_prompt_is_kept(ask):
    source = "import time\ndef go():\n    global T; time.sleep(0.5); T = [1]; input()\ngo()\n"
    outcome, problems = ask(source + "N = len(T)\ndef f(): return N")
    assert (outcome.value, "no input to read" in problems) == (1, True)


def test_a_table_that_was_pickled_by_the_program_as_main_loads(ask):
    source = "import pickle\nclass Node: size = 7\nT = pickle.load(open('t.pkl', 'rb'))\n"
    files = {"a.py": source + "def f(): return T.size", "t.pkl": b"c__main__\nNode\n)R."}
    assert ask(files)[0].value == 7


def test_after_a_skipped_statement_only_what_is_needed_runs(ask, tmp_path):
    source = SLOW.replace("WAIT", "9") + SAVE.replace("MARK", repr(str(tmp_path / "mark")))
    outcome, problems = ask(source + "def f(): return K, N")
    assert "NameError: name 'N'" in outcome.shown
    assert problems.splitlines() == [
        "program.py, line 3: on import, it ran past the limit of 2 s for set-up, so it was skipped",
        "program.py, line 6: on import, it raised NameError: name 'T' is not defined",
        "program.py: so these later lines were skipped too: 5",
    ]


@pytest.mark.parametrize(
    ("asking", "filling"),
    [
        ("n = int(input())\nfor i in range(n): print(i)", "for i in 'green': GREEN += i"),
        ("with open(input(), 'w') as f: f.write('')", "with open('g.txt') as f: GREEN = f.read()"),
        ("word = input()", "word = 'green'\nGREEN = word"),
        ("word = input()", "GREEN = word if len(GREEN) else 'green'"),
    ],
)
def test_a_needed_line_runs_though_a_prompt_would_have_set_a_name_in_it(tmp_path, asking, filling):
    files = {"program.py": f"{asking}\nGREEN = ''\n{filling}{RULE}", "g.txt": "green"}
    assert is_right(files)
    assert verdicts(check(tmp_path, files, ".", "--json")) == {"set_colors": "agrees"}


@pytest.mark.parametrize(
    "game",
    [
        "while True:\n    try: print(input())\n    except BaseException: pass\n",
        "def main():\n    while True: create_guess([], 7)\nmain()\n",
        "import random\ndef go():\n    random.seed(1)\n    while 1 < 2: create_guess(0, 7)\ngo()\n",
        "def go():\n    g = ''\n    while g != 'x': g = create_guess([], 7)\nwon = go()\n",
    ],
)
def test_a_game_on_import_is_got_round_without_the_long_wait(ask, game):
    helper = "CACHE = {}\ndef create_guess(rows, n): CACHE[n] = n\n"
    rest = "T = []\nfor i in range(3): T.append(i)\ndef f(): create_guess([], 1); return T\n"
    outcome, problems = ask(helper + game * 6 + rest)
    assert outcome.value == [0, 1, 2]
    assert problems.count("on import") == problems.count("played a game or waited for input") == 1


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("import nowhere", "raised ModuleNotFoundError"),
        ("input('Guess: ')", "no input to read"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("import os; os._exit(4)", "ended its process"),
    ],
)
def test_a_statement_that_fails_in_a_sibling_or_in_the_file_is_named(ask, statement, problem):
    files = {"a.py": f"from b import X\n{statement}\nf = lambda: X", "b.py": f"{statement}\nX = 7"}
    outcome, problems = ask(files)
    first, second = problems.splitlines()
    assert (first[:12], second[:12], outcome.value) == ("b.py, line 1", "a.py, line 2", 7)
    assert problems.count(problem) == 2


def test_a_file_is_read_in_the_encoding_that_it_declares(ask):
    source = "# coding: latin-1\ndef f(): return 'é'".encode("latin-1")
    assert ask({"a.py": source})[0].value == "é"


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


ASKS = "n = int(input())\nT = []\n"


@pytest.mark.parametrize(
    ("start", "line"),
    [
        (ASKS + "for i in range(n): T = [i]", "a.py, line 1"),
        (ASKS + "m = n + 1\nk = m * 2\nfor i in range(k): T = [i]", "a.py, line 1"),
        ("import nowhere\n" + ASKS + "T = [0] * n", "a.py, line 2"),
        ("from b import T", "b.py, line 1"),
        ("import b\nT = b.T * 2", "b.py, line 1"),
    ],
)
def test_a_name_that_a_prompt_cost_is_blamed_on_the_prompt(tmp_path, start, line):
    source = f"{start}\ndef set_colors(s, g): return T"
    found, _ = report(tmp_path, "set_colors", source, b=ASKS + "T = [0] * n")
    assert f"set-up to finish. {line}: on import, it raised EOFError" in found["rule"]


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("from hidden import create_secret, set_colors", "import"),
        ("from hidden import *", "import"),
        ("set_colors = 1", "line"),
    ],
)
def test_a_function_that_is_replaced_is_told_by_which_line(tmp_path, line, what):
    above = f"from hidden import set_colors\n{COLOURS}"
    harmless = "from math import *\ndef other():\n    from hidden import set_colors\n1 / 0"
    found, _ = report(tmp_path, "set_colors", f"{above}{line}\n{harmless}")
    place = f"a.py, line {len(above.splitlines()) + 1}"
    assert found["verdict"] == "error"
    assert found["rule"] == f"It must load. A later {what} replaces the function ({place})."


def test_a_function_that_is_gone_is_not_blamed_on_a_line_above_it(tmp_path):
    source = f"from hidden import set_colors\n@(lambda f: None)\n{COLOURS}1 / 0"
    found, _ = report(tmp_path, "set_colors", source)
    assert found["rule"] == "It must load. It is gone once its file has run."


@pytest.mark.skipif(sys.version_info < (3, 14), reason="before 3.14, such a file does not run")
def test_a_hint_that_is_never_worked_out_does_no_harm(tmp_path):
    source = COLOURS.replace("(secret, guess):", "(secret: 1 / 0, guess) -> List[int]:", 1)
    assert report(tmp_path, "set_colors", source)[0]["verdict"] == "agrees"


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("input('Guess: ')", "no input to read"),
        ("while True: pass", "played a game"),
        ("import os; os._exit(4)", "ended its process"),
        ("import time; time.sleep(1); X = 7", ""),
    ],
)
def test_a_file_that_a_call_imports_is_set_up_as_any_other(ask, statement, problem):
    files = {"a.py": "def f():\n    from b import X\n    return X", "b.py": f"X = 7\n{statement}"}
    outcome, problems = ask(files, seconds=0.8)
    assert (outcome.value, problem in problems, bool(problems)) == (7, True, bool(problem))


@pytest.mark.skipif(sys.version_info < (3, 15), reason="before 3.15, no import is lazy")
def test_a_function_may_be_imported_lazily(tmp_path):
    files = {"a.py": "lazy from b import set_colors", "b.py": COLOURS}
    assert verdicts(check(tmp_path, files, "a.py", "--json")) == {"set_colors": "agrees"}

"""A user's file runs safely, and as it would for them."""

import sys
from pathlib import Path

import pytest

from focdle.calls import Call
from focdle.runner import program as limits
from focdle.runner import workspace
from focdle.runner.program import Program
from focdle.runner.workspace import Source
from spec_tests.helpers import is_gone, snapshot, write_files


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Load the first file, and call its `f`. Give the outcome and the problems on import."""
    monkeypatch.setattr(limits, "SET_UP_SECONDS", 2)
    monkeypatch.setattr(limits, "GAME_SECONDS", 0.3)

    def load_and_call(files, *arguments, seed=0, seconds=10):
        files = {"program.py": files} if isinstance(files, str) else files
        write_files(tmp_path, files)
        before = snapshot(tmp_path)
        with Program(Source(tmp_path / next(iter(files)), tmp_path), ["f"], seed) as program:
            outcome = program.run("f", [Call(arguments, seed)], seconds)[0]
        assert snapshot(tmp_path) == before
        return outcome, "\n".join(program.problems)

    return load_and_call


def test_whatever_it_writes_or_deletes_the_users_files_stay_as_they_were(ask):
    source = (
        "import os, pathlib, shutil\nhere = pathlib.Path(__file__).parent\n"
        "open('table.json', 'w').write('new'); os.remove('notes.txt'); shutil.rmtree('data')\n"
        "(here / 'new.txt').write_text('x'); (here / '..' / 'table.json').write_text('newer')\n"
        "def f(): return open('table.json').read()"
    )
    files = {"src/a.py": source, "table.json": "good", "notes.txt": "", "data/x": ""}
    outcome, problems = ask(files)
    assert (outcome.value, problems) == ("newer", "")


def test_a_file_that_it_deletes_stays_deleted_for_it(ask):
    source = "import shutil\ndef f(): shutil.rmtree('data'); return open('data/x').read()"
    assert "FileNotFoundError" in ask({"a.py": source, "data/x": "old"})[0].shown


def test_temporary_names_do_not_repeat_with_the_seed(ask):
    source = "import tempfile\ndef f(): return tempfile.mktemp()"
    assert ask(source)[0].value != ask(source)[0].value


def test_a_link_is_copied_and_not_written_through(ask, tmp_path):
    (tmp_path / "real.txt").write_text("good")
    (tmp_path / "link.txt").symlink_to(tmp_path / "real.txt")
    assert ask("def f(): return open('link.txt', 'a').write('bad')")[0].value == 3


@pytest.mark.parametrize(
    "reading",
    [
        "open('data/deep/t.txt').read()",
        "(Path(__file__).parent / 'data' / 'deep' / 't.txt').read_text()",
        "open(f'table_{3 + 4}.txt').read() * os.path.exists(f'table_{3 + 4}.txt')",
        "next(Path().glob('*.dat')).read_text()",
        "open(open('which').read()).read()",
    ],
)
def test_in_a_huge_folder_the_data_that_it_needs_is_there_and_little_else(
    ask, reading, monkeypatch
):
    monkeypatch.setattr(workspace, "_UNNAMED", (0, 0))
    source = f"import os\nfrom pathlib import Path\ndef f(): return {reading}, len(os.listdir())"
    data = dict.fromkeys(["data/deep/t.txt", "table_7.txt", "x.dat", "zz/y"], "found")
    junk = {f"download {number}.pdf": "" for number in range(50)}
    value = ask({"a.py": source, "which": "zz/y"} | data | junk)[0].value
    assert value in [("found", 2), ("found", 3)]


@pytest.mark.parametrize(
    ("files", "statement"),
    [
        ({"guessers/helper.py": "X = 7"}, "from helper import X"),
        ({"tables/freq.py": "X = 7"}, "from tables.freq import X"),
        ({"t/__init__.py": "from .a import X", "t/a.py": "X = 7"}, "from t import X"),
        ({"guessers/helper.py": "X = 7"}, "from .helper import X"),
        ({"guessers/random.py": "X = 7"}, "from random import X"),
        ({"guessers/hidden.py": "X = 7"}, "from hidden import X"),
        ({"guessers/focdle.py": "X = 7"}, "from focdle import X"),
        ({"lib/m.py": "X = 7"}, "import sys; sys.path.append('lib'); from m import X"),
        ({"guessers/x.txt": "7"}, "X = int(open('x.txt').read())"),
    ],
)
def test_imports_resolve_as_they_do_for_the_user(ask, files, statement):
    outcome, problems = ask({"guessers/best.py": f"{statement}\ndef f(): return X"} | files)
    assert (outcome.value, problems) == (7, "")


@pytest.mark.parametrize("method", ["spawn"] + ["fork", "forkserver"] * (sys.platform == "linux"))
def test_hidden_is_there_in_a_multiprocessing_child(ask, method):
    source = (
        "import hidden, multiprocessing\ndef work(x): return hidden.GCOUNT_MAX + x\ndef f():\n"
        f"    with multiprocessing.get_context({method!r}).Pool(1) as p: return p.map(work, [1])"
    )
    assert ask({"program (1).py": source})[0].value == [11]


def test_colour_names_are_interned_as_in_the_lectures_loop(ask):
    source = "def f(all_info): return all_info[0][0][2] is 'green'"
    assert ask(source, [[(0, "1", "green")]])[0].value is True


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\ndef f(): return int(np.random.randint(10**9))",
        "def f():\n    import numpy\n    return int(numpy.random.default_rng().integers(10**9))",
        "import random\nown = random.Random()\ndef f(): return own.randrange(10**9)",
    ],
)
def test_the_seed_repeats_any_generator(ask, source):
    first, again, other = (ask(source, seed=seed)[0].value for seed in (1, 1, 2))
    assert first == again != other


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


def test_a_large_file_is_copied_for_its_whole_name_but_not_for_a_likeness(ask, monkeypatch):
    monkeypatch.setattr(workspace, "_UNNAMED", (0, 0))
    monkeypatch.setattr(workspace, "_MAX_GUESSED_BYTES", 1)
    source = "import os\nT, C = 'table.db', 'green'\ndef f(): return sorted(os.listdir())"
    files = {"a.py": source, "table.db": "large", "green book.mkv": "large"}
    assert ask(files)[0].value == ["a.py", "table.db"]


def test_after_a_skipped_statement_only_what_is_needed_and_whole_runs(ask, tmp_path):
    source = SLOW.replace("WAIT", "9") + SAVE.replace("MARK", repr(str(tmp_path / "mark")))
    outcome, problems = ask(source + "def f(): return K, N")
    assert "NameError: name 'N'" in outcome.shown
    assert problems.splitlines() == [
        "program.py, line 3: on import, it ran past the limit of 2 s for set-up, so it was skipped",
        "program.py: so these later lines were skipped too: 5, 6",
    ]


@pytest.mark.parametrize(
    "game",
    [
        "while True:\n    try: print(input())\n    except BaseException: pass\n",
        "def main():\n    while True: create_guess([], 7)\nmain()\n",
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
        ("import os; os._exit(4)", "ended the process"),
    ],
)
def test_a_statement_that_fails_in_a_sibling_or_in_the_file_is_named(ask, statement, problem):
    files = {"a.py": f"from b import X\n{statement}\nf = lambda: X", "b.py": f"{statement}\nX = 7"}
    outcome, problems = ask(files)
    first, second = problems.splitlines()
    assert (first[:12], second[:12], outcome.value) == ("b.py, line 1", "a.py, line 2", 7)
    assert problems.count(problem) == 2


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("while True: print('again')", "hung: no answer in 0.5 s"),
        ("import time; time.sleep(99)", "hung: no answer in 0.5 s"),
        ("raise SystemExit", "raised SystemExit"),
        ("import os; os._exit(0)", "ended its process"),
        ("return input()", "no input to read"),
        ("return f()", "raised RecursionError"),
        ("open('absent')", "(program.py, line 2)"),
        *[("return bytearray(3 << 30)", "raised MemoryError")] * (sys.platform == "linux"),
    ],
)
def test_a_call_that_fails_says_how(ask, body, shown):
    assert shown in ask(f"def f():\n    {body}", seconds=0.5)[0].shown


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
def test_time_without_a_core_does_not_count_as_hanging(ask):
    source = (
        "import os, subprocess\ndef f():\n    me = os.getpid()\n"
        "    os.system(f'(kill -STOP {me}; sleep 1.5; kill -CONT {me}) & sleep 0.1')\n    return 1"
    )
    assert ask(source, seconds=0.8)[0].value == 1


@pytest.mark.parametrize("own_session", [False, True])
def test_no_process_and_no_copy_outlives_the_program(ask, own_session):
    source = (
        "import os, subprocess, sys\ndef f():\n"
        "    sleeper = [sys.executable, '-c', 'import time; time.sleep(99)']\n"
        f"    child = subprocess.Popen(sleeper, start_new_session={own_session})\n"
        "    return os.getpid(), child.pid, __file__"
    )
    child, grandchild, copy = ask(source)[0].value
    assert (is_gone(child), is_gone(grandchild), Path(copy).exists()) == (True, True, False)

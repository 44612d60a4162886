"""A user's file runs safely, and as it would for them."""

import bz2
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import focdle
from focdle.judge import folder, uploads
from focdle.judge.runner import process
from focdle.judge.runner import program as limits
from focdle.judge.runner.calls import Call
from focdle.judge.runner.program import Program
from focdle.judge.work import work_at
from focdle.workers import in_parallel
from spec_tests.helpers import is_gone, snapshot, write_files

READER = "import glob, os, shutil, subprocess, sys\nfrom pathlib import Path\ndef f(): return"
DATA = dict.fromkeys(["data/deep/t.txt", "table_7.txt", "x.dat", "zz/y"], "found") | {
    "which": "zz/y"
}


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Load the first file, and call its `f`. Give the outcome and the problems on import."""
    monkeypatch.setattr(limits, "SET_UP_SECONDS", 2)
    monkeypatch.setattr(limits, "GAME_SECONDS", 0.3)
    monkeypatch.chdir(tmp_path)

    def load_and_call(files, *arguments, seed=0, seconds=10):
        files = {"program.py": files} if isinstance(files, str) else files
        write_files(tmp_path, files)
        before = snapshot(tmp_path)
        with (
            work_at(Path(next(iter(files)))) as work,
            Program(work.sources[0], ["f", "create_guess"], seed) as program,
        ):
            outcome = program.run("f", [Call(arguments, seed)], seconds)[0]
        assert snapshot(tmp_path) == before
        return outcome, "\n".join(work.notes + program.problems)

    return load_and_call


def test_whatever_it_writes_or_deletes_the_users_files_stay_as_they_were(ask):
    source = (
        "import os, pathlib, shutil\nhere = pathlib.Path(__file__).parent\n"
        "open('table.json', 'w').write('new'); os.remove('notes.txt'); shutil.rmtree('data')\n"
        "(here / 'new.txt').write_text('x'); (here / '..' / 'table.json').write_text('newer')\n"
        "def f(): return open('table.json').read(), open('../table.json').read()"
    )
    files = {"src/a.py": source, "table.json": "good", "notes.txt": "", "data/x": ""}
    outcome, problems = ask(files)
    assert (outcome.value, problems) == (("new", "newer"), "")


def test_a_file_that_it_deletes_stays_deleted_for_it(ask):
    source = "import shutil\ndef f(): shutil.rmtree('data'); return open('data/x').read()"
    assert "FileNotFoundError" in ask({"a.py": source, "data/x": "old"})[0].shown


def test_temporary_names_do_not_repeat_with_the_seed(ask):
    source = "import tempfile\ndef f(): return tempfile.mktemp()"
    assert ask(source)[0].value != ask(source)[0].value


def test_its_temporary_folders_go_with_its_copy(ask):
    made = ask("import tempfile\ndef f(): return tempfile.mkdtemp()")[0].value
    assert not Path(made).exists()


def test_a_message_does_not_show_where_the_copy_was(ask):
    source = "import os\ndef f(): open(os.path.join(os.path.dirname(__file__), 'absent'))"
    assert "No such file or directory: 'absent'" in ask(source)[0].shown


def test_a_python_that_cannot_start_is_not_the_programs_fault(ask, monkeypatch):
    monkeypatch.setattr(process, "_START", "raise MemoryError")
    with pytest.raises(ChildProcessError, match="cannot start Python"):
        ask("def f(): pass")


def test_a_link_is_copied_and_not_written_through(ask, tmp_path):
    (tmp_path / "real.txt").write_text("good")
    try:
        (tmp_path / "link.txt").symlink_to(tmp_path / "real.txt")
    except OSError:
        pytest.skip("on Windows, a link needs Developer Mode")
    assert ask("def f(): return open('link.txt', 'a').write('bad')")[0].value == 3


@pytest.mark.parametrize(
    "reading",
    [
        "open('data/deep/t.txt').read()",
        "(Path(__file__).parent / 'data' / 'deep' / 't.txt').read_text()",
        "open(f'table_{3 + 4}.txt').read() * os.path.exists(f'table_{3 + 4}.txt')",
        "open(open('which').read()).read()",
        "open(*glob.glob('data/*/*.txt')).read()",
        "next(Path('data').rglob('*.txt')).read_text()",
        "'found'[: next(os.scandir('zz')).stat().st_size][: os.path.getsize('x.dat')]",
        "[open(f'{at}/{n}').read() for at, _, names in os.walk('data') for n in names][0]",
        "os.chdir('zz') or open('y').read()",
        "open(shutil.copytree('zz', 'new') + '/y').read()",
        "open(os.rename('x.dat', 'new') or 'new').read()",
        "open(file='x.dat', mode='r').read()",
        "open(os.open('x.dat', os.O_RDONLY)).read()",
        "open('zz/new', 'w').write('fo') and open('zz/new').read() + open('zz/y').read()[2:]",
    ],
)
@pytest.mark.parametrize("program", ["a.py", "src/a.py"])
def test_the_data_that_it_reads_is_there(ask, program, reading):
    outcome, problems = ask({program: f"{READER} {reading}"} | DATA)
    assert (outcome.value, problems) == ("found", "")


@pytest.mark.parametrize(
    "reading",
    [
        "next(Path().glob('*.dat')).read_text()",
        "open(*glob.glob('*.dat')).read()",
        "subprocess.check_output([sys.executable, 'show.py'], text=True)",
        "__import__('bz2').open('x.bz2', 'rt').read()",
        "__import__('tokenize').open('x.dat').read()",
    ],
)
def test_beside_it_there_are_more_ways_to_its_data(ask, reading):
    files = {"show.py": "print(end=open('zz/y').read())", "x.bz2": bz2.compress(b"found")}
    outcome, problems = ask({"a.py": f"{READER} {reading}"} | files | DATA)
    assert (outcome.value, problems) == ("found", "")


@pytest.mark.parametrize(
    "reading",
    [
        "sqlite3.connect('file:t.db?mode=ro', uri=True) and 'found'",
        "subprocess.check_output(f'{SHOW} x.dat', shell=True, text=True)",
        *["open('zz/' + next(os.fwalk('zz'))[2][0]).read()"] * (os.name == "posix"),
    ],
)
def test_with_its_folder_given_any_way_to_its_data_works(tmp_path, reading):
    start = "import os, sqlite3\nSHOW = 'type' if os.name == 'nt' else 'cat'\n# set_colors\n"
    write_files(tmp_path, {"a.py": f"{start}{READER} {reading}", "t.db": ""} | DATA)
    with work_at(tmp_path) as work, Program(*work.sources, ["f"], 0) as program:
        assert program.run("f", [Call(())], 10)[0].value == "found"


def test_data_one_folder_up_is_there(tmp_path):
    write_files(
        tmp_path, {"t.txt": "found", "task/a.py": "def f(): return open('../t.txt').read()"}
    )
    with work_at(tmp_path / "task" / "a.py") as work, Program(*work.sources, ["f"], 0) as program:
        assert program.run("f", [Call(())], 10)[0].value == "found"


@pytest.mark.parametrize("name", ["'t.db'", "database='t.db'"])
def test_a_database_is_whole_even_after_its_folder_was_listed(ask, tmp_path, name):
    with closing(sqlite3.connect(tmp_path / "t.db")) as database:
        database.execute("create table t as select 7")
    source = "import os, sqlite3\nos.listdir()\n"
    source += f"def f(): return sqlite3.connect({name}).execute('select * from t').fetchall()"
    assert ask(source)[0].value == [(7,)]


def test_a_spawned_worker_gets_what_only_it_asks_for(ask):
    source = """import multiprocessing, os
os.listdir(), os.listdir("data")
def work(_):
    import helper
    return helper.X + open("own.txt").read() + open("data/" + os.listdir("data")[0]).read()
def f():
    with multiprocessing.get_context("spawn").Pool(1) as pool: return pool.map(work, [0])
"""
    files = {"src/a.py": source, "src/own.txt": "b", "helper.py": "X = 'a'", "data/x": "c"}
    assert ask(files)[0].value == ["abc"]


def test_what_comes_from_above_hides_no_module_and_is_in_no_listing(ask):
    source = "import os\nopen('game/t.txt'), open('this.py')\nfrom game import X\nimport this\n"
    files = {"src/a.py": f"{source}def f(): return X, hasattr(this, 's'), os.listdir()"}
    files |= {"game/t.txt": "", "game/__init__.py": "X = 7", "this.py": ""}
    assert ask(files)[0].value == (7, True, ["a.py"])


def test_a_folder_gets_what_it_asks_for_past_the_limit_on_files(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MAX_FILES", 2)
    files = {f"download {number}.pdf": "" for number in range(5)} | {"table.txt": "found"}
    write_files(tmp_path, files | {"z.py": "def f(): return open('table.txt').read()"})
    with work_at(tmp_path) as work, Program(*work.sources, ["f"], 0) as program:
        assert program.run("f", [Call(())], 10)[0].value == "found"


@pytest.mark.parametrize(
    ("files", "statement"),
    [
        ({"guessers/helper.py": "X = 7"}, "from helper import X"),
        ({"tables/freq.py": "X = 7"}, "from tables.freq import X"),
        ({"t/__init__.py": "from .a import X", "t/a.py": "X = 7"}, "from t import X"),
        ({"guessers/helper.py": "X = 7"}, "from .helper import X"),
        ({"common/helper.py": "X = 7"}, "from ..common.helper import X"),
        ({"guessers/a.py": "from ..b import X", "b.py": "X = 7"}, "from .a import X"),
        ({"hidden.py": "X = 7"}, "from hidden import X"),
        (
            {"guessers/lib/copy.py": "X = 7"},
            "import sys; sys.path[:0] = ['lib']; from copy import X",
        ),
        ({"guessers/random.py": "X = 7"}, "from random import X"),
        ({"guessers/hidden.py": "X = 7"}, "from hidden import X"),
        ({"guessers/focdle.py": "X = 7"}, "from focdle import X"),
        ({"lib/m.py": "X = 7"}, "import sys; sys.path.append('lib'); from m import X"),
        ({"guessers/x.txt": "7"}, "X = int(open('x.txt').read())"),
        ({"guessers/data/x.txt": "7"}, "X = int(open('data/x.txt').read())"),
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
        "import random\ndef f(): random.seed(); return random.randrange(10**9)",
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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who is asleep")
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


def test_sleep_counts_in_full_where_the_system_calls_it_running(ask, monkeypatch):
    monkeypatch.setattr(process, "_SLEEP_SHOWS", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    source = "import time\ndef f(): time.sleep(3); return 1"
    assert ask(source, seconds=0.3)[0].ending == "hung"


def test_the_child_has_our_focdle_even_if_another_is_installed(ask, tmp_path_factory, monkeypatch):
    write_files(other := tmp_path_factory.mktemp("site"), {"focdle/__init__.py": "1 / 0"})
    monkeypatch.setenv("PYTHONPATH", str(other))
    assert ask("import focdle\ndef f(): return focdle.__file__")[0].value == focdle.__file__


def test_a_file_is_read_in_the_encoding_that_it_declares(ask):
    source = "# coding: latin-1\ndef f(): return 'é'".encode("latin-1")
    assert ask({"a.py": source})[0].value == "é"


def test_a_search_goes_on_past_a_folder_that_it_may_not_read(tmp_path, monkeypatch):
    write_files(tmp_path, {"locked/a.py": "def f(): 0", "open/1/2/3/4/b.py": "def f(): 0"})

    def iterdir(path, real=Path.iterdir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    found = uploads.uploads_in(tmp_path)
    assert [upload.parts[-1] for upload in found if upload.size] == ["b.py"]
    refusals = [upload.refusal for upload in found if upload.fault]
    assert refusals == [f"cannot read {tmp_path / 'locked'}: Permission denied"]


def test_what_a_worker_leaves_in_its_temporary_folder_is_cleared_for_it():
    with in_parallel(tempfile.mkdtemp, ["-left"]) as done:
        ((_, made),) = done
        assert Path(made).is_dir()
    assert not Path(made).exists()

"""Code finds its data and its modules, and the user's files stay as they were."""

import bz2
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from focdle.judge import folder
from focdle.judge.runner.calls import Call
from focdle.judge.runner.program import Program
from focdle.judge.work import work_at
from spec_tests.helpers import write_files
from spec_tests.judge.helpers import check
from spec_tests.judge.plain_python import RULE

pytestmark = pytest.mark.usefixtures("few_cases")

READER = "import glob, os, shutil, subprocess, sys\nfrom pathlib import Path\ndef f(): return"
DATA = dict.fromkeys(["data/deep/t.txt", "table_7.txt", "x.dat", "zz/y"], "found") | {
    "which": "zz/y"
}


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


def test_code_that_is_not_python_and_misses_its_data_is_told_to_give_the_folder(tmp_path):
    """`FileIO` opens its file in C, as the library behind `pandas.read_parquet` does."""
    files = {
        "a.py": f"import io\nGREEN = io.FileIO('g.txt').read().decode(){RULE}",
        "g.txt": "green",
    }
    assert "give us its whole folder" in check(tmp_path, files, "a.py").stdout
    assert "set_colors: agrees" in check(tmp_path, files, ".").stdout


def test_an_import_in_a_function_gets_the_users_module_from_a_folder_just_put_on_the_path(ask):
    source = (
        "def f():\n    import sys; sys.path.insert(0, 'lib')\n    from copy import X\n    return X"
    )
    assert ask({"a.py": source, "lib/copy.py": "X = 7"})[0].value == 7

"""Beside and above what we were given, we open only what the code asks for."""

import json
import os

import pytest

from spec_tests.helpers import run, snapshot, write_files, zipped
from spec_tests.judge.helpers import RIGHT, WRONG
from spec_tests.judge.plain_python import RULE, under

pytestmark = pytest.mark.usefixtures("few_cases")

PRIVATE = ["Desktop/a.txt", "Documents/b.py", "Library/Keychains/login.db", "notes.txt", "old.zip"]
PRIVATE += ["Downloads/tax.pdf", "Downloads/random.py", "Downloads/__init__.py", "Downloads/x/y.py"]
PROGRAM = f"""import os
from helper import GREEN
os.listdir(), os.listdir(".."), os.path.getsize("tax.pdf"), os.path.exists("../notes.txt")
def create_better_guess(rows, n): return open("secret.txt").read()
{RULE}"""
ASKED_FOR = {"Downloads/helper.py": "GREEN = open('../green.txt').read()", "green.txt": "green"}
ASKED_FOR |= {"Downloads/program.py": PROGRAM, "secret.txt": "1+2*3=7"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "Downloads/program.py"], "set_colors: agrees"),
        (["mark", "Downloads/program.py", "--games=1", "--difficulty=7"], "set_colors: agrees"),
        (["solve", "1+2*3=7", "--strategy=Downloads/program.py:create_better_guess"], "in 1 guess"),
    ],
    ids=["check", "mark", "strategy"],
)
def test_from_a_home_folder_no_other_file_is_opened(tmp_path, arguments, said):
    """The system itself notes when a file was last read."""
    write_files(tmp_path, dict.fromkeys(PRIVATE, "# private") | ASKED_FOR)
    before = snapshot(tmp_path)
    for name in [*PRIVATE, *ASKED_FOR]:
        os.utime(tmp_path / name, (10**9, 10**9))
    read_at = {name: (tmp_path / name).stat().st_atime_ns for name in [*PRIVATE, *ASKED_FOR]}
    done = run("focdle", *arguments, cwd=tmp_path)
    opened = {name for name in read_at if (tmp_path / name).stat().st_atime_ns != read_at[name]}
    assert (said in done.stdout, snapshot(tmp_path)) == (True, before)
    if not opened:
        pytest.skip("this disk does not note when a file is read")
    assert opened == set(ASKED_FOR)


def verdict(folder, *paths):
    done = run("focdle", "check", *paths, "--json", cwd=folder)
    return json.loads(done.stdout)["functions"]["set_colors"]["verdict"]


@pytest.mark.parametrize("paths", [["."], ["program.py", "Task 2/answer.py"]])
def test_the_name_of_a_folder_above_changes_no_verdict(tmp_path, paths):
    write_files(
        work := tmp_path / "task2_old/proj", {"program.py": RIGHT, "Task 2/answer.py": WRONG}
    )
    assert verdict(work, *paths) == "differs"


@pytest.mark.parametrize("given", ["src", "src.zip"])
def test_a_folder_is_a_package_by_its_own_name_and_gets_no_module_from_beside_it(tmp_path, given):
    program = (
        f"try: from stray import GREEN\nexcept ImportError: from src.const import GREEN\n{RULE}"
    )
    files = {"program.py": program, "const.py": "GREEN = 'green'"}
    write_files(tmp_path, {"stray.py": "GREEN = 'blue'", "src.zip": zipped(files)})
    stale = {"src/stray.py": "GREEN = 'blue'"}
    write_files(tmp_path, under("src/", files) if given == "src" else stale)
    assert verdict(tmp_path, given) == "agrees"

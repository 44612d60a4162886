"""A file from a folder above may help a program, and is then named. It never harms."""

import json
import re

import pytest

from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.helpers import check
from spec_tests.judge.plain_python import BROKEN, FRESH, RULE, STALE, is_right, under
from spec_tests.marking.helpers import mark, sheet

pytestmark = pytest.mark.usefixtures("few_cases")

BUILDS = """import json, os
if not os.path.exists("names.json"):
    with open("names.json", "w") as file: json.dump("green", file)
GREEN = json.load(open("names.json"))
"""
OPTIONAL = "try: from extras import GREEN\nexcept ImportError: GREEN = 'green'\n"
HARMS = {
    "an old table": (BUILDS, {"names.json": '"blue"'}),
    "a damaged table": (BUILDS, {"names.json": "{"}),
    "an old module": (OPTIONAL, {"extras.py": STALE}),
    "a broken module": (OPTIONAL, {"extras.py": BROKEN}),
}
# It is stronger alone than with an old opening, and with a wrong one it never wins.
GUESSER = """import hidden, os
OPENING = open("opening.txt").read() if os.path.exists("opening.txt") else ""
def create_better_guess(rows, n):
    if OPENING and len(rows) < int(OPENING): return "1" * n
    return hidden.create_guess(rows, n)
"""


def colours_report(folder, files, path):
    found = json.loads(check(folder, files, path, "--json").stdout)
    return found["functions"]["set_colors"] | {"loading": found["loading"]}


@pytest.mark.parametrize(
    ("harm", "path"), list(zip(HARMS, [".", "final/program.py"] * 2, strict=True))
)
def test_what_is_right_from_its_own_folder_agrees_in_silence(tmp_path, harm, path):
    start, above = HARMS[harm]
    files = above | {"final/program.py": start + RULE}
    assert is_right(files, "final")
    found = colours_report(tmp_path, files, path)
    assert (found["verdict"], found["warnings"], found["loading"]) == ("agrees", [], [])


@pytest.mark.parametrize(
    ("start", "name", "content"),
    [
        ("GREEN = open('data/g.txt').read()", "data/g.txt", "green"),
        ("from words import GREEN", "words.py", FRESH),
    ],
)
def test_a_file_from_above_that_was_needed_is_named(tmp_path, start, name, content):
    found = colours_report(tmp_path, {"final/program.py": start + RULE, name: content}, ".")
    warning = f"It finds {tmp_path.name}/{name} only from a folder above its own."
    assert (found["verdict"], found["warnings"]) == ("agrees", [warning])


def test_a_fault_that_shows_only_with_the_file_from_above_is_the_one_reported(tmp_path):
    files = {"final/program.py": "from words import GREEN" + RULE, "words.py": STALE}
    found = colours_report(tmp_path, files, ".")
    assert (found["verdict"], "/words.py" in found["warnings"][0]) == ("differs", True)


def test_a_guesser_ranks_as_it_would_from_its_own_folder(tmp_path):
    own = {"final/program.py": GUESSER}
    works = {
        "alone": own,
        "slowed": own | {"opening.txt": "5"},
        "lost": own | {"opening.txt": "999"},
    }
    files = {f"{name}/{file}": works[name][file] for name in works for file in works[name]}
    write_files(tmp_path, {"c": zipped(files)})
    mark(tmp_path)
    (alone, *others) = (row[5:9] for row in sheet(tmp_path / "out")[1:])
    assert (alone[0], alone[2], others) == ("agrees", "1", [alone, alone])


@pytest.mark.parametrize("command", [["bench", "--games=2", "--json"], ["solve", "1+2*3=7"]])
def test_a_strategy_plays_as_it_would_from_its_own_folder(tmp_path, command):
    def played(files):
        write_files(tmp_path, files)
        options = ["--difficulty=7", "--seed=1", "--strategy=final/a.py:create_better_guess"]
        done = run("focdle", *command, *options, cwd=tmp_path)
        return done.returncode, re.sub(r'.*"\w*(seconds|time)\w*".*', "", done.stdout), done.stderr

    alone = played(under("final/", {"a.py": GUESSER}))
    assert (alone[0], played({"opening.txt": "999"})) == (0, alone)
    needy = GUESSER.replace('else ""', 'else "999"')
    said = f"a.py finds {tmp_path.name}/opening.txt only from a folder above its own.\n"
    status, shown, warned = played({"final/a.py": needy, "opening.txt": "0"})
    assert (status, shown, warned.endswith(said), warned.count(said)) == (0, alone[1], True, 1)

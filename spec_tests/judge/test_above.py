"""A file from a folder above may help a program, and is then named. It never harms."""

import json
import re
from textwrap import indent

import pytest

from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.helpers import check, verdicts
from spec_tests.judge.plain_python import BROKEN, FRESH, RULE, STALE, is_right, under
from spec_tests.marking.helpers import looked_at, mark, marked, sheet

pytestmark = pytest.mark.usefixtures("few_cases")

BUILDS = """import json, os
if not os.path.exists("names.json"):
    with open("names.json", "w") as file: json.dump("green", file)
GREEN = json.load(open("names.json"))
"""
OPTIONAL = "try: from extras import GREEN\nexcept ImportError: GREEN = 'green'\n"
GUARDED = "import os\nif os.path.exists('g.txt'):\n" + indent(FRESH + RULE, "    ")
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


def test_help_that_leaves_no_answer_never_replaces_a_run_that_answered(tmp_path):
    slips = RULE.replace("    left =", "    if len(secret) == 9: gess\n    left =")
    start = "import os\nif os.path.exists('old.txt'): len = 0\n"
    files = {"final/program.py": start + FRESH + slips, "old.txt": ""}
    found = colours_report(tmp_path, files, ".")
    assert ("name 'gess'" in found["returned"], found["warnings"]) == (True, [])


def test_help_counts_if_the_code_then_lacks_something_else(tmp_path):
    slips = RULE.replace("    left =", "    if len(secret) == 9: open('t.txt'), gess\n    left =")
    found = colours_report(tmp_path, {"final/program.py": FRESH + slips, "t.txt": ""}, ".")
    assert "name 'gess'" in found["returned"]


def test_a_strategy_that_loses_alone_is_not_replaced_by_one_that_cannot_play(tmp_path):
    program = "import os\ndef f(rows, n): return 1 / 0 if os.path.exists('old.txt') else '1' * n"
    write_files(tmp_path, {"final/a.py": program, "old.txt": ""})
    done = run("focdle", "solve", "1+2*3=7", "--strategy=final/a.py:f", cwd=tmp_path)
    assert ("no win after 100" in done.stderr, "Zero" in done.stderr) == (True, False)


def test_a_guesser_that_loses_the_contest_alone_is_not_replaced_by_one_that_cannot_play(tmp_path):
    program = "import os\ndef create_better_guess(rows, n):\n"
    program += "    return 1 / 0 if os.path.exists('old.txt') else '1' * n"
    assert "no win after 100" in marked(tmp_path, {"final/a.py": program, "old.txt": ""}).card.loss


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
    columns = "create_better_guess", "mean_guesses", "rank", "bonus_marks"
    alone, *others = ([row[column] for column in columns] for row in sheet(tmp_path / "out"))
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


def test_nothing_from_above_is_run_for_a_function_that_needs_no_help(tmp_path):
    late = RULE.replace(
        "    left =", "    try: import extras\n    except ImportError: pass\n    left ="
    )
    files = {"final/program.py": FRESH + late, "extras.py": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    assert colours_report(tmp_path, files, "final/program.py")["verdict"] == "agrees"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("path", ["final/program.py", "final"])
def test_a_wrong_function_that_an_optional_import_finds_above_is_not_the_students(tmp_path, path):
    start = "try: from extras import *\nexcept ImportError: pass\n"
    files = {"final/program.py": start + FRESH + RULE, "extras.py": "def create_guess(a, n): pass"}
    done = check(tmp_path, files, path, "--json")
    assert (done.returncode, verdicts(done), done.stderr) == (0, {"set_colors": "agrees"}, "")


@pytest.mark.parametrize(
    ("program", "green", "verdict"),
    [
        ("from rules import set_colors", FRESH, "agrees"),
        ("from rules import set_colors", STALE, "differs"),
        ("from rules import *", STALE, "differs"),
        ("try: from rules import *\nexcept ImportError: pass", FRESH, "agrees"),
    ],
)
def test_a_whole_function_may_come_from_above(tmp_path, program, green, verdict):
    files = {"final/program.py": program, "rules.py": green + RULE}
    found = colours_report(tmp_path, files, "final/program.py")
    assert (found["verdict"], found["loading"]) == (verdict, [])


@pytest.mark.parametrize(
    "start",
    [
        "from work.words import GREEN",
        "import os\nGREEN = open('work/g.txt').read() if os.path.exists('work/g.txt') else ''",
    ],
)
def test_a_path_may_start_outside_the_work_and_lead_back_in(tmp_path, start):
    files = under("work/", {"program.py": start + RULE, "words.py": FRESH, "g.txt": "green"})
    assert colours_report(tmp_path, files, "work")["verdict"] == "agrees"


def test_only_what_needs_it_is_helped_in_a_class_and_no_row_is_listed_for_the_rest(tmp_path):
    careful = "import os\nGREEN = open('g.txt').read() if os.path.exists('g.txt') else ''"
    works = {
        "ended": {"final/program.py": OPTIONAL + RULE, "extras.py": "import os; os._exit(1)"},
        "guarded": {"final/program.py": GUARDED, "g.txt": ""},
        "run": {"final/program.py": "exec(open('a').read())  # set_colors", "a": FRESH + RULE},
        "helped": {"final/program.py": careful + RULE, "g.txt": "green"},
        "rescued": {"final/program.py": f"{careful} or os._exit(1){RULE}", "g.txt": "green"},
        "tested": {"program.py": FRESH + RULE, "tests/a.py": "from program import set_colors"},
    }
    files = {f"{name}/{file}": works[name][file] for name in works for file in works[name]}
    write_files(tmp_path, {"c": zipped(files)})
    assert looked_at(mark(tmp_path)) == {}
    assert [row["set_colors"] for row in sheet(tmp_path / "out")] == ["agrees"] * 6
    assert "on import" not in (tmp_path / "out" / "feedback" / "tested.txt").read_text()


@pytest.mark.parametrize(
    ("start", "above", "said"),
    [
        ("try: from settings import NAME\nexcept ImportError: NAME = 'fair'", "NAME = 'old'", 0),
        ("from settings import NAME", "NAME = 'fair'", 1),
    ],
    ids=["stale", "needed"],
)
def test_a_strategy_that_is_made_by_an_assignment_plays(tmp_path, start, above, said):
    program = f"import hidden\n{start}\nf = {{'fair': hidden.create_guess}}[NAME].__call__"
    write_files(tmp_path, {"final/a.py": program, "settings.py": above})
    done = run("focdle", "solve", "1+2*3=7", "--strategy=final/a.py:f", cwd=tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (0, said)


def test_a_strategy_that_loses_with_help_shows_the_rows_of_that_game(tmp_path):
    program = "from opening import GUESS\ndef f(rows, n): return [GUESS][len(rows)]"
    write_files(tmp_path, {"final/a.py": program, "opening.py": "GUESS = '1-4+7=4'"})
    done = run("focdle", "solve", "1+2*3=7", "--strategy=final/a.py:f", cwd=tmp_path)
    assert (done.returncode, "G..YYG." in done.stdout.replace(" ", "")) == (1, True)
    assert ("IndexError" in done.stderr, "No module" in done.stderr) == (True, False)

"""`focdle mark`: a whole class, and the contest."""

import codecs
import json
import re
from operator import itemgetter

import pytest

from focdle.judge import file_names
from spec_tests.helpers import run, snapshot, write_files, zipped
from spec_tests.judge.corpus import SOLUTIONS
from spec_tests.marking.helpers import marked, sheet

pytestmark = pytest.mark.usefixtures("few_cases")

MANY = (SOLUTIONS / "many_styles.py").read_text()
COLOURS = "from focdle import set_colors\n"
# It tries every symbol first, and then only those that are there: about 8 guesses.
STRONG = f"""{MANY}
def create_better_guess(all_info, n):
    if len(all_info) < 3:
        return (SYMBOLS * 3)[len(all_info) * 5 :][:n]
    return create_guess_that_knows_the_shape(all_info, n)
"""
CLASS = {
    "Zoë/project/program.py": STRONG,
    "=1+1.py": MANY + "create_better_guess = create_guess_from_sets\n",
    "lent.py": "from focdle import create_better_guess\n",
    "random.py": f"import sys\nfor _ in range(999): print('x' * 9999)\n{COLOURS}",
    "broken.py": "def set_colors(:\n",
    "crash.py": "import os\ndef create_better_guess(a, b): os.abort()\n",
    "huge.py": "#" * 1_000_001,
    "empty/essay.txt": "",
    ".git/x.py": COLOURS,
    "__MACOSX/x.py": COLOURS,
    "notes.txt": "",
}


def test_a_mixed_class_gets_a_row_each_and_its_folder_is_unchanged(tmp_path):
    write_files(folder := tmp_path / "class", CLASS)
    before, out = snapshot(folder), tmp_path / "out"
    done = run("focdle", "mark", folder, "--out", out, "--seed", 5, "--places", "1,1")
    assert (done.returncode, snapshot(folder)) == (0, before)
    columns = list(sheet(out)[0])
    header = " ".join(columns[:9])
    formula, zoe, *others = (" ".join(row[c] or "-" for c in header.split()) for row in sheet(out))
    assert header == (
        "student create_secret set_colors passes_restrictions create_guess create_better_guess "
        "mean_guesses rank bonus_marks"
    )
    assert (formula[:5], formula.split()[-2:]) == ("'=1+1", ["2", "0"])
    assert (zoe[:3], zoe.split()[-4], zoe.split()[-2:]) == ("Zoë", "agrees", ["1", "2"])
    assert others == [
        "broken missing error missing missing missing - - 0",
        "crash missing missing missing missing error - - 0",
        "empty missing missing missing missing missing - - 0",
        "huge error error error error error - - 0",
        "lent missing missing missing missing agrees - - 0",
        "random missing agrees missing missing missing - - 0",
    ]
    own_cells = [f"{name}_note" for name in header.split()[1:6]]
    assert columns[9:] == ["id", "late", "files", "notes", *own_cells]
    notes = {row["student"]: row["notes"] for row in sheet(out)}
    for student, words in {
        "'=1+1": "no bonus: it does not beat Task 4",
        "broken": "SyntaxError",
        "crash": "create_better_guess ended its process",
        "empty": "only essay.txt was handed in",
        "huge": "huge.py is over 1 MB",
        "lent": "no rank: the guesser calls our solver (focdle.create_better_guess)",
        "random": "no file defines create_secret or passes_restrictions",
    }.items():
        assert words in notes[student]
    assert (
        sheet(out)[0]["create_better_guess_note"] == "does not clearly beat Task 4 at difficulty 10"
    )
    assert (out / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert sorted(path.name for path in out.iterdir()) == ["feedback", "marks.csv", "settings.json"]
    settings = json.loads((out / "settings.json").read_text())
    assert (settings["seed"], settings["games"], settings["time_limit_seconds"]) == (5, 108, 20)
    assert 13.7 < settings["task_4_mean_guesses"] < 14.5  # With retries it would be under 13.
    assert "Rank 1 of 2" in (out / "feedback" / "Zoë.txt").read_text("utf-8")
    assert "does not beat Task 4 by" in (out / "feedback" / "=1+1.txt").read_text("utf-8")
    printed = run("focdle", "check", folder / "crash.py", "--seed", 5).stdout
    assert (out / "feedback" / "crash.txt").read_text("utf-8").startswith(printed)
    for part in ("8 students", "1 agrees, 2 error, 5 missing", "ended its process\n", "1. Zoë"):
        assert part in done.stdout
    assert re.findall(r"(?m)^  (\S+): it is", done.stdout) == [".git", "__MACOSX", "notes.txt"]


def test_a_download_is_marked_as_it_comes_and_no_name_stops_it(tmp_path):
    uses_helper = "import helper\ndef set_colors(s, g): return helper.colours(s, g)"
    download = {
        "ann_1002_55501_program.py": "from focdle import passes_restrictions",
        "ann_1002_55502_program-1.py": uses_helper,
        "ann_1002_55503_helper-2.py": "from focdle import set_colors as colours",
        "ann_LATE_1003_55510_work.zip": zipped({"a/b/c/d/e/program.py": COLOURS}),
        "bo_1004_text.html": "<p>",
        "cy_1005_55520_program.py.txt": COLOURS,
        "di_1006_55530_work.zip": zipped({"a.py": COLOURS})[:-30],
        "ed\u3000e\u200cd_1008_55531_work.zip": b"%PDF-1.7",
        f"{'é' * 300}:?_1007_55540_=1+1;=2.pdf": "",
    }
    write_files(tmp_path, {"all.zip": zipped(download)})
    options = ["--games", 2, "--difficulty", 9, "--difficulty", 8]
    done = run("focdle", "mark", "all.zip", "--out", "o", *options, cwd=tmp_path)
    assert (done.returncode, "7 students, read as a Canvas download" in done.stdout) == (0, True)
    rows = sheet(tmp_path / "o")
    assert rows[0]["passes_restrictions"] == "agrees"
    some = itemgetter("set_colors", "id", "late", "files")
    assert [(row["student"][:3], *some(row)) for row in rows] == [
        ("ann", "agrees", "1002", "", "program.py, program-1.py, helper-2.py"),
        ("ann", "agrees", "1003", "yes", "work.zip, work.zip/a/b/c/d/e/program.py"),
        ("bo", "missing", "1004", "", ""),
        ("cy", "missing", "1005", "", "program.py.txt"),
        ("di", "error", "1006", "", "work.zip"),
        ("ed\u3000", "missing", "1008", "", "work.zip"),
        ("ééé", "missing", "1007", "", "'=1+1;'=2.pdf"),
    ]
    names = ["ann (1002)", "ann (1003)", "bo", "cy", "di", "ed\u3000e\u200cd", "é" * 60]
    reasons = ["no file defines", "no file defines", "entered on the site", "txt: rename it"]
    reasons += ["cannot read work.zip as a zip", "work.zip is not a zip", ".pdf was handed in"]
    for row, name, reason in zip(rows, names, reasons, strict=True):
        assert reason in row["notes"]
        assert reason in (tmp_path / "o" / "feedback" / f"{name}.txt").read_text("utf-8")
    settings = json.loads((tmp_path / "o" / "settings.json").read_text())
    assert (settings["games"], settings["games_at_each_difficulty"]) == (4, {"8": 2, "9": 2})


def test_the_list_shows_who_has_which_files_and_runs_nothing(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n{COLOURS}"
    names = ["al_LATE_7_100_a.py", "al_7_101_b-1.py", "bo_8_text.html", "notes.txt"]
    write_files(tmp_path, {"c.zip": zipped(dict.fromkeys(names, code))})
    assert run("focdle", "mark", "c.zip", "--list", cwd=tmp_path).stdout.splitlines() == [
        "al (id 7), late",
        "  a.py",
        "  b-1.py",
        "bo (id 8)",
        "  (no file)",
        "  Note: not marked: bo_8_text.html.",
        "  Note: text or a link was entered on the site, and only files are marked.",
        "Found 2 students, read as a Canvas download.",
        "Skipped:",
        "  notes.txt: it is no folder, zip or program",
    ]
    assert list(snapshot(tmp_path)) == ["c.zip"]


def test_names_that_windows_cannot_hold_are_marked_all_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(file_names, "_SYSTEM", "Windows")
    files = {
        "what?.py": "from aux import colours as set_colors",
        "aux.py": "from focdle import tasks\ncolours = getattr(tasks, 'set_' + 'colors')",
        "ab:|./Program.py": "def create_secret(n): pass",
        "ab:|./program.py": "def passes_restrictions(a, b): pass",
        f"{'x' * 300}.py": "def create_guess(a, b): pass",
    }
    result = marked(tmp_path, files)
    assert result.verdicts == ["differs", "agrees", "differs", "differs", "missing"]
    assert result.files == list(files)


def test_a_student_alone_gets_their_feedback_and_their_seconds_and_no_file_has_those(tmp_path):
    code = "from helper import create_guess as create_better_guess"
    write_files(tmp_path, {"mine.py": code, "helper.py": "from focdle import create_guess"})
    before, mark = snapshot(tmp_path), ["focdle", "mark", "mine.py", "--games=1", "--difficulty=7"]
    done = run(*mark, cwd=tmp_path)
    assert (done.returncode, snapshot(tmp_path)) == (0, before)
    assert re.search(r"used \d+\.\d of the 20 seconds allowed.\n$", done.stdout)
    assert "seconds allowed" in run(*mark, "--out=out", cwd=tmp_path).stdout
    feedback = (tmp_path / "out" / "feedback" / "mine.txt").read_text()
    assert ("Rank 1 of 1" in feedback, done.stdout.startswith(feedback)) == (True, True)
    assert "seconds" not in feedback + str(sheet(tmp_path / "out"))


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"c/a.py": ""}, ["c", "--out", "c/a/../marks"], "lies inside"),
        ({"feedback/a.py": ""}, ["feedback", "--out", "."], "lies inside"),
        ({"o/feedback/c/a.py": ""}, ["o/feedback/c", "--out", "o"], "lies inside"),
        ({"c.zip": "x"}, ["c.zip", "--out", "o"], "cannot read c.zip as a zip"),
        ({"c/a.py": ""}, ["c", "--out", "o", "--games", "0"], "--games"),
        ({"c/a.txt": ""}, ["c", "--out", "o"], "a.txt: it is no folder, zip or program"),
        ({"c.tar.gz": "x"}, ["c.tar.gz", "--list"], "we do not open that kind of archive"),
        ({"c/a.py": ""}, ["c"], "give --out"),
        ({"a.py": "#" * 1_000_001}, ["a.py"], "focdle: a.py is over 1 MB"),
        ({}, ["c", "--out", "o"], "no such folder"),
        ({"c/a.py": ""}, ["c", "--out", "o", "--places", "50"], "two whole numbers"),
        ({"c/a.py": ""}, ["c", "--out", "o", "--time-limit", "nan"], "above 0"),
    ],
)
def test_a_bad_call_is_named_and_writes_nothing(tmp_path, files, arguments, cause):
    write_files(tmp_path, files)
    before = snapshot(tmp_path)
    done = run("focdle", "mark", *arguments, cwd=tmp_path)
    assert (done.returncode, snapshot(tmp_path)) == (2, before)
    assert cause in done.stderr

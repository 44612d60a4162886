"""`focdle mark`: a whole class, and the contest."""

import codecs
import csv
import json
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from focdle.judge import file_names
from focdle.judge.runner.workspace import Source
from focdle.marking.contest import Contest, Scorecard
from focdle.marking.marks import mark_student, unmarked
from focdle.marking.publish import publish
from focdle.marking.sheet import Sheet
from focdle.marking.students import Student, find_students
from focdle.shell.terminal import printable
from spec_tests.helpers import run, snapshot, write_files, zipped
from spec_tests.judge.corpus import SOLUTIONS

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
SMALL = Contest(0, 20, 3, (7,), (2, 2))


def sheet(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_mixed_class_gets_a_row_each_and_its_folder_is_unchanged(tmp_path):
    write_files(folder := tmp_path / "class", CLASS)
    before, out = snapshot(folder), tmp_path / "out"
    done = run("focdle", "mark", folder, "--out", out, "--seed", 5, "--places", "1,1")
    assert (done.returncode, snapshot(folder)) == (0, before)
    header, formula, zoe, *others = (" ".join(c or "-" for c in row[:9]) for row in sheet(out))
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
    assert sheet(out)[0][9:] == ["id", "late", "files", "notes"]
    notes = {row[0]: row[-1] for row in sheet(out)}
    for student, words in {
        "'=1+1": "no bonus: it does not beat Task 4",
        "broken": "SyntaxError",
        "crash": "create_better_guess raises, hangs or does not load",
        "empty": "only essay.txt was handed in",
        "huge": "huge.py is over 1 MB",
        "lent": "no rank: the guesser calls our solver (focdle.create_better_guess)",
        "random": "no file defines create_secret or passes_restrictions",
    }.items():
        assert words in notes[student]
    assert (out / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert sorted(path.name for path in out.iterdir()) == ["feedback", "marks.csv", "settings.json"]
    settings = json.loads((out / "settings.json").read_text())
    assert (settings["seed"], settings["games"], settings["time_limit_seconds"]) == (5, 108, 20)
    assert 13.7 < settings["task_4_mean_guesses"] < 14.5  # With retries it would be under 13.
    assert "Rank 1 of 2" in (out / "feedback" / "Zoë.txt").read_text("utf-8")
    assert "does not beat Task 4 by" in (out / "feedback" / "=1+1.txt").read_text("utf-8")
    printed = run("focdle", "check", folder / "crash.py", "--seed", 5).stdout
    assert (out / "feedback" / "crash.txt").read_text("utf-8").startswith(printed)
    for part in ("8 students", "1 agrees, 2 error, 5 missing", "2 set_colors raises", "1. Zoë"):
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
    _, *rows = sheet(tmp_path / "o")
    assert rows[0][3] == "agrees"
    assert [(row[0][:3], row[2], *row[9:12]) for row in rows] == [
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
        assert reason in row[-1]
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


def marked(tmp_path, files):
    write_files(tmp_path, {"c.zip": zipped({f"al/{n}": files[n] for n in files} | {"bo.py": ""})})
    return mark_student(SMALL, find_students(tmp_path / "c.zip").students[0])


POOR = "def create_better_guess(all_info, n): return '1' * n"
FAIR = "import hidden\ndef create_better_guess(*board): return hidden.create_guess(*board)"


def test_the_better_of_two_guessers_enters_unless_one_is_named_for_the_bonus(tmp_path):
    both = marked(tmp_path, {"early.py": POOR, "final.py": FAIR})
    assert both.card.mean < 16
    assert "c.zip/al/final.py entered the contest, as the best of 2 guessers" in both.notes
    assert "no win after 100" in marked(tmp_path, {"bonus.py": POOR, "final.py": FAIR}).card.loss


def test_two_copies_of_a_guesser_that_seeds_itself_afresh_tie(tmp_path):
    code = FAIR.replace("hidden\n", "hidden, random\n").replace("return", "random.seed(); return")
    write_files(tmp_path, {"a.py": code, "b.py": code})
    first, second = (SMALL.play(Source(path, tmp_path, "")) for path in tmp_path.iterdir())
    assert first.lengths == second.lengths != ()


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


def write_out(out, *names):
    students = list(map(Student, names))
    with TemporaryDirectory(dir=out) as folder:
        draft = Path(folder, "results")
        Sheet(SMALL, students, [unmarked(s, "why") for s in students], printable).write(draft)
        home, remarks = publish(draft, out)
    return "\n".join([f"see {home / 'marks.csv'}", *remarks])


def test_another_run_keeps_what_was_there_and_leaves_no_stale_feedback(tmp_path):
    assert "kept" not in write_out(tmp_path, "ann", "bo")
    (tmp_path / "marks.csv").write_text("edited")
    first = snapshot(tmp_path)
    assert f"What was there is kept in {tmp_path / 'earlier-1'}" in write_out(tmp_path, "ann")
    assert f"kept in {tmp_path / 'earlier-2'}" in write_out(tmp_path, "ann")
    assert snapshot(tmp_path / "earlier-1") == first
    assert list(snapshot(tmp_path / "feedback")) == ["ann.txt"]


@pytest.mark.parametrize("locked", ["marks.csv", "feedback"])
def test_if_the_old_results_cannot_be_replaced_both_are_kept(tmp_path, monkeypatch, locked):
    write_out(tmp_path, "ann")
    first = snapshot(tmp_path)

    def rename(path, target, real=Path.rename):
        if path == tmp_path / locked:
            raise PermissionError(13, "in use")
        return real(path, target)

    monkeypatch.setattr(Path, "rename", rename)
    summary = write_out(tmp_path, "bo")
    assert f"see {tmp_path / 'new-1' / 'marks.csv'}" in summary
    assert f"{locked} could not be replaced (in use)" in summary
    assert sheet(tmp_path / "new-1")[1][0] == "bo"
    assert {k: v for k, v in snapshot(tmp_path).items() if not k.startswith("new-1")} == first


def test_names_that_one_system_cannot_hold_or_tell_apart_get_a_file_each(tmp_path):
    write_out(tmp_path, "Al", "al", "con", "a/b", "x" * 300, "x" * 301, "\udcff\x1b")
    names = ["Al", "al (2)", "con_", "a_b", "x" * 120, "x" * 120 + " (2)", "_udcff_x1b"]
    assert set(snapshot(tmp_path / "feedback")) == {f"{name}.txt" for name in names}


def test_a_guesser_that_calls_our_solver_only_late_in_the_contest_is_still_seen(tmp_path):
    source = "import hidden\ndef create_better_guess(rows, n):\n    late = n > 7 and rows\n"
    source += "    return (hidden.create_better_guess if late else hidden.create_guess)(rows, n)"
    write_files(tmp_path, {"a.py": source})
    source = Source(tmp_path / "a.py", tmp_path, "a.py")
    contests = SMALL, Contest(0, 20, 3, (7, 8), (2, 2))
    assert [contest.play(source).borrowed for contest in contests] == [
        "",
        "focdle.create_better_guess",
    ]


def test_the_time_limit_is_for_all_games_together_and_counts_sleep(tmp_path):
    source = "import time, hidden\ndef create_better_guess(*board):\n    time.sleep(0.05)\n"
    write_files(tmp_path, {"slow.py": f"{source}    return hidden.create_guess(*board)"})
    entry = Contest(0, 1, 12, (7,), (2, 2)).play(Source(tmp_path / "slow.py", tmp_path, ""))
    assert (len(entry.finished) < 12, entry.seconds[0] >= 1, entry.mean) == (True, True, None)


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


def test_a_lone_guesser_that_runs_out_of_time_plays_once_and_learns_how_far_it_got(tmp_path):
    code = f"""import sys, time, focdle
def create_better_guess(rows, n):
    sys.first = getattr(sys, "first", n)
    if (sys.first, n) == (7, 8):  # Only the contest starts at difficulty 7.
        with open({str(tmp_path / "log")!r}, "a") as log: log.write("x")
        time.sleep(99)
    return focdle.create_guess(rows, n) if sys.first == 7 else ""
"""
    write_files(tmp_path, {"a.py": code})
    options = ["--games=2", "--difficulty=7", "--difficulty=8", "--time-limit=1"]
    shown = run("focdle", "mark", tmp_path / "a.py", *options).stdout
    seconds = re.search(r"by difficulty: (\S+) at 7, (\S+) at 8.\nIts mean so far was \d", shown)
    assert sum(map(float, seconds.groups())) == pytest.approx(1, abs=0.11)
    assert ("It finished 2 of 4" in shown, (tmp_path / "log").read_text()) == (True, "x")


def test_a_guesser_that_runs_out_of_time_is_told_so_first():
    marked = replace(unmarked(Student("al"), "why"), card=Scorecard(finished=[3, 4]))
    late = Sheet(SMALL, [Student("al")], [marked], str)
    assert next(late.feedback()).splitlines()[0] == (
        "Contest: No rank: it ran out of time, at the limit of 20 s for all games. "
        "It finished 2 of 3."
    )
    assert "2 of" not in late.places[0].note  # That may differ from run to run.


def test_ties_share_the_better_rank_and_only_a_clear_win_over_task_4_earns_marks():
    def around(mean):
        return Scorecard([mean - 1, mean + 1] * 50)

    close = Scorecard([12] * 60 + [14] * 40)
    entries = [*map(around, [4, 3, 4, 5, 6]), close, Scorecard(), Scorecard(loss="hung")]
    ranked = SMALL.places([*entries, Scorecard(borrowed="focdle.partition")], around(13).record)
    assert [place.rank for place in ranked] == [2, 1, 2, 4, 5, 6, None, None, None]
    assert [place.marks for place in ranked] == [2, 2, 2, 1, 0, 0, 0, 0, 0]
    assert SMALL.places([close], around(13).record)[0].marks == 0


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

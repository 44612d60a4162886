"""`focdle mark`: a whole class, and the contest."""

import codecs
import csv
import json
import signal
import sys
from collections import Counter

import pytest

from focdle.judge.marks import places, play_contest
from focdle.judge.runner.workspace import Source
from focdle.tournament import Loss, Record
from spec_tests.helpers import interrupt, run, snapshot, write_files
from spec_tests.judge.corpus import SOLUTIONS

STRONG = "from focdle import create_better_guess\n"
COLOURS = "from focdle import set_colors\n"
CLASS = {
    "Zoë/project/program.py": STRONG,
    "=1+1.py": (SOLUTIONS / "many_styles.py").read_text()
    + "create_better_guess = create_guess_from_sets\n",
    "random.py": f"import sys\nfor _ in range(999): print('x' * 9999)\n{COLOURS}",
    "broken.py": "def set_colors(:\n",
    "crash.py": "import os\ndef create_better_guess(a, b): os.abort()\n",
    "huge.py": "#" * 1_000_001,
    "empty/essay.txt": "",
    ".git/x.py": COLOURS,
    "__MACOSX/x.py": COLOURS,
    "notes.txt": "",
}


def table(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return [" ".join(cell or "-" for cell in row) for row in csv.reader(file)]


def test_a_mixed_class_gets_a_row_each_and_its_folder_is_unchanged(tmp_path):
    write_files(folder := tmp_path / "class", CLASS)
    before, out = snapshot(folder), tmp_path / "out"
    done = run("focdle", "mark", folder, "--out", out, "--seed", 5, "--places", "1,1")
    assert (done.returncode, snapshot(folder)) == (0, before)
    header, formula, zoe, *others = table(out)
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
        "random missing agrees missing missing missing - - 0",
    ]
    assert (out / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert sorted(path.name for path in out.iterdir()) == ["feedback", "marks.csv", "settings.json"]
    settings = json.loads((out / "settings.json").read_text())
    assert (settings["seed"], settings["games"], settings["time_limit_seconds"]) == (5, 108, 20)
    assert "Rank 1 of 2" in (out / "feedback" / "Zoë.txt").read_text("utf-8")
    assert "does not beat Task 4 by" in (out / "feedback" / "=1+1.txt").read_text("utf-8")
    printed = run("focdle", "check", folder / "crash.py", "--seed", 5).stdout
    assert (out / "feedback" / "crash.txt").read_text("utf-8").startswith(printed)
    for part in ("7 students", "1 agrees, 2 error, 4 missing", "2 set_colors raises", "1. Zoë"):
        assert part in done.stdout


def test_the_time_limit_is_for_all_games_together_and_counts_sleep(tmp_path):
    source = "import time, hidden\ndef create_better_guess(*board):\n    time.sleep(0.05)\n"
    write_files(tmp_path, {"slow.py": f"{source}    return hidden.create_guess(*board)"})
    record = play_contest(0, 1, Source(tmp_path / "slow.py", tmp_path, "slow.py"))
    assert [loss.reason for loss in record.losses] == ["went over the limit of 1 s for all games"]


def test_ties_share_the_better_rank_and_only_a_clear_win_over_task_4_earns_marks():
    def around(mean, *losses):
        return Record(Counter({mean - 1: 50, mean + 1: 50}), losses, 1.0)

    close = Record(Counter({12: 60, 14: 40}), seconds=1.0)
    records = [around(4), around(3), around(4), around(5), around(6), close, None]
    ranked = places([*records, around(2, Loss("1+1+1=3", "hung"))], around(13), (2, 2))
    assert [place.rank for place in ranked] == [2, 1, 2, 4, 5, 6, None, None]
    assert [place.marks for place in ranked] == [2, 2, 2, 1, 0, 0, 0, 0]
    assert places([close], around(13), (50, 150))[0].marks == 0


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"c/a.py": ""}, ["c", "--out", "c/a/../marks"], "lies inside"),
        ({"feedback/a.py": ""}, ["feedback", "--out", "."], "lies inside"),
        ({"c/a.py": "", "c/A/b.py": ""}, ["c", "--out", "o"], "rename one"),
        ({"c/a.txt": ""}, ["c", "--out", "o"], "no students"),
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


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
def test_ctrl_c_stops_every_child_and_leaves_the_last_marks_whole(tmp_path):
    busy = f"def set_colors(a, b):\n    open({str(tmp_path / 'busy')!r}, 'w')\n    while True: pass"
    write_files(tmp_path, {"c/a.py": "", "c/b.py": busy, "c/c.py": busy, "out/marks.csv": "old"})
    command = ["focdle", "mark", tmp_path / "c", "--out", tmp_path / "out"]
    assert interrupt(command, (tmp_path / "busy").exists, signal.SIGINT) == 130
    assert snapshot(tmp_path / "out") == {"marks.csv": b"old", "feedback": None}

"""The contest: who enters, who ranks, and who earns marks."""

import re
from dataclasses import replace

import pytest

from focdle.judge.runner.workspace import Source
from focdle.marking.contest import Contest, Scorecard
from focdle.marking.marks import unmarked
from focdle.marking.sheet import Sheet
from focdle.marking.students import Student
from spec_tests.helpers import run, write_files
from spec_tests.marking.helpers import SMALL, marked

POOR = "def create_better_guess(all_info, n): return '1' * n"
FAIR = "import hidden\ndef create_better_guess(*board): return hidden.create_guess(*board)"


def test_the_better_of_two_guessers_enters_unless_one_is_named_for_the_bonus(tmp_path):
    both = marked(tmp_path, {"early.py": POOR, "final.py": FAIR})
    assert both.card.mean < 16
    assert "c.zip/al/final.py entered the contest, as the best of 2 guessers" in both.asides
    assert "no win after 100" in marked(tmp_path, {"bonus.py": POOR, "final.py": FAIR}).card.loss


def test_two_copies_of_a_guesser_that_seeds_itself_afresh_tie(tmp_path):
    code = FAIR.replace("hidden\n", "hidden, random\n").replace("return", "random.seed(); return")
    write_files(tmp_path, {"a.py": code, "b.py": code})
    first, second = (SMALL.play(Source(path, tmp_path, "")) for path in tmp_path.iterdir())
    assert first.lengths == second.lengths != ()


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

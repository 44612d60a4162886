"""`mastermind solve`, `play`, `assist` and `bench`, end to end."""

import json
import re
from functools import partial

import pytest

from spec_tests import helpers
from spec_tests.helpers import converse

run = partial(helpers.run, "mastermind")


def test_solve_shows_each_turn_and_the_count():
    assert run("solve", "[Red; Red; Green; Blue]").stdout.splitlines() == [
        " 1 RRRR 2 right, 24 left",
        " 2 RRGG 3 right, 2 left",
        " 3 RRGB 4 right",
        "Solved RRGB in 3 guesses.",
    ]


def test_solve_can_use_the_first_candidate():
    rows = run("solve", "BB", "--strategy", "first").stdout.splitlines()[:-1]
    assert [row.split()[1] for row in rows] == ["RR", "GG", "BB"]


@pytest.mark.parametrize(
    ("arguments", "board", "cause"),
    [
        (["solve", "RRYB"], "", "'rryb' is not made of the colours"),
        (["solve", "R" * 11], "", "1 to 10 colours"),
        (["solve", "RR", "--length", 3], "", "2 colours, but the length is 3"),
        (["bench", "--length", 11], "", "--length"),
        (["assist"], "", "give --length"),
        (["assist"], "RRR 2\nBBB 0\nGGG 2", "line 1, line 3: turns 1 and 3 clash"),
        (["assist"], "RRR 2\nGG 2", "turn 2 has 2 colours, but the length is 3"),
    ],
)
def test_bad_input_is_named_and_exits_with_2(arguments, board, cause):
    done = run(*arguments, stdin=board)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_play_reveals_the_secret_on_giving_up_and_compares_a_win_with_the_solver():
    secret = run("play", "--seed", 1, stdin="give up\n").stdout.split()[-1].rstrip(".")
    solved = run("solve", "--seed", 1).stdout.splitlines()
    done = run("play", "--seed", 1, stdin=f"RR\nhint\nwhy\n{secret.lower()}\n")
    assert "2 colours, but the length is 4. No turn was used." in done.stderr
    assert "Try RRRR (81 left)." in done.stdout
    assert done.stdout.endswith(f"You won in 1 guess. The solver takes {len(solved) - 1}.\n")


def test_assist_answers_in_json():
    answer = json.loads(run("assist", "--json", stdin="RRR 2\nGGG 1\n").stdout)
    assert answer.pop("won") is False
    assert answer == {"remaining": 3, "candidates": ["RRG", "RGR", "GRR"], "next_guess": "RGB"}


def test_assist_echoes_the_board_and_can_list_every_secret():
    assert run("assist", stdin="Guess #1: RRRR 2\nRGGB 3").stdout.startswith(
        " 1 RRRR 2 right, 24 left\n 2 RGGB 3 right, 3 left\n3 lists left"
    )
    lines, data = (run("assist", "--all", *f, stdin="RRRR 2").stdout for f in ([], ["--json"]))
    assert lines.splitlines() == json.loads(data)["candidates"]
    assert [line.count("R") for line in set(lines.splitlines())] == [2] * 24


def test_assist_on_a_terminal_keeps_the_board_through_a_clash_and_undoes():
    lines = ["2", "GGG 2", "GGG 1", "undo", "RRG 3"]
    status, screens = converse("mastermind", ["assist", "--length", "3"], lines)
    expected = [
        "Next guess: RRR",
        "6 lists left",
        "turns 1 and 2 clash",
        "RRG  RGR  GRR",
        "6 lists left",
        "Solved RRG in 2 guesses.",
    ]
    assert [part in screen for part, screen in zip(expected, screens, strict=True)] == [True] * 6
    assert status == 0


def test_bench_compares_four_strategies():
    results = json.loads(run("bench", "--length", 4, "--json").stdout)["results"]
    figures = {result["strategy"]: (result["total"], result["longest"]) for result in results}
    assert figures == {
        "best": (331, 5),
        "entropy": (336, 6),
        "minimax": (357, 6),
        "first": (362, 9),
    }
    assert "best           95  3.5185        5" in run("bench", "--length", 3).stdout


def test_a_guess_that_cannot_win_is_explained_and_one_that_can_is_not():
    probe, other = (run("assist", stdin=board).stdout for board in ("RRR 2\nGGG 0", "GGG 0\nBBB 0"))
    assert "Next guess: RGB\nIt cannot be the secret, but it helps" in probe
    assert other.endswith("Next guess: RRR\n")
    assert len(helpers.read_mastermind(probe)) == 2


PORT = "# Let a and feedback be.\ndef feedback(a, b):\n    return 0\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [("port.py", PORT), ("port.ml", PORT), ("a.txt", "from a import test"), ("a.ipynb", "{}")],
)
def test_check_says_what_to_use_for_python(tmp_path, name, text):
    helpers.write_files(tmp_path, {name: text})
    done, as_json = (run("check", name, *flag, cwd=tmp_path) for flag in ([], ["--json"]))
    assert (done.returncode, done.stdout) == (2, "")
    (problem,) = json.loads(as_json.stdout)["loading"]
    assert done.stderr == f"{problem}\nmastermind: nothing was checked\n"
    assert "takes OCaml. To test a Python answer, call mastermind.testing.assert_agrees" in problem


def test_a_hint_that_cannot_win_comes_with_a_list_that_can():
    done = run("play", "--length", 3, "--seed", 4, stdin="RRR\nhint\n")
    (turn,) = helpers.read_mastermind(done.stdout)
    hints = re.findall(r"(?m)^(?:Try|This one can:) (\S+)", done.stdout)
    assert [hint.count("R") == turn.matches for hint in hints] == [False, True]

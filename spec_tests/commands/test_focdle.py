"""`focdle solve`, `play`, `assist` and `bench`, end to end."""

import json
import re
from collections import Counter
from functools import cache, partial
from random import Random

import pytest

from focdle import candidates, create_better_guess, create_secret, solve_focdle
from focdle.cli.display.reasons import explain_clue
from focdle.cli.display.standings import Standing, show_standings
from focdle.solver.player import hard_guess
from focdle.spec import colour_guess
from focdle.tournament import Record, compete
from spec_tests import helpers
from spec_tests.helpers import converse, info

run = partial(helpers.run, "focdle")
SECRET = create_secret(7, rng=Random(1))
play = partial(run, "play", "--difficulty", 7, "--seed", 1)


def test_solve_shows_each_row_what_remains_and_the_count():
    done = run("solve", "25 + 4 \N{MULTIPLICATION SIGN} 12 = 73")
    count, _ = solve_focdle("25+4*12=73", create_better_guess)
    first, *rows, win, last = done.stdout.splitlines()
    assert first == "Difficulty 10: 1,805,274 secrets"
    assert [row.split()[-1] for row in rows] == ["left"] * (count - 1)
    assert win == f" {count} 25+4*12=73 GGGGGGGGGG"
    assert (last, done.returncode) == (f"Solved 25+4*12=73 in {count} guesses.", 0)


def test_solve_draws_a_secret_and_the_seed_repeats_the_game():
    first, second = (
        run("solve", "--difficulty", 7, "--seed", 1, "--strategy", "lecture") for _ in "12"
    )
    assert first.stdout == second.stdout
    assert f"Solved {SECRET} in" in first.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "83+19-100=2"], "100 is over 99"),
        (["solve", "No FoCdle found of that difficulty"], "not a FoCdle equation"),
        (["solve", "1+2*3=7", "--difficulty", 8], "length 7, but the difficulty is 8"),
        (["solve", "--difficulty", 16], "--difficulty"),
        (["solve", "--strategy", "worse"], "unknown strategy 'worse'"),
        (["assist"], "give --difficulty"),
        (["assist", "absent.txt"], "cannot read absent.txt"),
        (["solve", "--hard", "--strategy", "lecture"], "--hard changes"),
        (["bench", "--games", 0], "--games"),
        (["bench", "--strategy", "absent.py:f"], "no such file"),
        (["bench", "--all", "--strategy", "lecture"], "of no other"),
    ],
)
def test_bad_input_is_named_and_exits_with_2(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_play_explains_slips_for_free_and_celebrates_a_win():
    done = play(stdin=f"why\n1+2\n[red]\nhint\n0000000\nWHY\n{SECRET}\n")
    solver, _ = solve_focdle(SECRET, create_better_guess, gcount_max=0)
    assert "needs 7 symbols, and this has 3" in done.stderr
    assert "'[' is not one of the symbols" in done.stderr
    assert f"Try {create_better_guess([], 7)} (4,518 secrets left)." in done.stdout
    assert " 1 0000000 .......\nAbsent: 0   Untried: 1 2 3 4 5 6 7 8 9 + - * % =\n" in done.stdout
    assert " 7  0 is grey: the secret has no '0'." in done.stdout
    assert f"You won in 2 guesses. The solver takes {solver}." in done.stdout
    assert done.stdout.endswith("⬛" * 7 + "\n" + "🟩" * 7 + "\n")


@pytest.mark.parametrize("ending", ["give up\n", "quit\n", ""])
def test_giving_up_reveals_the_secret(ending):
    done = play(stdin=ending)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"The secret was {SECRET}.")


def test_a_console_without_emoji_gets_letters():
    arguments = ["focdle", "play", "--difficulty", 7, "--seed", 1]
    done = helpers.run_apart(*arguments, stdin=f"é\n{SECRET}\n", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "GGGGGGG")


def test_why_explains_each_copy_of_a_repeated_symbol():
    row = colour_guess("2+1+1=4", "1111+++")
    assert [explain_clue(row, clue) for clue in row[:4]] == [
        "the secret has another '1' besides the green at 3, but not here",
        "the secret has only 2 of '1', already claimed by the yellow at 1 and the green at 3",
        "the secret has '1' here",
        "the secret has only 2 of '1', already claimed by the yellow at 1 and the green at 3",
    ]
    assert explain_clue(row, row[4]) == "the secret has '+', but not here"


def test_assist_answers_alike_for_a_file_and_a_pipe(tmp_path):
    (tmp_path / "board.txt").write_text("Title\r\n1-4+7=4\t🟩⬛⬛🟨🟨🟩⬛\r\n", "utf-16")
    answer = json.loads(run("assist", tmp_path / "board.txt", "--json").stdout)
    assert answer == json.loads(run("assist", "--json", stdin="1-4+7=4 G..YYG.").stdout)
    assert list(answer) == ["remaining", "candidates", "next_guess", "won"]
    assert answer["remaining"] == len(answer["candidates"]) == 14
    assert "1+2*3=7" in answer["candidates"]
    assert answer["next_guess"] == create_better_guess([info("1-4+7=4 G..YYG.")], 7)


def test_assist_echoes_the_board_as_it_was_understood():
    done = run("assist", stdin="1) 8-59%4=5 - ....YYG.")
    assert done.stdout.startswith(" 1 8-59%4=5 ....YYG.\n2,020 secrets left")


def test_assist_lists_every_secret_alone_or_in_json():
    lines, data = (run("assist", "--all", "--difficulty", 8, *f).stdout for f in ([], ["--json"]))
    assert lines.splitlines() == json.loads(data)["candidates"] == list(candidates([], 8))
    assert json.loads(data)["remaining"] == 66744


def test_hard_mode_guesses_only_secrets_that_fit():
    row = "1-4+7=4 G..YYG."
    guess = json.loads(run("assist", "--hard", "--json", stdin=row).stdout)["next_guess"]
    assert guess in candidates([info(row)], 7)
    solved = run("solve", "--hard", "12%57%83=12").stdout.splitlines()[1:-1]
    rows = [info(" ".join(line.split()[1:3])) for line in solved]
    for turn, line in enumerate(solved):
        assert line.split()[1] in candidates(rows[:turn], 11)
    assert len(rows) > 2


def test_bench_plays_hard_mode_game_by_game_as_it_does_over_all_secrets():
    exact = json.loads(run("bench", "--hard", "--all", "--difficulty", 7, "--json").stdout)
    played = compete(cache(partial(hard_guess, 7)), candidates([], 7))
    assert (exact["hard"], exact["results"][0]["mean"]) == (True, played.mean)


def test_bench_goes_on_without_an_entry_that_does_not_load_and_sorts_by_mean(tmp_path):
    (tmp_path / "a.py").write_text("def create_beter_guess(rows, n): pass")
    names = ["lecture", "absent.py:f", "a.py:create_better_guess", "better"]
    options = [f"--strategy={name}" for name in names]
    done = run("bench", "--difficulty", 7, "--games", 3, *options, cwd=tmp_path)
    assert [line.split()[0] for line in done.stdout.splitlines()[-4:-2]] == ["better", "lecture"]
    assert "absent.py:f did not load: cannot read absent.py: no such file" in done.stderr
    assert (done.returncode, "Did you mean create_beter_guess?" in done.stderr) == (2, True)


def test_an_empty_board_takes_a_difficulty():
    answer = json.loads(run("assist", "--json", "--difficulty", 8).stdout)
    assert (answer["remaining"], len(set(answer["candidates"]))) == (66744, 20)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (
            "3+1+1=5 YG..YG.",
            "line 1: no secret can colour row 1 so: the leftmost 1 would be the yellow",
        ),
        ("1+2*3=7 GGGGG.G", "line 1: no FoCdle fits row 1"),
        ("1-4+7=4 G..YYG.\n4+1+1=6 GGY..G.", "rows 1 and 2 clash"),
        (
            "#\n1-4+7=4 G..YYG.\n0000000 .......\n4+1+1=6 GGY..G.",
            "line 2, line 4: rows 1 and 3 clash",
        ),
        ("1-4+7=4 G..YYG", "line 1: 7 symbols, 6 colours"),
        ("1-4+7=4 G..YYG.\n00000000 ........", "row 2 has 8 symbols, but the difficulty is 7"),
    ],
)
def test_assist_names_why_it_refuses_a_board(board, cause):
    done = run("assist", stdin=board)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_assist_on_a_terminal_keeps_the_board_through_bad_rows_and_undoes():
    lines = [
        "undo",
        "1-4+7=4 G..YYG.",
        "4+1+1=6 GGY..G.",
        "GGY",
        "undo",  # This drops the guess of the row that clashed.
        "undo",
        "1+3*2=7 GGYGYGG",
        "GGGGGGG",
    ]
    status, screens = converse("focdle", ["assist"], lines, NO_COLOR="1")
    expected = [
        "1,805,274 secrets",
        "no row to undo",
        "14 secrets left",
        "rows 1 and 2 clash",
        "7 symbols, 3 colours",
        "Feedback for ",
        "1,805,274 secrets",
        "Next guess: 1+2*3=7",
        "Solved 1+2*3=7 in 2 guesses.",
    ]
    assert [part in screen for part, screen in zip(expected, screens, strict=True)] == [True] * 9
    assert status == 0


def test_bench_reports_each_strategy_and_difficulty_and_the_seed_repeats_it():
    arguments = ("bench", "--difficulty", 8, "--difficulty", 7, "--games", 10, "--json")
    first, second = (json.loads(run(*arguments).stdout)["results"] for _ in "12")
    assert [(r["difficulty"], r["strategy"]) for r in first] == [
        (7, "better"),
        (7, "lecture"),
        (8, "better"),
        (8, "lecture"),
    ]
    assert [r["histogram"] for r in first] == [r["histogram"] for r in second]
    assert first[0]["mean"] < 4 < first[1]["mean"]
    assert (first[1]["time_ratio"], sum(first[1]["histogram"].values())) == (1, 10)


def test_bench_loses_a_users_bad_games_on_the_same_secrets_and_goes_on(tmp_path):
    (tmp_path / "my guess.py").write_text(
        "from hidden import solve_FoCdle\nimport focdle\nprint('noise'); input()\n"
        "good = focdle.create_better_guess\ndef raises(rows, n): return 1 / 0\n"
        "def nothing(rows, n): pass\ndef short(rows, n): return '1'\n"
        "def stuck(rows, n): return '1' * n\n"
    )
    names = [
        "better",
        *(f"my guess.py:{f}" for f in ("good", "raises", "nothing", "short", "stuck")),
    ]
    options = [f"--strategy={name}" for name in names]
    done = run("bench", "--difficulty", 7, "--games", 3, "--json", *options, cwd=tmp_path)
    ours, good, *bad = json.loads(done.stdout)["results"]
    assert (good["histogram"], good["losses"]) == (ours["histogram"], [])
    assert len({tuple(loss["secret"] for loss in result["losses"]) for result in bad}) == 1
    reasons = ["ZeroDivisionError", "returned None", "length 1", "no win after 100"]
    for result, reason in zip(bad, reasons, strict=True):
        assert (result["mean"], len(result["losses"])) == (100, 3)
        assert reason in result["losses"][0]["reason"]


def test_bench_all_shows_a_histogram_and_exact_figures():
    lines = run("bench", "--all", "--difficulty", 7).stdout.splitlines()
    histogram = {
        int(line.split()[0]): int(line.split()[1].replace(",", "")) for line in lines if "#" in line
    }
    mean = sum(guesses * games for guesses, games in histogram.items()) / 4518
    assert lines[-1].split() == ["better", "7", "4,518", f"{mean:.4f}", "0.0000", "4", "0", "-"]


def test_a_guess_that_cannot_win_is_explained_and_one_that_can_is_not():
    probes = [run("assist", "--difficulty", 7), play(stdin="hint\n")]
    others = [run("assist", "--difficulty", 7, "--hard"), run("assist", stdin="1+3*2=7 GGYGYGG")]
    remark = "It cannot be the secret, but it helps"
    assert [remark in done.stdout for done in probes + others] == [True, True, False, False]
    assert ["assist" in done.stdout for done in probes + others] == [True, False, False, False]
    assert probes[0].stdout.endswith("use assist --hard.\n")


@pytest.mark.parametrize(("games", "line"), [(1, "in one game"), (9, "± .* more than luck")])
def test_bench_gives_each_gap_to_the_leader(games, line):
    options = ["bench", "--difficulty=7", f"--games={games}"]
    options += ["--strategy=lecture", "--strategy=better"]
    behind, leader = json.loads(run(*options, "--json").stdout)["results"]
    assert (leader["gap"], leader["gap_error"]) == (None, None)
    assert behind["gap"] == pytest.approx(behind["mean"] - leader["mean"])
    assert (behind["gap_error"] is None) == (games == 1)
    assert re.search(f"lecture at 7 is .*{line}", run(*options).stdout)


def test_a_gap_within_three_standard_errors_could_be_luck(capsys):
    record = Record(Counter([3]))
    show_standings([Standing("a", 7, record, None, gap, 0.04) for gap in (0.11, 0.13)], hard=False)
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "a at 7 is 0.11 ± 0.04 behind: this could be luck.",
        "a at 7 is 0.13 ± 0.04 behind: this is more than luck.",
    ]

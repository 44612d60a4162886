"""`review` in both games, and the commands that lead to it."""

import json
from functools import partial

import pytest

import mastermind
from focdle import spec
from focdle.solver.player import best_guess, hard_guess
from spec_tests.helpers import converse, read_focdle, read_mastermind, run, write_files

BOARD = "1-4+7=4 G..YYG.\n1-4+7=4 G..YYG.\n1+1*6=7 GG.G.GG\n1+2*3=7 GGGGGGG"
TURNS = "RRR 2\nRRR 2\nRRG 1"


def review(game, board, *options):
    return json.loads(run(game, "review", "--json", *options, stdin=board).stdout)


def by_the_spec(game, secrets, history, solver, spell):
    """Work out each turn's figures by playing its guess against every secret that is left."""
    for number, turn in enumerate(history):
        guess = spec.guess_of(turn) if game is spec else turn.guess
        ours, before = solver(history[:number]), secrets
        secrets = [secret for secret in before if game.fits([turn], secret)]
        mine, theirs = (
            [len(part) for part in game.partition(g, before).values() for _ in part]
            for g in (guess, ours)
        )
        yield {
            "guess": spell(guess),
            "before": len(before),
            "expected": pytest.approx(sum(mine) / len(before)),
            "after": len(secrets),
            "solver_guess": spell(ours),
            "solver_expected": pytest.approx(sum(theirs) / len(before)),
        }


@pytest.mark.parametrize(("options", "solver"), [([], best_guess), (["--hard"], hard_guess)])
def test_focdles_figures_are_the_specs(options, solver):
    history, secrets = tuple(read_focdle(BOARD)), list(spec.all_secrets(7))
    turns = list(by_the_spec(spec, secrets, history, partial(solver, 7), str))
    assert review("focdle", BOARD, *options) == {"won": True, "turns": turns}


def test_masterminds_figures_are_the_specs_as_far_as_the_board_goes():
    solver, secrets = partial(mastermind.best_guess, length=3), mastermind.generate_lists(3)
    turns = by_the_spec(
        mastermind, secrets, read_mastermind(TURNS), solver, lambda c: "".join(x.value for x in c)
    )
    assert review("mastermind", TURNS) == {"won": False, "turns": list(turns)}


def test_the_table_points_out_the_worst_turn_by_ratio_and_each_idle_one_but_a_win():
    lines = run("focdle", "review", stdin=BOARD).stdout.splitlines()
    assert lines[7].split()[:5] == ["2", "1-4+7=4", "14", "14.0", "14"]
    assert lines[10].startswith("Turn 2 lost most")
    assert lines[11].startswith("Turn 2 could tell nothing")


@pytest.mark.parametrize("game", ["focdle", "mastermind"])
def test_the_solvers_own_game_loses_nothing_and_a_review_can_be_read_again(game):
    reviewed = run(game, "review", stdin=run(game, "solve", "--seed", 1).stdout).stdout
    assert "No turn lost to the solver" in reviewed
    assert "could tell nothing" not in reviewed
    assert run(game, "review", stdin=reviewed).stdout == reviewed


@pytest.mark.parametrize(
    ("game", "board", "options"),
    [
        ("focdle", "1-4+7=4 G..YYG", []),
        ("focdle", "1-4+7=4 G..YYG.\n4+1+1=6 GGY..G.", []),
        ("focdle", BOARD, ["--difficulty", 8]),
        ("focdle", "", ["absent.txt"]),
        ("mastermind", "RRR 2\nGGG 2", []),
        ("mastermind", TURNS, ["--length", 4]),
    ],
)
def test_bad_input_gets_assists_message(game, board, options):
    ours, theirs = (run(game, command, *options, stdin=board) for command in ("review", "assist"))
    assert (ours.returncode, ours.stdout, ours.stderr) == (2, "", theirs.stderr)


@pytest.mark.parametrize("call", ["focdle", "focdle --difficulty 7", "mastermind --length 3"])
def test_an_empty_board_is_refused(call):
    game, *options = call.split()
    done = run(game, "review", *options, stdin="A title\n")
    assert (done.returncode, "nothing to review" in done.stderr) == (2, True)


@pytest.mark.parametrize(("game", "win"), [("focdle", "1+2*3=7 GGGGGGG"), ("mastermind", "RRG 3")])
def test_assist_notices_a_win(game, win):
    secret = win.split()[0]
    assert run(game, "assist", stdin=win).stdout.splitlines()[1:] == [
        f"Solved {secret} in 1 guess."
    ]
    answer = json.loads(run(game, "assist", "--json", stdin=win).stdout)
    assert answer == {"remaining": 1, "candidates": [secret], "next_guess": secret, "won": True}


def test_play_offers_a_review_and_waits_only_for_a_person():
    status, screens = converse("mastermind", ["play", "--seed", "1"], ["RRRR", "quit", ""])
    assert (status, "Type review" in screens[2], screens[3].strip()) == (0, True, "")
    assert "review" in run("mastermind", "play", stdin="RRRR\nquit").stderr
    assert run("mastermind", "play", stdin="quit").stderr == ""


def test_bench_gives_a_users_longest_win_ready_for_review(tmp_path):
    source = "from focdle import create_guess as f\ndef lose(rows, n): return '1' * n"
    write_files(tmp_path, {"a.py": source})
    bench = partial(run, "focdle", "bench", "--difficulty", 7, "--games", 4, cwd=tmp_path)
    entries = ["--strategy=a.py:f", "--strategy=a.py:lose", "--strategy=better"]
    mine, lost, ours = json.loads(bench(*entries, "--json").stdout)["results"]
    assert [len(r["longest_game"]) for r in (mine, ours)] == [mine["longest"], ours["longest"]]
    assert (lost["longest_game"], len(mine["histogram"]) > 1) == (None, True)
    assert json.loads(bench("--all", "--json").stdout)["results"][0]["longest_game"] is None
    (shown,) = bench(*entries).stdout.split("can read:\n")[1:]
    assert shown.partition("\n\n")[0].splitlines() == mine["longest_game"]
    assert review("focdle", shown.partition("\n\n")[0])["won"]

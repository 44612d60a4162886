"""`review` in both games, and the commands that lead to it."""

import json
import shlex
from functools import partial
from unittest.mock import ANY, Mock

import pytest

import mastermind
from focdle import spec
from focdle.cli import advice
from focdle.shell.review import Reviewed, review_lines
from focdle.solver.hard import choose_candidate
from focdle.solver.player import best_guess, hard_guess, off_book
from focdle.solver.table import all_secrets
from focdle.solver.tree import games_after
from spec_tests.helpers import converse, read_focdle, read_mastermind, run, write_files

BOARD = "1-4+7=4 G..YYG.\n1-4+7=4 G..YYG.\n1+1*6=7 GG.G.GG\n1+2*3=7 GGGGGGG"
TURNS = "RRR 2\nRRR 2\nRRG 1"


def review(game, board, *options):
    return json.loads(run(game, "review", "--json", *options, stdin=board).stdout)


def total_guesses(game, solver, history, guess, secrets):
    """Play each secret out in the spec's own loop: this guess first, and then the solver's."""

    def strategy(more):
        return solver((*history, *more)) if more else guess

    return sum(len(game.play(strategy, secret)) for secret in secrets)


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
        is_exact = len(before) <= 2000
        if is_exact:
            play_out = partial(total_guesses, game, solver, history[:number], secrets=before)
            cost = (play_out(guess) - play_out(ours)) / len(before)
        yield {
            "cost": pytest.approx(cost) if is_exact else ANY,
            "cost_is_exact": is_exact or ANY,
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
    if options:  # The second turn cannot win.
        turns[1] |= {"cost": None, "cost_is_exact": False}
    assert review("focdle", BOARD, *options) == {"won": True, "turns": turns}


def test_masterminds_figures_are_the_specs_as_far_as_the_board_goes():
    solver, secrets = partial(mastermind.best_guess, length=3), mastermind.generate_lists(3)
    turns = by_the_spec(
        mastermind, secrets, read_mastermind(TURNS), solver, lambda c: "".join(x.value for x in c)
    )
    assert review("mastermind", TURNS) == {"won": False, "turns": list(turns)}


@pytest.mark.parametrize(
    ("options", "chooser", "solvers_mean", "guess"),
    [([], off_book, 2.9024, guess) for guess in ("1-4+7=4", "=======")]
    + [(["--hard"], choose_candidate, 3.3185, guess) for guess in ("1-4+7=4", "1*1*1=1")],
)
def test_a_large_positions_cost_is_within_the_stated_error(options, chooser, solvers_mean, guess):
    (turn,) = review("focdle", spec.show(spec.colour_guess("1+2*3=7", guess)), *options)["turns"]
    mean = sum(games_after(guess, 0, all_secrets(7), chooser).elements()) / 4518
    error = 0.0001 if turn["cost_is_exact"] else 0.05
    assert turn["cost"] == pytest.approx(mean - solvers_mean, abs=error)


@pytest.mark.parametrize(
    ("board", "costs", "verdict"),
    [
        ("R 0\nG 0\nG 0", [0, 0, 1], "most, 1.00 guesses. The solver would have guessed B."),
        ("RR 1\nRG 0\nGG 0", [0, 0, 0.5], "The turns cost 0.50 guesses in all."),
        ("GGGB 1\nRGRR 3\nRGRG 4", [0, ANY, 0], "Turn 2 cost most"),
        ("RRRR 2\nRRRR 2", [0, ANY], "Turn 2 could tell nothing: every secret would give the same"),
        ("RRRRRRRRR 3\nRRRRRRRRG 3", [0, None], "No other turn lost to the solver."),
    ],
)
def test_the_verdict_comes_from_the_costs(board, costs, verdict):
    assert [turn["cost"] for turn in review("mastermind", board)["turns"]] == costs
    assert verdict in run("mastermind", "review", stdin=board).stdout


@pytest.mark.parametrize(
    ("cost", "is_exact", "shown", "is_lost"),
    [
        (0.004, True, "0.00", False),
        (0.006, True, "0.01", True),
        (-0.001, True, "0.00", False),
        (-0.2, True, "-0.20", False),
        (0.05, False, "~0.05", False),
        (0.06, False, "~0.06", True),
    ],
)
def test_a_cost_too_small_to_show_or_to_be_sure_of_is_no_loss(cost, is_exact, shown, is_lost):
    turn = Reviewed("1" * 15, 4_536_641, 2.0, 4_536_641, "2" * 15, 1.0, cost, is_exact)
    lines = list(review_lines([turn], [False], ""))
    assert (lines[2].split()[-1], "No turn lost" not in lines[-1]) == (shown, is_lost)
    assert max(map(len, lines)) <= 80


def test_a_review_that_version_1_3_printed_is_still_read():
    printed = """Secrets left by each guess:
turn  guess  before  expected  after  solver's guess  expected
1       RRR      27       8.3      6             RRR       8.3
No turn lost to the solver.
Expected is the average over the secrets before. After depends on luck too.
The solver aims at a short game, so on one turn you may beat it."""
    assert review("mastermind", f"RRR 2\n{printed}") == review("mastermind", "RRR 2")


@pytest.mark.parametrize("game", ["focdle", "mastermind"])
def test_the_solvers_own_game_loses_nothing_and_a_review_can_be_read_again(game):
    reviewed = run(game, "review", stdin=run(game, "solve", "--seed", 1).stdout).stdout
    assert "No turn lost to the solver" in reviewed
    assert "could tell nothing" not in reviewed
    assert run(game, "review", stdin=reviewed).stdout == reviewed
    poor = run(game, "review", stdin=BOARD if game == "focdle" else TURNS).stdout
    assert ("Turn 2 cost most" in poor, run(game, "review", stdin=poor).stdout) == (True, poor)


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


def test_hard_mode_names_the_turns_that_it_forbids_and_gives_them_no_cost():
    board = "\n".join(spec.show(spec.colour_guess("1+2*3=7", g)) for g in ["5-2+674", "1+2*3=7"])
    shown = run("focdle", "review", "--hard", stdin=board).stdout
    assert "Turn 1 cannot be played in hard mode" in shown
    assert review("focdle", shown, "--hard")["turns"][0]["cost"] is None


def test_the_opening_is_played_out_with_the_solvers_own_second_guesses(monkeypatch):
    monkeypatch.setattr(advice, "_PINS", 4518)  # So that it plays every secret.
    (turn,) = review("focdle", "1-4+7=4 G..YYG.")["turns"]
    total = sum(games_after("1-4+7=4", 0, all_secrets(7), off_book).elements())
    assert turn["cost"] * 4518 == pytest.approx(total - 13_113)


def test_a_position_that_comes_again_is_costed_once(monkeypatch):
    monkeypatch.setattr(advice, "cost", cost := Mock(wraps=advice.cost))
    turns = review("focdle", "1-4+7=4 G..YYG.\n" * 100)["turns"]
    assert (cost.call_count, turns[2:]) == (3, [turns[1]] * 98)


LOSERS = """import random
def stuck(rows, n): return "1" * n
def crashes(rows, n): return "2" * n if len(rows) < 2 else 1 / 0
def short(rows, n): return "3" * (n - len(rows))
def unlucky(rows, n):
    import focdle
    return focdle.create_better_guess(rows, n) * (not rows or random.random() > 0.1)
"""


@pytest.mark.parametrize(("name", "rows"), [("stuck", 100), ("crashes", 2), ("short", 1)])
def test_a_lost_game_shows_its_rows_ready_for_review(tmp_path, name, rows):
    write_files(tmp_path, {"a.py": LOSERS})
    done = run("focdle", "solve", "1+2*3=7", f"--strategy=a.py:{name}", cwd=tmp_path)
    assert (done.returncode, done.stderr.startswith(f"a.py:{name} lost on 1+2*3=7")) == (1, True)
    assert read_focdle(done.stdout + done.stderr) == read_focdle(done.stdout)
    answer = review("focdle", done.stdout)
    assert (answer["won"], len(answer["turns"])) == (False, rows)


def test_bench_gives_the_command_that_shows_a_first_loss_even_one_by_bad_luck(tmp_path):
    write_files(tmp_path, {"my file.py": LOSERS})
    options = ["--difficulty=7", "--games=30", "--strategy=lecture"]
    shown = run("focdle", "bench", *options, "--strategy=my file.py:unlucky", cwd=tmp_path).stdout
    command = shlex.split(shown.partition("To see its first loss: ")[2])
    assert shown.partition("  lost ")[2].startswith(command[2])
    assert run(*command, cwd=tmp_path).returncode == 1
    assert "Only lecture has retries" in shown
    assert "retries" not in run("focdle", "bench", *options[:1], "--games=1").stdout

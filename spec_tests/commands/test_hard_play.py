"""`focdle play --hard`, and hints that can be used."""

import json
import re
from functools import partial
from random import Random

import pytest

from focdle import candidates, create_secret, spec
from focdle.cli.display.reasons import why_not_hard
from focdle.solver.player import best_guess, hard_guess
from spec_tests.helpers import converse, read_focdle, run

SECRET = create_secret(7, rng=Random(1))  # 9-1%5=8
play = partial(run, "focdle", "play", "--difficulty", 7, "--seed", 1)


@pytest.mark.parametrize(
    ("rows", "guess", "why"),
    [
        ([], "2*3+9=7", "the left side is 15 (the result must equal the left side)"),
        ([], "1+2-3=0", "the result is 0 (the result must be positive)"),
        (["1+2*3=7 G....G."], "4+1+1=6", "row 1 showed that there is no +"),
        (["1+2*3=7 G....G."], "9-4-1=4", "row 1 showed that position 1 is 1"),
        (["1+2*3=7 Y....G."], "1%4%5=1", "row 1 showed that position 1 is not 1"),
        (["1+2*3=7 Y....G."], "9-4%5=5", "row 1 showed that there is at least one 1"),
        (["1+1+2=4 Y....G."], "9-1-1=7", "row 1 showed that position 3 is not 1"),
        (["1+1+2=4 Y....G."], "7-5-1=1", "row 1 showed that there is exactly one 1"),
        (["1+1+2=4 Y.Y..G."], "9-5-1=3", "row 1 showed that there are at least 2 copies of 1"),
        (["0000000 .......", "5555555 ......."], "9-1%5=8", "row 2 showed that there is no 5"),
    ],
)
def test_a_refusal_names_the_rule_or_the_row(rows, guess, why):
    assert why_not_hard(tuple(spec.parse_row(row).unwrap() for row in rows), guess) == why


def test_hard_mode_takes_just_the_secrets_that_are_left():
    history = tuple(spec.colour_guess(SECRET, guess) for guess in ("1+1+2=4", "7-3-1=3"))
    taken = [guess for guess in spec.all_secrets(7) if not why_not_hard(history, guess)]
    assert sorted(taken) == sorted(candidates(history, 7))
    assert SECRET in taken


def test_a_refusal_costs_no_turn_and_the_ending_is_hard_modes():
    done = play("--hard", stdin=f"1111111\n1+2*3=7\n1+2*3=7\nhelp\n{SECRET}\n")
    assert done.stderr.count("Not in hard mode: ") == done.stderr.count("No turn was used.") == 2
    assert ("need not be" in done.stdout, done.stdout.count("must be a true equation")) == (
        False,
        2,
    )
    assert "You won in 2 guesses." in done.stdout
    assert "give this output to the review --hard command" in done.stderr


def test_the_closing_comparison_is_with_the_solver_of_that_mode():
    def guesses(solver, secret):
        return len(spec.play(partial(solver, 7), secret))

    secrets = ((seed, create_secret(7, rng=Random(seed))) for seed in range(99))
    seed, secret = next(
        s for s in secrets if guesses(hard_guess, s[1]) != guesses(best_guess, s[1])
    )
    easy, hard = (play("--seed", seed, *flag, stdin=secret).stdout for flag in ([], ["--hard"]))
    assert f"The solver takes {guesses(best_guess, secret)}." in easy
    assert f"The solver takes {guesses(hard_guess, secret)} in hard mode." in hard


@pytest.mark.parametrize("columns", ["30", "40", "80"])
def test_its_review_is_hard_modes_and_a_copy_of_the_game_is_read_back(columns):
    typed = ["hint", "2*3+9=7", "1+2*3=7", "4+1+1=6", "9-4%5=5", SECRET, "review"]
    arguments = ["play", "--hard", "--difficulty", "7", "--seed", "1"]
    _, screens = converse("focdle", arguments, typed, COLUMNS=columns)
    assert hard_guess(7, ()) in screens[-1]
    assert best_guess(7, ()) not in "".join(screens)
    turns = json.loads(run("focdle", "review", "--json", stdin="".join(screens)).stdout)["turns"]
    assert [turn["guess"] for turn in turns] == ["1+2*3=7", SECRET]


@pytest.mark.parametrize("guesses", [[], ["0000000"], ["1+2*3=7"], ["5-2+674"], ["9-1%6=8"]])
@pytest.mark.parametrize("flag", [[], ["--hard"]])
def test_the_last_guess_in_a_hint_can_be_the_secret(guesses, flag):
    done = play(*flag, stdin="\n".join([*guesses, "hint"]))
    left = candidates(tuple(read_focdle(done.stdout)), 7)
    hints = re.findall(r"(?m)^(?:Try|This one can:) (\S+)", done.stdout)
    *probes, winner = hints
    assert (winner in left, any(probe in left for probe in probes)) == (True, False)
    assert len(probes) <= (0 if flag else 1)

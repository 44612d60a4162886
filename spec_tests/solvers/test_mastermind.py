import json

import pytest

from docs.scripts.mastermind_strategies import find_branch
from mastermind import (
    Colour,
    SizeMismatch,
    Turn,
    best_guess,
    generate_lists,
    partition,
    valid_lists,
)
from mastermind.solver.book import BOOK, stored_guess
from mastermind.solver.choice import remaining
from mastermind.solver.packed import feedbacks, pack
from mastermind.solver.tree import CHOOSERS, game_lengths
from spec_tests.helpers import refuses

R, G, B = Colour

# Total guesses and longest game over all secrets, from length 1 up.
FIGURES = {
    "best": [(6, 3), (25, 4), (95, 5), (331, 5), (1128, 6)],
    "entropy": [(6, 3), (25, 4), (95, 5), (336, 6), (1146, 6), (3791, 7), (12377, 7), (39944, 8)],
    "minimax": [(6, 3), (25, 4), (99, 5), (357, 6), (1171, 6), (3921, 7), (12798, 7), (41684, 8)],
    "first": [(6, 3), (25, 4), (97, 5), (362, 9), (1250, 9), (4137, 9), (13636, 10), (44456, 12)],
}


@pytest.mark.parametrize("name", FIGURES)
def test_each_strategy_meets_its_known_figures(name):
    games = [list(game_lengths(CHOOSERS[name], n + 1)) for n in range(len(FIGURES[name]))]
    assert [(sum(counts), max(counts)) for counts in games] == FIGURES[name]


def replay(history, secrets):
    """Follow `best_guess` on every secret, with the spec's own feedback."""
    guess = best_guess(history, len(secrets[0]))
    for x, part in partition(guess, secrets).items():
        yield from (
            [len(history) + 1] if x == len(guess) else replay([*history, Turn(guess, x)], part)
        )


@pytest.mark.parametrize(
    ("n", "figures"),
    [
        (4, (331, 5)),
        (5, (1128, 6)),
        (6, (3736, 6)),
        (7, (12168, 7)),
        pytest.param(8, (39399, 7), marks=pytest.mark.exhaustive),
    ],
)
def test_best_guess_is_optimal(n, figures):
    counts = list(replay([], generate_lists(n)))
    assert (sum(counts), max(counts)) == figures


def test_length_7_is_optimal_after_any_first_guess():
    opening = (B, R, G, G, B, R, G)
    secrets = valid_lists(opening, 3)
    assert sum(replay([Turn(opening, 3)], secrets)) == len(secrets) + 2610


def test_length_8_takes_the_proved_least_total_and_at_most_7():
    counts = list(game_lengths(CHOOSERS["best"], 8))
    assert (len(counts), sum(counts), max(counts)) == (3**8, 39_399, 7)


@pytest.mark.parametrize(("n", "x"), [(6, 3), (7, 4), (9, 7), (10, 8)])
def test_the_stored_strategies_are_what_their_script_finds(n, x):
    stored = json.loads((BOOK / f"{n}.json").read_text())
    assert find_branch((n, x)) == {path: stored[path] for path in stored if path[0] == str(x)} != {}


def test_a_guess_that_leaves_the_stored_line_is_not_taken_for_it():
    opening = Turn([R] * 8, 3)
    lists = remaining([opening], 8)
    stored, other = pack(best_guess([opening], 8)), pack([G] * 8)
    for guess in (stored, other):
        part = lists[feedbacks(guess, lists) == 3]
        assert (stored_guess((pack(opening.guess), guess), part, 8) is None) == (guess == other)


@pytest.mark.parametrize(
    "turns", [[Turn([R] * 3, 2), Turn([G] * 3, 2)], [Turn([R] * 3, 999)], [Turn([R] * 3, -1)]]
)
def test_turns_that_no_list_fits_are_refused(turns):
    with refuses(ValueError, "no list fits these turns"):
        best_guess(turns, 3)


def test_ten_matches_are_not_taken_for_one_and_then_none():
    assert best_guess([Turn([G] * 10, 10)], 10) == (G,) * 10


def test_a_turn_of_another_length_is_refused():
    with refuses(SizeMismatch, "a guess has length 2 in a game of length 3"):
        best_guess([Turn([R, R], 1)], 3)

import pytest
from toolz import groupby

from mastermind import Colour, SizeMismatch, Turn, best_guess, feedback, generate_lists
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
    for x, part in groupby(lambda secret: feedback(secret, guess), secrets).items():
        yield from (
            [len(history) + 1] if x == len(guess) else replay([*history, Turn(guess, x)], part)
        )


@pytest.mark.parametrize(("n", "figures"), [(4, (331, 5)), (5, (1128, 6)), (6, (3736, 6))])
def test_best_guess_is_optimal(n, figures):
    counts = list(replay([], generate_lists(n)))
    assert (sum(counts), max(counts)) == figures


@pytest.mark.parametrize(("n", "entropy"), [(7, 12377), (8, 39944)])
def test_best_guess_beats_entropy_on_longer_lists(n, entropy):
    assert sum(replay([], generate_lists(n))) < entropy


@pytest.mark.parametrize(
    "turns", [[Turn([R] * 3, 2), Turn([G] * 3, 2)], [Turn([R] * 3, 999)], [Turn([R] * 3, -1)]]
)
def test_turns_that_no_list_fits_are_refused(turns):
    with refuses(ValueError, "no list fits these turns"):
        best_guess(turns, 3)


def test_a_turn_of_another_length_is_refused():
    with refuses(SizeMismatch, "a guess has length 2 in a game of length 3"):
        best_guess([Turn([R, R], 1)], 3)

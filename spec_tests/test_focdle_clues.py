"""Tasks 2, 3 and 4."""

import json
import random
from functools import partial
from itertools import product

import numpy as np
import pytest

from focdle import (
    all_green,
    candidates,
    create_better_guess,
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
    solve_focdle,
)
from focdle.spec import (
    Clue,
    Colour,
    Rule,
    colour_guess,
    complies,
    draw_guess,
    draw_secret,
    random_strategy,
)
from focdle.spec.clues import guess_of, late_yellows
from focdle.spec.failures import NoSecretFits, NoSuchDifficulty
from spec_tests.helpers import info, refuses

SHORT_ROWS = [[(0, "3", "green"), (1, "+", "grey")]]


def test_task_2_on_the_lectures_example():
    assert set_colors("1+2*3=7", "1-4+7=4") == [
        (0, "1", "green"),
        (1, "-", "grey"),
        (2, "4", "grey"),
        (3, "+", "yellow"),
        (4, "7", "yellow"),
        (5, "=", "green"),
        (6, "4", "grey"),
    ]


@pytest.mark.parametrize(
    ("secret", "row"),
    [
        ("1+2*3=7", "1-4+7=4 G..YYG."),
        ("1+2*3=7", "3+3+3=9 .G..GG."),
        ("1+2*3=7", "2*2+2=6 .YGY.G."),
        ("1+2*3=7", "3+1+1=5 YGY..G."),
        ("1+2*3=7", "1+3*2=7 GGYGYGG"),
        ("1*71%13=6", "1*71%34=3 GGGGGY.G."),
        ("2+1+1=4", "1+3*1=4 YG..GGG"),
        ("5*3%6=3", "6*2-6=6 .G..GG."),
        ("1+3%2=2", "4-1%4=3 ..YG.GY"),
        ("25+4*12=73", "13+12-8=17 YYG.Y..G.Y"),
        ("25+4*12=73", "72+31%6=73 .YG.Y..GGG"),
        ("25+4*12=73", "21+20*4=55 GYGY.YYGY."),
        ("abbey", "bobby Y.G.G"),
    ],
)
def test_known_rows_are_coloured_so_and_their_secret_passes(secret, row):
    assert set_colors(secret, row.split()[0]) == info(row)
    assert passes_restrictions(secret, [info(row)]) is True
    assert all_green(info(row)) is False


@pytest.mark.parametrize(
    ("row", "guess", "passes"),
    [
        ("3+1+1=5 YGY..G.", "2+3-1=4", False),
        ("4-1%4=3 ..YG.GY", "6*7%8=2", False),
        ("3+3+3=9 .G..GG.", "1+2*3=3", False),
        ("1-4+7=4 G..YYG.", "1+7+2=7", False),
        ("1-4+7=4 G..YYG.", "1++==77", False),
        ("1-4+7=4 G..YYG.", "1++===7", True),
    ],
)
def test_task_3_checks_positions_and_counts_but_not_arithmetic(row, guess, passes):
    assert passes_restrictions(guess, [info(row)]) is passes


def test_a_short_row_applies_the_same_rules_to_the_cells_that_it_has():
    assert passes_restrictions("35*2-1=69", SHORT_ROWS)
    assert not passes_restrictions("35+=14%%3=", SHORT_ROWS)
    assert passes_restrictions("anything", [[]])


def test_task_4_can_give_the_lectures_examples_although_one_reuses_a_grey():
    class Spelling:
        def __init__(self, text):
            self.symbols = iter(text)

        def choice(self, options):
            return options[options.index(next(self.symbols))]

    assert create_guess([], 10, rng=Spelling("143%+2227-")) == "143%+2227-"
    assert create_guess(SHORT_ROWS, 10, rng=Spelling("35+=14%%3=")) == "35+=14%%3="


def test_random_seed_reproduces_a_guess_of_difficulty_10():
    random.seed(5)
    assert create_guess([]) == create_guess([], 10, rng=random.Random(5))


def test_the_better_guess_is_for_difficulty_10_too():
    assert len(create_better_guess([])) == len(candidates([])[0]) == 10


def test_a_row_holds_its_guess():
    assert guess_of(colour_guess("1+2*3=7", "1-4+7=4")) == "1-4+7=4"


def test_only_a_row_of_greens_wins():
    assert all_green(info("1+2*3=7 GGGGGGG")) is True
    assert all_green([]) is False


def test_all_info_may_come_from_json_with_colours_as_people_write_them():
    row = [(0, "1", "green "), (np.int64(1), "-", "GRAY"), [2, "4", " Yellow"]]
    for all_info in ([row], json.loads(json.dumps([row], default=int)), (tuple(row),)):
        assert passes_restrictions("14+", all_info)
        assert not passes_restrictions("14-", all_info)


@pytest.mark.parametrize("name", ["green", " GREEN ", Colour.GREEN])
def test_a_clue_takes_a_colour_by_its_name(name):
    assert Clue(0, "1", name) == Clue(0, "1", Colour.GREEN)
    assert complies(((Clue(0, "1", name),),), "12")


def test_a_clue_holds_a_plain_int():
    assert type(Clue(np.int64(1), "1", Colour.GREY).position) is int


@pytest.mark.parametrize("rng", [0, 5, "seed", False, random.Random])
@pytest.mark.parametrize(
    "call",
    [
        lambda rng: create_secret(16, rng=rng),
        lambda rng: create_guess([], rng=rng),
        lambda rng: draw_secret(rng, 7),
        lambda rng: draw_guess(rng, 7, ()),
        lambda rng: random_strategy(rng, 7),
    ],
)
def test_a_seed_is_not_taken_for_a_generator(call, rng):
    with refuses(TypeError, f"rng must be a random.Random, such as Random(5), not {rng!r}"):
        call(rng)


def test_a_row_can_occur_exactly_when_it_has_no_late_yellow():
    occurring = {colour_guess("".join(s), "11211333")[:5] for s in product("123", repeat=8)}
    for colours in product(Colour, repeat=5):
        row = tuple(map(Clue, range(5), "11211", colours))
        if [clue.colour for clue in row].count(Colour.YELLOW) <= 3:  # The secret has room for 3.
            assert (row in occurring) == (not late_yellows(row)) == (not late_yellows(row[::-1]))


def test_long_strings_are_coloured_and_checked_whole():
    secret, guess = "12" * 5_000, "21" * 5_000
    row = set_colors(secret, guess)
    assert [colour for _, _, colour in row] == ["yellow"] * 10_000
    assert passes_restrictions(secret, [row])


def test_unequal_lengths_are_refused():
    with refuses(ValueError, "the guess has length 6, the secret 7"):
        set_colors("1+2*3=7", "1+2*3=")


@pytest.mark.parametrize(
    "task",
    [
        partial(passes_restrictions, "1+2*3=7"),
        *(partial(f, difficulty=7) for f in (create_guess, create_better_guess, candidates)),
    ],
)
@pytest.mark.parametrize(
    ("row", "error", "message"),
    [
        ([(7, "1", "grey")], ValueError, "row 2: position 7 is outside a guess of length 7"),
        ([(-1, "1", "grey")], ValueError, "row 2: position -1 is outside a guess of length 7"),
        ([(0, "1", "grey"), (0, "2", "grey")], ValueError, "row 2: position 0 is given twice"),
        ([(0, "1", "blue")], ValueError, "unknown colour 'blue': expected green, yellow or grey"),
        ([(0, "12", "grey")], ValueError, "a symbol is one character, not '12'"),
        ([(0, "1")], ValueError, "a cell is (position, symbol, colour), not (0, '1')"),
        ([("0", "1", "grey")], TypeError, "a position must be an int, not '0'"),
        ([(True, "1", "grey")], TypeError, "a position must be an int, not True"),
        ([(0, 1, "grey")], TypeError, "a symbol must be a str, not 1"),
        ([(0, "1", None)], TypeError, "a colour must be a str, not None"),
        ((0, "1", "grey"), TypeError, "a cell of a row must be a list or a tuple, not 0"),
        ("G..", TypeError, "a row must be a list or a tuple, not 'G..'"),
    ],
)
def test_a_bad_row_is_named_even_after_a_row_that_already_fails(task, row, error, message):
    with refuses(error, message):
        task([[(0, "9", "green")], row])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(create_secret, "10"), "difficulty must be an int, not '10'"),
        (partial(create_guess, [], 7.0), "difficulty must be an int, not 7.0"),
        (partial(create_better_guess, [], None), "difficulty must be an int, not None"),
        (partial(create_guess, None), "all_info must be a list or a tuple, not None"),
        (partial(set_colors, 1, "1"), "secret must be a str, not 1"),
        (partial(set_colors, "1", ["1"]), "guess must be a str, not ['1']"),
        (partial(passes_restrictions, None, []), "guess must be a str, not None"),
        (partial(solve_focdle, 7), "secret must be a str, not 7"),
        (partial(solve_focdle, "1+2*3=7", gcount_max="1"), "gcount_max must be an int, not '1'"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with refuses(TypeError, message):
        call()


@pytest.mark.parametrize("task", [create_guess, create_better_guess, candidates])
@pytest.mark.parametrize("difficulty", [-1, 0, 6, 16, 10**12])
def test_there_is_no_guess_for_a_difficulty_that_does_not_exist(task, difficulty):
    message = f"no FoCdle has length {difficulty} (a difficulty is from 7 to 15)"
    with refuses(NoSuchDifficulty, message):
        task([], difficulty)


@pytest.mark.parametrize(
    "all_info",
    [
        [[(2, "1", "green")], [(2, "2", "green")]],
        [[(2, "1", "green")], [(2, "1", "yellow")]],
        [[(2, symbol, "grey")] for symbol in "0123456789+-*%="],
        [[(2, "x", "green")]],
    ],
)
def test_a_position_with_no_symbol_left_is_named(all_info):
    message = "no symbol is left for position 2 (the clues must leave every position a symbol)"
    with refuses(NoSecretFits, message):
        create_guess(all_info, 7)


def test_in_the_spec_no_symbol_left_is_a_value():
    history = ((Clue(0, "1", Colour.GREEN),), (Clue(0, "1", Colour.GREY),))
    assert draw_guess(random.Random(0), 7, history).failure().rule is Rule.SOME_SYMBOL_FITS

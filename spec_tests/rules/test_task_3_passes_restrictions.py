"""Task 3: whether a guess complies."""

import json

import numpy as np
import pytest

from focdle import (
    passes_restrictions,
    spec,
    to_history,
)
from focdle.spec import (
    Clue,
    Colour,
    complies,
)
from spec_tests.helpers import info, refuses

SHORT_ROWS = [[(0, "3", "green"), (1, "+", "grey")]]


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


def test_unmet_names_each_kind_of_restriction_and_checks_its_arguments():
    history = (spec.colour_guess("1+2*3=7", "3+1+1=5"),)
    assert spec.unmet(history, "2*1-1=7") == (
        spec.At("+", 1),
        spec.NotAt("1", 2),
        spec.NotAt("1", 4),
        spec.AtLeast("3", 1),
        spec.Exactly("+", 1),
        spec.Exactly("1", 1),
    )
    with pytest.raises(spec.InvalidClue):
        spec.unmet(history, "1")


def test_rows_prove_their_positions_and_then_their_counts_each_once():
    assert spec.restrictions_of(to_history([info("121 G.Y"), info("13 G.")])) == (
        spec.At("1", 0),
        spec.NotAt("2", 1),
        spec.NotAt("1", 2),
        spec.NotAt("3", 1),
        spec.AtLeast("1", 2),
        spec.Exactly("2", 0),
        spec.AtLeast("1", 1),
        spec.Exactly("3", 0),
    )
    assert spec.restrictions_of(()) == spec.restrictions_of(((),)) == ()


@pytest.mark.parametrize(
    ("position", "fault"), [(-1, "is outside a guess of length 3"), (2, "is given twice")]
)
def test_an_impossible_row_proves_nothing_and_is_named(position, fault):
    with refuses(spec.InvalidClue, f"row 1: position {position} {fault}"):
        spec.restrictions_of(to_history([[(2, "1", "grey"), (position, "2", "grey")]]))


def test_a_guess_meets_each_kind_of_restriction_or_does_not():
    met = [spec.At("1", 0), spec.NotAt("2", 2), spec.AtLeast("1", 1), spec.Exactly("1", 2)]
    not_met = [spec.At("2", 2), spec.NotAt("1", 0), spec.AtLeast("1", 9), spec.Exactly("1", 1)]
    assert [spec.meets("121", each) for each in met + not_met] == [True] * 4 + [False] * 4


@pytest.mark.parametrize("kind", [spec.At, spec.NotAt])
@pytest.mark.parametrize("position", [-1, 7, 99])
def test_a_position_outside_the_guess_is_neither_met_nor_broken(kind, position):
    with refuses(spec.InvalidClue, f"position {position} is outside a guess of length 7"):
        spec.meets("1+2*3=7", kind("7", position))


def test_meets_takes_the_guess_first():
    with refuses(TypeError, "'1+2*3=7' is no At, NotAt, AtLeast or Exactly"):
        spec.meets(spec.At("1", 0), "1+2*3=7")


@pytest.mark.parametrize("kind", [spec.At, spec.NotAt, spec.AtLeast, spec.Exactly])
@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ((1, 0), TypeError, "a symbol must be a str, not 1"),
        ((0, "1"), TypeError, "a symbol must be a str, not 0"),
        (("1", "1"), TypeError, "a {} must be an int, not '1'"),
        (("1", True), TypeError, "a {} must be an int, not True"),
        (("12", 1), spec.InvalidClue, "a symbol is one character, not '12'"),
        (("", 1), spec.InvalidClue, "a symbol is one character, not ''"),
    ],
)
def test_a_malformed_restriction_is_neither_met_nor_broken(kind, fields, error, message):
    with refuses(error, message.format(kind.__match_args__[1])):
        spec.meets("1+2*3=7", kind(*fields))

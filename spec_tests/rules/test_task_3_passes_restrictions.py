"""Task 3: whether a guess complies."""

import json

import numpy as np
import pytest

from focdle import (
    passes_restrictions,
    spec,
)
from focdle.spec import (
    Clue,
    Colour,
    complies,
)
from spec_tests.helpers import info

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

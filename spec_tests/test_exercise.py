"""The Mastermind exercise's own examples, in its order. Lay this beside the paper."""

from collections.abc import Callable, Sequence
from typing import get_type_hints

import pytest

from mastermind import Colour, SizeMismatch, feedback, generate_lists, spec, test, valid_lists

R, G, B = Colour


def test_introduction():
    assert [colour.name for colour in Colour] == ["RED", "GREEN", "BLUE"]
    assert feedback([R, R, G, B], [R, G, G, R]) == 2


@pytest.mark.parametrize(
    ("a", "b", "x"),
    [
        ([R, R, G, B], [R, G, G, R], 2),
        ([R, G, B], [R, G, B], 3),
        ([R, R, R], [B, B, B], 0),
        ([R, G, B], [B, R, G], 0),
    ],
)
def test_part_a_feedback(a, b, x):
    assert feedback(a, b) == x


def test_part_a_size_mismatch():
    with pytest.raises(SizeMismatch):
        feedback([R, G], [R])


@pytest.mark.parametrize(("guess", "x"), [([B, G, R], 3), ([R, G, B], 1), ([B, B, B], 1)])
def test_part_b_currying(guess, x):
    assert test(guess) == x


def test_part_c_the_type_of_test():
    assert get_type_hints(spec)["test"] == Callable[[Sequence[Colour]], int]


@pytest.mark.parametrize(("n", "count"), [(1, 3), (2, 9), (3, 27)])
def test_part_d_generate_lists(n, count):
    assert len(generate_lists(n)) == count


def test_part_e_valid_lists():
    assert valid_lists([R, G, B], 3) == ((R, G, B),)
    assert len(valid_lists([R, R, R], 0)) == 8

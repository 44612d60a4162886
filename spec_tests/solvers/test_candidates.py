"""`candidates` as a sequence, and `partition` as a mapping. What they hold is tested as a law."""

from collections.abc import MutableSequence, Sequence

import numpy as np
import pytest

from focdle import candidates, partition, spec, to_history
from focdle.solver import candidates as module
from focdle.solver import groups
from spec_tests.helpers import info, refuses

FOURTEEN = candidates([info("1-4+7=4 G..YYG.")], 7)


def test_counting_and_slicing_build_no_strings(monkeypatch):
    monkeypatch.delattr(module, "unpack")
    everything = candidates([], 11)
    assert (len(everything), len(everything[::2])) == (4_536_641, 2_268_321)
    assert "98%61%27=10" in everything


@pytest.mark.parametrize("rows", [["3+1+1=5 YG..YG."], ["1-4+7=4 G..YYG.", "4+1+1=6 GGY..G."]])
def test_it_is_empty_when_no_secret_fits(rows):
    assert list(candidates(list(map(info, rows)), 7)) == []


@pytest.mark.parametrize("part", [slice(None), slice(3, 9), slice(None, None, -3), slice(20, 30)])
def test_it_reads_as_a_list_of_the_same_strings_would(part):
    lazy, plain = FOURTEEN[part], list(FOURTEEN)[part]
    assert [lazy[i] for i in np.arange(-len(lazy), len(lazy))] == plain + plain
    assert list(reversed(lazy)) == plain[::-1]
    assert [lazy.index(secret) for secret in plain] == list(range(len(plain)))
    for value in [*FOURTEEN, "1+1+1=3", "01+2*3=7", "1a2c3e7", "", 7, None]:
        assert (value in lazy, lazy.count(value)) == (value in plain, plain.count(value))


def test_it_is_read_only_and_refuses_what_a_tuple_would():
    assert isinstance(FOURTEEN, Sequence)
    assert not isinstance(FOURTEEN, MutableSequence)
    with pytest.raises(IndexError, match="no candidate 14 among 14"):
        FOURTEEN[14]
    with pytest.raises(TypeError, match="an int or a slice"):
        FOURTEEN[1.0]
    with pytest.raises(ValueError, match="not among"):
        FOURTEEN.index(FOURTEEN[0], 1)


def test_equal_candidates_are_equal_and_print_briefly():
    assert {FOURTEEN, FOURTEEN[:], FOURTEEN[1:]} == {FOURTEEN, FOURTEEN[1:]} != {FOURTEEN}
    assert repr(FOURTEEN[:1]) == "<candidates, 1 in all: ['1+1*6=7']>"
    assert repr(FOURTEEN).endswith("', ...]>")


def test_counting_a_partition_and_splitting_it_again_build_no_string_and_no_row(monkeypatch):
    monkeypatch.delattr(module, "unpack")
    monkeypatch.delattr(groups, "colour_guess")
    parts = partition("1+2*3=70", candidates([], 8)).values()
    again = partition("45-6%8=9", max(parts, key=len)).values()
    assert sum(map(len, parts)) == 66_744
    assert 1 < len(again) < sum(map(len, again)) == max(map(len, parts))


def test_a_partition_has_only_the_rows_that_its_secrets_give():
    parts = partition("3+1+1=5", candidates([], 7))
    (row, late) = to_history([info("3+1+1=5 YGY..G."), info("3+1+1=5 YG..YG.")])
    assert len(parts[row]) == 34
    others = [late, row[::-1], row[1:], row + row, (), *to_history([info("1111111 .......")])]
    assert [key for key in [*others, list(row), "3+1+1=5", 5, (5,)] if key in parts] == []


@pytest.mark.parametrize(
    ("guess", "secrets"),
    [
        ("1+2*3=77", FOURTEEN),
        (7, FOURTEEN),
        ("1+2*3=7", ["1+2*3=7", "1+2*3=77"]),
        ("1+2*3=7", ["1+2*3=7", None]),
        ("1+2*3=7", "1+2*3=7"),
        ("1+2*3=7", 7),
    ],
)
def test_a_partition_refuses_what_the_specs_does(guess, secrets):
    with pytest.raises((TypeError, ValueError)) as caught:
        spec.partition(guess, secrets)
    with refuses(caught.type, str(caught.value)):
        partition(guess, secrets)


def test_a_small_group_or_slice_keeps_no_other_secrets_in_memory():
    left = candidates([], 7)
    parts = partition("3+1+1=5", left)
    kept = [min(parts.values(), key=len), parts[next(iter(parts))], left[:2]]
    assert [group.secrets.base for group in kept] == [None] * 3

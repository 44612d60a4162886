"""Feedback on whole arrays of lists.

A list is packed into one integer, three bits a position with one bit set for its colour. The
feedback on two lists is then the number of bits that they share.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from mastermind.guards import MAX_SOLVED_LENGTH
from mastermind.spec import Code, Colour

Lists = NDArray[np.uint32]  # (list,) packed lists of one length
Sizes = NDArray[np.intp]  # (guess, feedback) how many candidates give each guess each feedback

_COLOURS: Final = tuple(Colour)
_CHUNK: Final = 1 << 18  # Pairs of lists compared at a time, to keep memory small.


def pack(code: Code) -> int:
    """Turn a list into its number.

    >>> bin(pack((Colour.BLUE, Colour.RED)))
    '0b100001'
    """
    return sum(1 << 3 * place + _COLOURS.index(colour) for place, colour in enumerate(code[::-1]))


def unpack(number: int, length: int) -> Code:
    """Turn a number back into its list."""
    return tuple(_COLOURS[(number >> 3 * place & 7) // 2] for place in reversed(range(length)))


@lru_cache(maxsize=MAX_SOLVED_LENGTH + 1)
def all_lists(length: int) -> Lists:
    """Pack `generate_lists(length)`, in its order, as a read-only array."""
    lists = np.zeros(1, dtype=np.uint32)
    for _ in range(length):
        lists = np.add.outer(lists * 8, np.array([1, 2, 4], dtype=np.uint32)).ravel()
    lists.flags.writeable = False
    return lists


def feedbacks(guess: int, candidates: Lists) -> NDArray[np.uint8]:
    """Give the feedback on one guess from every candidate."""
    matches: NDArray[np.uint8] = np.bitwise_count(candidates & guess)
    return matches


def part_sizes(guesses: Lists, candidates: Lists, length: int) -> Sizes:
    """Count how each guess splits the candidates. The last column is the win."""
    return np.concatenate(list(_part_sizes(guesses, candidates, length + 1)))


def _part_sizes(guesses: Lists, candidates: Lists, width: int) -> Iterator[Sizes]:
    step = max(1, _CHUNK // len(candidates))
    for start in range(0, len(guesses), step):
        chunk = guesses[start : start + step]
        # Each guess gets its own run of bins, so that one `bincount` serves them all.
        bins = np.bitwise_count(candidates[:, None] & chunk) + width * np.arange(len(chunk))
        yield np.bincount(bins.ravel(), minlength=width * len(chunk)).reshape(-1, width)

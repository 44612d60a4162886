"""Colouring and restrictions on whole arrays of secrets.

A string is packed into one integer by reading it as hexadecimal, with a to e for `+-*%=`. So each
symbol is a nibble, and a few word operations compare all positions at once.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Final, TypeGuard

import numpy as np
from numpy.typing import NDArray
from returns.curry import partial

from focdle.spec.clues import Colour, Row, guess_of
from focdle.spec.equation import SYMBOLS
from focdle.spec.restrictions import At, AtLeast, Exactly, NotAt, Restriction

Secrets = NDArray[np.uint64]  # (secret,) packed strings of one length
RowKeys = NDArray[np.uint32]  # (secret,) numbers that are equal exactly where the rows are equal

_HEX: Final = "0123456789abcde"
_TO_HEX: Final = str.maketrans(SYMBOLS, _HEX)
_FROM_HEX: Final = str.maketrans(_HEX, SYMBOLS)
_CHUNK: Final = 1 << 14  # Temporaries of this many words stay in the processor's cache.


def pack(text: str) -> int:
    """Turn a string of symbols into its number.

    >>> hex(pack("1+2*3=7"))
    '0x1a2c3e7'
    """
    return int(text.translate(_TO_HEX), 16)


def is_packable(value: object, length: int) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) == length and not value.strip(SYMBOLS)


def unpack(number: int, length: int) -> str:
    """Turn a number back into its string."""
    return f"{number:0{length}x}".translate(_FROM_HEX)


def symbols_of(secrets: Secrets, length: int) -> NDArray[np.uint8]:
    """Spread secrets out as (position, secret) indices into `SYMBOLS`."""
    shifts = 4 * np.arange(length, dtype=np.uint64)[::-1, None]
    return ((secrets >> shifts) & 15).astype(np.uint8)


def _agreement(secrets: Secrets, text: str) -> NDArray[np.uint64]:
    """Set the low bit of each nibble at which a secret has the same symbol as the text."""
    same = secrets ^ ~np.uint64(pack(text))
    same &= same >> np.uint64(2)
    same &= same >> np.uint64(1)
    same &= np.uint64(pack("1" * len(text)))
    return same


def _copies(secrets: Secrets, length: int, symbol: str) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(_agreement(secrets, symbol * length))
    return counts


def row_keys(guess: str, secrets: Secrets) -> RowKeys:
    """Colour one guess against every secret."""
    return np.concatenate([_keys(guess, chunk) for chunk in _chunks(secrets)])


def _keys(guess: str, secrets: Secrets) -> RowKeys:
    """Number the rows, with 16 bits for the greens and at most 15 for the counts.

    A row is fixed by its greens and, for each guessed symbol, the smaller of its counts in the
    guess and the secret. So yellows need no pass of their own.
    """
    greens = _agreement(secrets, guess)
    keys = (greens | greens >> 31).astype(np.uint32)  # Fold into bits 0 and 1 of eight nibbles,
    keys |= keys >> np.uint32(14)  # and again, into all bits of four.
    keys &= 0xFFFF
    for symbol, guessed in Counter(guess).items():
        keys *= guessed + 1
        keys += np.minimum(_copies(secrets, len(guess), symbol), np.uint8(guessed))
    return keys


def row_key(row: Row) -> int:
    """Give the key of the secrets that would colour this full row. For one, numpy is too slow."""
    greens = pack("".join(["1" if clue.colour is Colour.GREEN else "0" for clue in row]))
    found = [clue.symbol for clue in row if clue.colour is not Colour.GREY]
    key = (greens | greens >> 31) & 0xFFFFFFFF
    key = (key | key >> 14) & 0xFFFF
    for symbol, guessed in Counter(guess_of(row)).items():
        key = key * (guessed + 1) + found.count(symbol)
    return key


def row_index(guess: str, secrets: Secrets) -> NDArray[np.uint64]:
    """Sort the secrets' places by the row that each gives the guess, and then by place.

    Each entry has a row key in its high half and a place in its low half, so one sort does both.
    """
    index = row_keys(guess, secrets).astype(np.uint64)
    index <<= 32
    index |= np.arange(len(index), dtype=np.uint32)
    index.sort()
    return index


def with_key(key: int, index: NDArray[np.uint64], secrets: Secrets) -> Secrets:
    """Look up the secrets that have this key in their `row_index`."""
    start, stop = index.searchsorted(np.array([key, key + 1], dtype=np.uint64) << 32)
    return secrets[index[start:stop].astype(np.uint32)]


def split(guess: str, secrets: Secrets) -> list[Secrets]:
    """Group the secrets by the row that they give the guess. Each part keeps its order."""
    index = row_index(guess, secrets)
    return np.split(secrets[index.astype(np.uint32)], np.flatnonzero(np.diff(index >> 32)) + 1)


def meets(demand: Restriction, length: int, secrets: Secrets) -> NDArray[np.bool_]:
    """Test one restriction on every secret."""
    known = demand.symbol in SYMBOLS  # A row may hold any character, and no secret has it.
    met: NDArray[np.bool_]
    match demand:
        case At(symbol, position) | NotAt(symbol, position):
            found = (secrets >> 4 * (length - 1 - position)) & 15
            wanted = pack(symbol) if known else 15
            met = found == wanted if isinstance(demand, At) else found != wanted
        case AtLeast(symbol, count) | Exactly(symbol, count):
            counts = _copies(secrets, length, symbol) if known else np.zeros_like(secrets)
            met = counts == count if isinstance(demand, Exactly) else counts >= count
    return met


def keep_meeting(demands: Iterable[Restriction], length: int, secrets: Secrets) -> Secrets:
    """Keep the secrets that meet every restriction."""
    # A ban at one position rules out the fewest, so bans go last.
    ordered = sorted(dict.fromkeys(demands), key=lambda demand: isinstance(demand, NotAt))
    tests = [partial(meets, demand, length) for demand in ordered]
    return np.concatenate([_keep(tests, chunk) for chunk in _chunks(secrets)])


def _keep(tests: Iterable[Callable[[Secrets], NDArray[np.bool_]]], secrets: Secrets) -> Secrets:
    for test in tests:
        if len(secrets):
            secrets = secrets[test(secrets)]
    return secrets


def _chunks(secrets: Secrets) -> list[Secrets]:
    return [secrets[start : start + _CHUNK] for start in range(0, len(secrets) or 1, _CHUNK)]

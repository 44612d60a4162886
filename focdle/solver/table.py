"""Every secret of a difficulty, enumerated when first needed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from focdle.solver.packed import Secrets, pack, unpack
from focdle.spec.equation import DIFFICULTIES, Operator

_Values = NDArray[np.int32]

_UFUNCS: Final[dict[str, np.ufunc]] = {"+": np.add, "-": np.subtract, "*": np.multiply, "%": np.mod}
_RESULT_WIDTHS: Final = range(1, 7)


@lru_cache(maxsize=len(DIFFICULTIES))
def all_secrets(difficulty: int) -> Secrets:
    """List the secrets of one difficulty in order, as a read-only array."""
    secrets = np.concatenate(list(_blocks(difficulty)))
    secrets.sort()
    secrets.flags.writeable = False
    return secrets


def secret_count(difficulty: int) -> int:
    """Count the secrets of one difficulty."""
    return len(all_secrets(difficulty))


def secret_at(difficulty: int, index: int) -> str:
    """Look a secret up by its place in the table."""
    return unpack(int(all_secrets(difficulty)[index]), difficulty)


def _blocks(difficulty: int) -> Iterator[Secrets]:
    """Yield the secrets of each layout: how wide each value is, and which operators join them."""
    digits = _packed_numbers(min(difficulty - 6, _RESULT_WIDTHS[-1]))
    for widths in product((1, 2), repeat=3):
        result_width = difficulty - 3 - sum(widths)
        if result_width not in _RESULT_WIDTHS:
            continue
        # Axes (a, b, c) throughout.
        a, b, c = np.ix_(*(np.arange(10 ** (w - 1), 10**w, dtype=np.int32) for w in widths))
        c_shift = 4 * (result_width + 1)
        b_shift = c_shift + 4 * (widths[2] + 1)
        a_shift = b_shift + 4 * (widths[1] + 1)
        values = digits[a] << a_shift | digits[b] << b_shift | digits[c] << c_shift
        for first, second in product(Operator, repeat=2):
            results = _evaluate(a, first, b, second, c)
            fits = (results >= 10 ** (result_width - 1)) & (results < 10**result_width)
            signs = pack(f"{first}{'0' * widths[1]}{second}{'0' * widths[2]}={'0' * result_width}")
            yield values[fits] | digits[results[fits]] | np.uint64(signs)


def _evaluate(a: _Values, first: Operator, b: _Values, second: Operator, c: _Values) -> _Values:
    results: _Values
    if first in "+-" and second in "*%":
        results = _UFUNCS[first](a, _UFUNCS[second](b, c))
    else:
        results = _UFUNCS[second](_UFUNCS[first](a, b), c)
    return results


def _packed_numbers(width: int) -> NDArray[np.uint64]:
    """Tabulate the packed digits of each number up to this width, and of 0 to 99 in any case."""
    digit = np.arange(10, dtype=np.uint64)
    packed = digit
    for _ in range(max(width, 2) - 1):
        packed = np.add.outer(packed * 16, digit).ravel()
    return packed

"""From a history to the secrets that would give it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Final, Self, overload

import numpy as np
from numpy.typing import NDArray

from focdle.solver import packed
from focdle.solver.openings import HARD_OPENINGS, OPENINGS
from focdle.solver.packed import Secrets, keep_meeting, pack, row_key, unpack
from focdle.solver.table import all_secrets
from focdle.spec.clues import GREY, YELLOW, History, Row, guess_of
from focdle.spec.equation import DIFFICULTIES
from focdle.spec.histories import as_history
from focdle.spec.restrictions import restrictions

_BATCH: Final = 4096  # Secrets taken out of the array at a time, while iterating.
_SCANS_BEFORE_INDEX: Final = 5
_uses: Final[Counter[str]] = Counter()


def fitting_secrets(difficulty: int, history: History) -> Secrets:
    """List the secrets that would give every row, in the table's order."""
    history = as_history(history, difficulty)
    secrets = all_secrets(difficulty)
    if any(map(late_yellows, history)):
        return secrets[:0]
    rows = list(history)
    for row, opening in product(history, (OPENINGS[difficulty], HARD_OPENINGS[difficulty])):
        if (key := opening_key(opening, row)) is not None and _is_worth_indexing(opening):
            secrets = packed.with_key(key, _opening_index(opening), secrets)
            rows.remove(row)
            break
    return keep_meeting(restrictions(tuple(rows)), difficulty, secrets) if rows else secrets


def late_yellows(row: Row) -> Row:
    """Find the yellows that come after a grey copy of their symbol.

    Yellows are given out from the left, so no secret gives a row that has any.
    """
    greys = [clue for clue in row if clue.colour is GREY]
    return tuple(
        clue
        for clue in row
        if clue.colour is YELLOW
        and any(grey.symbol == clue.symbol and grey.position < clue.position for grey in greys)
    )


def _is_worth_indexing(opening: str) -> bool:
    """An index costs as much as many scans, so a single game does without. No result changes."""
    _uses[opening] += 1
    return _uses[opening] > _SCANS_BEFORE_INDEX


def opening_key(opening: str, row: Row) -> int | None:
    """Give a row's key, if its guess is this opening."""
    in_order = tuple(sorted(row, key=lambda clue: clue.position))
    return row_key(in_order) if guess_of(in_order) == opening else None


@lru_cache(maxsize=len(DIFFICULTIES))
def _opening_index(opening: str) -> NDArray[np.uint64]:
    """Sort the table by the opening's rows, so that most games begin with a look-up, not a scan."""
    return packed.row_index(opening, all_secrets(len(opening)))


class Candidates(Sequence[str]):
    """Packed secrets, seen as a read-only sequence of strings. It behaves much as `range` does."""

    def __init__(self, difficulty: int, secrets: Secrets) -> None:
        self.difficulty = difficulty
        self.secrets = secrets

    @classmethod
    def after(cls, difficulty: int, history: History) -> Self:
        return cls(difficulty, fitting_secrets(difficulty, history))

    def __len__(self) -> int:
        return len(self.secrets)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        if isinstance(index, slice):
            return Candidates(self.difficulty, self.secrets[index].copy())  # A view holds all.
        try:
            place = range(len(self))[index]
        except IndexError:
            raise IndexError(f"there is no candidate {index} among {len(self):,}") from None
        except TypeError:
            raise TypeError(f"an index must be an int or a slice, not {index!r}") from None
        return unpack(int(self.secrets[place]), self.difficulty)

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), _BATCH):
            for secret in self.secrets[start : start + _BATCH].tolist():
                yield unpack(secret, self.difficulty)

    def __contains__(self, value: object) -> bool:
        return bool(self._places(value))

    def count(self, value: object) -> int:
        return len(self._places(value))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        for place in self._places(value):
            if place in range(len(self))[start:stop]:
                return place
        raise ValueError(f"{value!r} is not among these candidates")

    def _places(self, value: object) -> list[int]:
        if packed.is_packable(value, self.difficulty):
            return [int(place) for place in np.flatnonzero(self.secrets == pack(value))]
        return []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidates) and np.array_equal(self.secrets, other.secrets)

    def __hash__(self) -> int:
        return hash(self.secrets.tobytes())

    def __repr__(self) -> str:
        shown = [*map(repr, self[:3]), "..."] if len(self) > 3 else map(repr, self)
        return f"<candidates, {len(self):,} in all: [{', '.join(shown)}]>"

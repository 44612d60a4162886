"""`spec.partition`, on packed secrets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView

import numpy as np

from focdle import spec
from focdle.solver.candidates import Candidates, opening_key
from focdle.solver.packed import Secrets, is_packable, pack, row_index, with_key
from focdle.spec import DIFFICULTIES, Clue, Row, colour_guess


def group(guess: str, secrets: Iterable[str]) -> Mapping[Row, Sequence[str]]:
    """Leave whatever cannot be packed to the spec, which colours it or refuses it."""
    if isinstance(secrets, Candidates) and is_packable(guess, secrets.difficulty):
        return Groups(guess, secrets.secrets)
    texts = list(secrets)
    if any(all(is_packable(text, n) for text in [guess, *texts]) for n in DIFFICULTIES):
        return Groups(guess, np.array(list(map(pack, texts)), dtype=np.uint64))
    return spec.partition(guess, texts)


class Groups(Mapping[Row, Sequence[str]]):
    """Secrets under their rows, in the spec's order. A row is made only when it is read."""

    def __init__(self, guess: str, secrets: Secrets) -> None:
        self._guess, self._secrets, self._index = guess, secrets, row_index(guess, secrets)
        keys = (self._index >> 32).astype(np.int32)
        self._edges = np.flatnonzero(np.diff(keys, prepend=-1, append=-1))  # (group + 1,)

    def __len__(self) -> int:
        return len(self._edges[1:])

    def __iter__(self) -> Iterator[Row]:
        return (colour_guess(part[0], self._guess) for part in self.parts())

    def __getitem__(self, row: Row) -> Sequence[str]:
        if isinstance(row, tuple) and all(isinstance(clue, Clue) for clue in row):
            key = opening_key(self._guess, row) or 0
            part = Candidates(len(self._guess), with_key(key, self._index, self._secrets))
            if part and colour_guess(part[0], self._guess) == row:
                return part
        raise KeyError(row)

    def parts(self) -> Iterator[Candidates]:
        places = self._index.astype(np.uint32)
        order = places[self._edges[:-1]].argsort()  # By each group's first secret.
        secrets, edges = self._secrets[places], self._edges.tolist()
        # Copies, as a view would keep all the others in memory.
        parts = (secrets[edges[i] : edges[i + 1]].copy() for i in order)
        return (Candidates(len(self._guess), part) for part in parts)

    def values(self) -> ValuesView[Sequence[str]]:
        return dict(enumerate(self.parts())).values()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and _spelt_out(self) == _spelt_out(other)

    def __repr__(self) -> str:
        return f"<partition by {self._guess!r}, groups: {len(self):,}>"


def _spelt_out(groups: Mapping[Row, Iterable[str]]) -> dict[Row, tuple[str, ...]]:
    return {row: tuple(part) for row, part in groups.items()}

"""Hypothesis strategies, each built from the parts of its value, so that a failure shrinks well.

No part is drawn in a way that depends on another. So when Hypothesis makes one simpler, such as
the secret, all the others keep their meaning.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final

from hypothesis import reject
from hypothesis import strategies as st

from focdle.judge.draws import MAX_ROWS
from focdle.plain import Info, to_history
from focdle.spec import VALUES, History, Operator
from focdle.spec.game import secret_text
from focdle.spec.secret import length_of
from focdle.tasks import set_colors
from focdle.testing.parts import EDITS, ONE_COLOUR, PAIRS, PICKS, secret_from, short_stand_in

# Each byte picks one of some options, and shrinks toward the first. All these draws are one size,
# because Hypothesis copies draws over each other, and a copy that does not fit is wasted.
_PICKS: Final = st.binary(min_size=PICKS, max_size=PICKS)
_Edit = Callable[[str, bytes], str]
_EDITS: Final[st.SearchStrategy[tuple[_Edit, bytes]]] = st.tuples(
    st.sampled_from(EDITS * 2 + ONE_COLOUR), _PICKS
)
_SIZES: Final = [(0, MAX_ROWS), (0, 2), (1, 2), (2, 3), (MAX_ROWS - 3, MAX_ROWS)]  # Of a board.
_OPERATORS: Final = st.sampled_from(PAIRS + [(Operator.TIMES,) * 2] * 14)  # Long secrets need it.
# Where the three values come from: anywhere, one digit for short secrets, or much the same digits.
_POOLS: Final[list[tuple[Sequence[int], ...]]] = [
    *[(VALUES,) * 3] * 14,
    *product([VALUES, VALUES[:9]], repeat=3),
    *[(VALUES[:9],) * 3] * 2,
    *[([digit, 11 * digit, *range(10 * digit, 10 * digit + 3)],) * 3 for digit in range(1, 10)],
]


@dataclass(frozen=True)
class Game:
    """A secret, and its full rows so far, as `all_info` or as `history`. None of them is a win."""

    secret: str
    all_info: list[Info]

    @property
    def history(self) -> History:
        """Give the same rows as the spec's records."""
        return to_history(self.all_info)

    def __hash__(self) -> int:
        return hash((self.secret, self.history))  # A list has no hash.


def secrets(difficulty: int | None = None) -> st.SearchStrategy[str]:
    """Generate FoCdles of one difficulty, or of any. They shrink toward `1+1+1=3`."""
    return _secrets(None if difficulty is None else length_of(difficulty))


def guesses(secret: str) -> st.SearchStrategy[str]:
    """Generate guesses for a secret. They shrink toward it, keeping only the edits that matter."""
    return _guesses(secret_text(secret))


def games(difficulty: int | None = None) -> st.SearchStrategy[Game]:
    """Generate games in progress, with up to 15 rows. They shrink toward the fewest rows."""
    return _games(secrets(difficulty))


@st.composite
def _secrets(draw: st.DrawFn, length: int | None) -> str:
    pools = _POOLS[draw(st.integers(0, len(_POOLS) - 1))]
    values = [pool[pick % len(pool)] for pool, pick in zip(pools, draw(_PICKS), strict=False)]
    secret = secret_from(length, values, draw(_OPERATORS)) or reject()
    return secret if length else short_stand_in(secret, draw(_PICKS))


@st.composite
def _guesses(draw: st.DrawFn, secret: str) -> str:
    edit, picks = draw(_EDITS)
    return edit(secret, picks)


@st.composite
def _games(draw: st.DrawFn, secrets: st.SearchStrategy[str]) -> Game:
    secret, (fewest, most) = draw(secrets), draw(st.sampled_from(_SIZES))
    edits = draw(st.lists(_EDITS, min_size=fewest, max_size=most))
    played = [edit(secret, picks) for edit, picks in edits]
    if draw(st.booleans()):  # As in a real game, the guesses close in on the secret.
        played.sort(key=lambda guess: sum(map(str.__eq__, guess, secret)))
    return Game(secret, [set_colors(secret, guess) for guess in played if guess != secret])

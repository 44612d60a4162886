"""The draws as Hypothesis strategies. They shrink toward a short secret and few rows."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Final

from hypothesis import strategies as st

from focdle.judge.draws import MAX_ROWS, any_secret, rows_for, string_near
from focdle.plain import Info, to_all_info
from focdle.spec.equation import DIFFICULTIES
from focdle.spec.secret import length_of

rngs: Final = st.integers(0, 2**32).map(Random)


@dataclass(frozen=True)
class Game:
    """A secret, and the full rows that it has given so far. None of them is a win."""

    secret: str
    all_info: list[Info]


def secrets(difficulty: int | None = None) -> st.SearchStrategy[str]:
    """Generate FoCdles of one difficulty, or of any."""
    lengths = (
        st.sampled_from(DIFFICULTIES) if difficulty is None else st.just(length_of(difficulty))
    )
    return st.builds(any_secret, rngs, lengths)


def guesses(secret: str) -> st.SearchStrategy[str]:
    """Generate guesses that are hard to colour against this secret."""
    return rngs.map(partial(string_near, secret=secret))


def games(difficulty: int | None = None) -> st.SearchStrategy[Game]:
    """Generate games in progress, with up to 15 rows."""
    return st.builds(_game, secrets(difficulty), st.lists(rngs, max_size=MAX_ROWS))


def _game(secret: str, rows: list[Random]) -> Game:
    return Game(secret, to_all_info(rows_for(secret, [string_near(rng, secret) for rng in rows])))

"""Positions from real games, generated so that the hard cases are common."""

from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Final

from hypothesis import strategies as st

from focdle.plain import Info, to_info
from focdle.solver.near_misses import near_misses
from focdle.solver.table import secret_at, secret_count
from focdle.spec import History, colour_guess
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

# A guess is an equation (very near the secret, near it, or any), or else any string (an anagram of
# the secret, its symbols with repeats, or any symbols).
_EQUATION_KINDS: Final = 3
_ALL_KINDS: Final = 6


@dataclass(frozen=True)
class Game:
    """A secret, the guesses so far, and a seed for whatever else is to be random."""

    secret: str
    guesses: tuple[str, ...]
    equations_only: bool
    seed: int

    @cached_property
    def history(self) -> History:
        """The rows so far. A game that is still going has no winning row."""
        return tuple(colour_guess(self.secret, g) for g in self.guesses if g != self.secret)

    @property
    def all_info(self) -> list[Info]:
        return list(map(to_info, self.history))

    def probes(self) -> list[str]:
        """List the secret, the past guesses, and strings that only just pass or fail."""
        if self.equations_only:
            close = near_misses(len(self.secret), self.history)
        else:
            rng = Random(self.seed)
            close = [
                _edit(rng, _edit(rng, self.secret) if i % 2 else self.secret) for i in range(12)
            ]
        return list(dict.fromkeys([self.secret, *self.guesses, *close]))


def _edit(rng: Random, text: str) -> str:
    """Swap two symbols, copy one over another, or put in any symbol."""
    symbols = list(text)
    i, j = rng.sample(range(len(text)), 2)
    symbols[i], symbols[j] = rng.choice(
        [(text[j], text[i]), (text[j], text[j]), (rng.choice(SYMBOLS), text[j])]
    )
    return "".join(symbols)


def games(*, equations_only: bool, max_guesses: int) -> st.SearchStrategy[Game]:
    """Draw games. They shrink toward a short secret, few guesses, and guesses close to it.

    Hypothesis draws only numbers, which is quicker than drawing the strings.
    """
    kinds = st.integers(0, _EQUATION_KINDS - 1 if equations_only else _ALL_KINDS - 1)
    numbers = st.integers(0, 2**23)  # More than there are secrets of any length.
    return st.builds(
        partial(_game, equations_only),
        st.integers(DIFFICULTIES[0], DIFFICULTIES[-1]),
        numbers,
        st.lists(st.tuples(kinds, numbers), max_size=max_guesses),
        st.integers(0, 9999),
    )


def _game(
    equations_only: bool, length: int, index: int, recipes: list[tuple[int, int]], seed: int
) -> Game:
    total = secret_count(length)
    secret = secret_at(length, index % total)

    def guess(kind: int, number: int) -> str:
        if kind < _EQUATION_KINDS:
            # The table is sorted, so a secret's neighbours in it begin as it does.
            return secret_at(length, (index + 1 + number % (30, 3000, total)[kind]) % total)
        rng = Random(number)
        anagram = rng.sample(secret, length)
        others = (anagram, rng.choices(secret, k=length), rng.choices(SYMBOLS, k=length))
        return "".join(others[kind - _EQUATION_KINDS])

    return Game(secret, tuple(guess(*recipe) for recipe in recipes), equations_only, seed)

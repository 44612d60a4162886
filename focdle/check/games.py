"""Positions from real games, generated so that the hard cases are common."""

from dataclasses import dataclass
from functools import partial
from random import Random

from hypothesis import strategies as st

from focdle.plain import Info, to_info
from focdle.solver.near_misses import near_misses
from focdle.solver.table import secret_at, secret_count
from focdle.spec import History, colour_guess
from focdle.spec.equation import DIFFICULTIES, SYMBOLS


@dataclass(frozen=True)
class Game:
    """A secret, the guesses so far, and a seed for whatever else is to be random."""

    secret: str
    guesses: tuple[str, ...]
    equations_only: bool
    seed: int

    @property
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


@st.composite
def games(draw: st.DrawFn, *, equations_only: bool, max_guesses: int) -> Game:
    """Draw a game. It shrinks toward a short secret and few guesses."""
    length = draw(st.integers(DIFFICULTIES[0], DIFFICULTIES[-1]))
    total = secret_count(length)
    index = draw(st.integers(0, total - 1))
    secret = secret_at(length, index)
    # The table is sorted, so a secret's neighbours in it begin as it does.
    offsets = st.integers(-30, 30) | st.integers(-3000, 3000) | st.integers(0, total)
    guess = offsets.map(lambda offset: secret_at(length, (index + offset) % total))
    if not equations_only:
        text = partial(st.text, min_size=length, max_size=length)
        guess |= text(SYMBOLS) | text(sorted(set(secret))) | st.permutations(secret).map("".join)
    guesses = draw(st.lists(guess, max_size=max_guesses))
    return Game(secret, tuple(guesses), equations_only, draw(st.integers(0, 9999)))

"""Secrets and guesses, drawn so that the hard cases are common: near wins, and many repeats.

Each draw depends on its `Random` alone. Hypothesis also draws on the constants in whatever modules
are loaded, so with it one seed would give different cases in different installations.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Final, TypeVar

from focdle.spec import Expression, History, Operator, colour_guess, draw_secret, parse
from focdle.spec.equation import DIFFICULTIES, SYMBOLS, VALUES, equate

MAX_ROWS: Final = 15  # The longest game that Task 4 can play.

_T = TypeVar("_T")


@dataclass(frozen=True)
class _LoadedDice:
    """Chance for Task 1 that favours values of a width that suits the difficulty, and repeats."""

    rng: Random
    narrow: float  # How often a value has one digit.
    favourites: str

    def choice(self, seq: Sequence[_T], /) -> _T:
        rng = self.rng
        if len(seq) != len(VALUES):
            return rng.choice(seq)
        pool = self.favourites if self.favourites and rng.random() < 0.8 else SYMBOLS[:10]
        value = int("".join(rng.choices(pool, k=1 if rng.random() < self.narrow else 2)))
        return seq[value - 1] if value else self.choice(seq)


def any_secret(rng: Random, difficulty: int) -> str:
    """Draw a secret quickly. Every secret can come up, though not equally often."""
    narrow = (DIFFICULTIES[-1] - difficulty) / (len(DIFFICULTIES) - 1)
    favourites = "".join(rng.sample("123456789", rng.choice([0, 0, 1, 2])))
    return str(draw_secret(_LoadedDice(rng, narrow, favourites), difficulty).unwrap())


def repetitive_secrets() -> Iterator[str]:
    """List the secrets whose values have one digit throughout, such as `11*11*11=1331`."""
    for digit, first, second in product(range(1, 10), Operator, Operator):
        for a, b, c in product((digit, 11 * digit), repeat=3):
            if (equation := equate(Expression(a, first, b, second, c))).result > 0:
                yield str(equation)


def equation_near(rng: Random, secret: str) -> str:
    """Change an element or two of a secret, and keep it true. One time in four, draw afresh."""
    left = parse(secret).unwrap().expression
    for _ in range(rng.choice([0, 20, 20, 20])):
        value = rng.choice([rng.randint(1, 9), rng.choice(VALUES), int(f"{left.a:02}"[::-1])])
        operator = rng.choice(tuple(Operator))
        a, first, b, second, c = rng.choice(
            [
                (value, left.first, left.b, left.second, left.c),
                (left.a, left.first, value, left.second, left.c),
                (left.a, left.first, left.b, left.second, value),
                (left.a, operator, left.b, left.second, left.c),
                (left.a, left.first, left.b, operator, value),
                (left.b, left.first, left.a, left.second, left.c),
                (left.a, left.second, left.c, left.first, left.b),
            ]
        )
        other = equate(replace(left, a=a, first=first, b=b, second=second, c=c))
        if other.result > 0 and len(str(other)) == len(secret) and str(other) != secret:
            return str(other)
    return any_secret(rng, len(secret))


def with_symbol(text: str, place: int, symbol: str) -> str:
    return text[:place] + symbol + text[place + 1 :]


def absent_from(text: Container[str]) -> list[str]:
    return [symbol for symbol in SYMBOLS if symbol not in text]


def changed_symbols(one: str, other: str) -> set[str]:
    return {s for pair in zip(one, other, strict=True) if pair[0] != pair[1] for s in pair}


def edit(rng: Random, text: str) -> str:
    """Make one to three slips: swap two symbols, copy one over another, or put in any symbol."""
    symbols = list(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        i, j = rng.sample(range(len(text)), 2)
        here, there = symbols[i], symbols[j]
        slips = [(there, here), (there, there), (rng.choice(SYMBOLS), there)]
        symbols[i], symbols[j] = rng.choice(slips)
    return "".join(symbols)


def anagram(rng: Random, secret: str) -> str:
    """Shuffle a secret a few times, for a guess that is nearly always all yellow."""
    shuffled = ["".join(rng.sample(secret, len(secret))) for _ in range(20)]
    return min(shuffled, key=lambda guess: sum(map(str.__eq__, guess, secret)))


def string_near(rng: Random, secret: str) -> str:
    """Draw a near win, an anagram, a few symbols repeated, an equation, or anything at all."""
    length = len(secret)
    match rng.randrange(7):
        case 0 | 1:
            return edit(rng, secret)
        case 2:
            return "".join(rng.sample(secret, length))
        case 3:
            return "".join(rng.choices(rng.sample(secret, rng.randint(1, 4)), k=length))
        case 4:
            return equation_near(rng, secret)
    return "".join(rng.choices(SYMBOLS, k=length))


def rows_for(secret: str, guesses: Sequence[str]) -> History:
    """Colour some guesses. A game that is still going has no winning row."""
    return tuple(colour_guess(secret, guess) for guess in guesses if guess != secret)

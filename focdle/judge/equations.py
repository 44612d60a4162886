"""Cases of equations alone, to see whether a fault of Task 2 or 3 needs any other string.

A slip in Task 3 shows on one random case in thousands, so some are built to break one restriction.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from random import Random
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.draws import any_secret, equation_near, rows_for
from focdle.judge.traps import traps
from focdle.spec import DIFFICULTIES, At, NotAt, Restriction, Row, all_secrets, colour_guess
from focdle.spec.restrictions import meets_unchecked, restrictions

KINDS: Final = ("green", "yellow", "grey", "few of one", "few of more", "any", "too many")
_EACH: Final = 4  # Cases of each kind.
_LENGTH: Final = 7  # Short equations share the most symbols, so each kind soon turns up.
_POOL: Final = 1000


@lru_cache(maxsize=1)
def equation_cases(seed: int) -> list[Case]:
    rng = Random(f"equations {seed}")
    wins = dict.fromkeys(Case(len(t.secret), t.secret, guess=t.secret) for t in traps(seed))
    games = (_game(rng, any_secret(rng, difficulty)) for difficulty in [*DIFFICULTIES] * 8)
    return [*one_slip_each(rng), *wins, *chain(*games)]


def one_slip_each(rng: Random) -> Iterator[Case]:
    """Colour one equation against another, and look for a third that breaks just one thing."""
    pool, lacking = rng.sample([*all_secrets(_LENGTH)], _POOL), Counter(dict.fromkeys(KINDS, _EACH))
    breakers = cache(lambda restriction: {g for g in pool if not meets_unchecked(g, restriction)})
    while lacking:
        secret, played = rng.sample(pool, 2)
        said = list(restrictions((row := colour_guess(secret, played),)))
        for each in said:
            guesses = breakers(each).difference(*(breakers(r) for r in said if r != each))
            if guesses and (kind := _kind(row, guess := min(guesses), each)) in lacking:
                lacking -= Counter([kind])
                yield Case(_LENGTH, secret, (row,), guess)


def _kind(row: Row, guess: str, broken: Restriction) -> str:
    """A count must be out by just one, as a slip may notice more."""
    if isinstance(broken, At | NotAt):
        return row[broken.position].colour.value
    excess = guess.count(broken.symbol) - broken.count
    few, many = "few of more" if broken.count > 1 else "few of one", "too many"
    return {-1: few, 1: many if broken.count else "any"}.get(excess, "")


def _game(rng: Random, secret: str) -> Iterator[Case]:
    """Try the secret and some near guesses on a few rows, together and one at a time."""
    played = [equation_near(rng, secret) for _ in range(5)]
    history = rows_for(secret, played[:3])
    for guess in (secret, played[0], *played[3:]):
        for rows in (history, *((row,) for row in history[:2])):
            yield Case(len(secret), secret, rows, guess)

"""Boards from played games, each with a near miss that breaks one thing which its rows say.

An answer may pool the rows before it looks at the guess, and slip only where they bear on each
other. So games are played until each such bearing has decided a few calls, for each kind of fact.
"""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import count, product
from random import Random
from typing import Final, NamedTuple

from toolz import groupby

from focdle import spec
from focdle.judge.draws import (
    absent_from,
    anagram,
    any_secret,
    changed_symbols,
    edit,
    rows_for,
    string_near,
)
from focdle.spec import DIFFICULTIES, History
from focdle.spec.clues import GREY, marks_of
from focdle.spec.game import GCOUNT_MAX
from focdle.spec.restrictions import At, NotAt, Restriction, meets_unchecked, restrictions


class Bearing(IntEnum):
    """How the rows that reject a guess stand to each other, and to the rest."""

    SAME_ROW_TWICE = auto()
    TWO_DIFFERENT_ROWS = auto()
    THREE_ROWS = auto()
    SYMBOL_FOUND_EARLIER = auto()  # So a count is raised or capped.
    SYMBOL_FOUND_LATER = auto()
    SAME_COLOURS_EARLIER = auto()  # A green is a fact of its own, so it has none from here on.
    SAME_COLOURS_LATER = auto()
    ONE_COLOUR = auto()


_WANTED: Final = set(product(["ban", "too few", "too many"], Bearing))
_WANTED.update(("green", bearing) for bearing in Bearing if bearing < Bearing.SAME_COLOURS_EARLIER)
_ENOUGH: Final = 3  # Calls for each of those.
_LECTURES_GAMES: Final = 4
_MISSES: Final = 24  # Tried in each game.


class Miss(NamedTuple):
    secret: str
    board: History
    guess: str
    first: int  # The index of the first row that rejects the guess.
    bearings: set[tuple[str, Bearing]]


@lru_cache(maxsize=1)
def near_misses(seed: int) -> list[Miss]:
    rng, kept, lacking = Random(f"played {seed}"), [], Counter(dict.fromkeys(_WANTED, _ENOUGH))
    games = count()
    while lacking:
        secret, number = any_secret(rng, rng.choice(DIFFICULTIES)), next(games)
        player = _lectures if number < _LECTURES_GAMES else _probing if number % 3 else _wild
        for miss in _misses(rng, secret, player(rng, secret)):
            if player is _lectures or miss.bearings & lacking.keys():
                kept.append(miss)
                lacking -= Counter(miss.bearings)
    return kept


def _lectures(rng: Random, secret: str) -> History:
    strategy = spec.with_retries(GCOUNT_MAX, spec.random_strategy(rng, len(secret)))
    return spec.play(strategy, secret)[:-1]


def _wild(rng: Random, secret: str) -> History:
    others = [string_near(rng, secret) for _ in range(rng.randrange(6))]
    return rows_for(secret, rng.sample([anagram(rng, secret), *others], len(others) + 1))


def _probing(rng: Random, secret: str) -> History:
    """Try a few symbols in a few sets of places, so that rows repeat and add to each other."""
    absent, places = absent_from(secret), range(len(secret))
    few, blanks = rng.sample(secret, rng.randint(1, 3)) + absent[:1], rng.choices(absent, k=3)
    spots = [rng.sample(places, rng.choice([1, 1, 2, 3, 4])) for _ in range(rng.randint(1, 4))]
    turns = rng.choices(list(product(few, spots, blanks)), k=rng.randint(2, 7))
    guesses = ["".join(s if p in at else blank for p in places) for s, at, blank in turns]
    return rows_for(secret, guesses)


def _misses(rng: Random, secret: str, game: History) -> Iterator[Miss]:
    """Follow each near miss down the board, for as long as it breaks only one fact."""
    said = [groupby(lambda restriction: restriction.symbol, restrictions((row,))) for row in game]
    marks = list(map(marks_of, game))
    for guess in dict.fromkeys(edit(rng, secret) for _ in range(_MISSES)):
        changed = changed_symbols(secret, guess)  # The secret meets all, so no other can break one.
        facts, rejects = set[tuple[str, str, int]](), list[bool]()
        for row in said:
            broken = {
                _fact(guess, r)
                for s in changed
                for r in row.get(s, [])
                if not meets_unchecked(guess, r)
            }
            if len(facts | broken) > 1:
                break
            facts |= broken
            rejects.append(bool(broken))
        for kind, symbol, _ in facts:
            bearings = {(kind, bearing) for bearing in _bearings(game, marks, rejects, symbol)}
            yield Miss(secret, game[: len(rejects)], guess, rejects.index(True), bearings)


def _fact(guess: str, broken: Restriction) -> tuple[str, str, int]:
    if isinstance(broken, At | NotAt):
        return "green" if isinstance(broken, At) else "ban", broken.symbol, broken.position
    return "too few" if guess.count(broken.symbol) < broken.count else "too many", broken.symbol, 0


def _bearings(
    game: History, marks: list[str], rejects: list[bool], symbol: str
) -> Iterator[Bearing]:
    own, others = ([n for n, r in enumerate(rejects) if r is which] for which in (True, False))
    found = [n for n in others if any(c.symbol == symbol and c.colour is not GREY for c in game[n])]
    alike = [n for n in others if {marks[n]} == {marks[row] for row in own}]
    holds = {
        Bearing.SAME_ROW_TWICE: len(own) == 2 and game[own[0]] == game[own[1]],
        Bearing.TWO_DIFFERENT_ROWS: len(own) == 2 and game[own[0]] != game[own[1]],
        Bearing.THREE_ROWS: len(own) == 3,
        Bearing.SYMBOL_FOUND_EARLIER: any(n < own[0] for n in found),
        Bearing.SYMBOL_FOUND_LATER: any(n > own[-1] for n in found),
        Bearing.SAME_COLOURS_EARLIER: any(n < own[0] for n in alike),
        Bearing.SAME_COLOURS_LATER: any(n > own[-1] for n in alike),
        Bearing.ONE_COLOUR: len({mark for n in own for mark in marks[n]}) == 1,
    }
    return filter(holds.get, holds)

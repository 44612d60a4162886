"""The positions that each function is tried on. All come from real secrets, or from the lecture."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Final

from returns.pipeline import is_successful

from focdle.judge.draws import MAX_ROWS, any_secret, edit, equation_near, rows_for, string_near
from focdle.plain import to_history
from focdle.spec import Colour, History, Row, parse
from focdle.spec.clues import guess_of
from focdle.spec.equation import DIFFICULTIES, SYMBOLS
from focdle.spec.restrictions import Restriction, broken_by, restrictions

Near = Callable[[Random, str], str]

_SECRET, _GUESS = "1+2*3=7", "1-4+7=4"  # The lecture's example for Task 2.
_SHORT_ROWS: Final = to_history([[(0, "3", "green"), (1, "+", "grey")]])  # And for Task 4.


@dataclass(frozen=True)
class Case:
    """A position in a game. Each function takes its arguments from the parts that it needs."""

    difficulty: int
    secret: str | None = None
    history: History = ()
    guess: str = ""
    seed: int | None = None  # For a function that may draw random numbers.

    @cached_property
    def has_non_equation(self) -> bool:
        texts = filter(None, [self.guess, *map(guess_of, self.history)])
        return not all(is_successful(parse(text)) for text in texts)

    @cached_property
    def broken(self) -> list[Restriction]:
        """List the restrictions that the guess breaks."""
        return list(broken_by(self.guess, restrictions(self.history)))

    def without_row(self, index: int) -> "Case":
        return replace(self, history=self.history[:index] + self.history[index + 1 :])


def _secrets(rng: Random, rounds: int) -> Iterator[tuple[str, Near]]:
    """Go round the difficulties. Every other secret meets only guesses that are equations."""
    for turn in range(rounds * len(DIFFICULTIES)):
        secret = any_secret(rng, DIFFICULTIES[turn % len(DIFFICULTIES)])
        yield secret, string_near if turn % 2 else equation_near


def _board(rng: Random, secret: str, near: Near, rows: int) -> History:
    return rows_for(secret, [near(rng, secret) for _ in range(rows)])


# The lists are kept, because a class of students all meet the same cases.


@lru_cache(maxsize=1)
def colouring_cases(seed: int) -> list[Case]:
    rng, cases = Random(seed), [Case(7, _SECRET, guess=_GUESS)]
    for secret, near in _secrets(rng, rounds=24):
        guesses = [secret, *(near(rng, secret) for _ in range(5))]
        guesses += [edit(rng, secret) for _ in range(4)]
        cases += [Case(len(secret), secret, guess=guess) for guess in dict.fromkeys(guesses)]
    return cases


@lru_cache(maxsize=1)
def restriction_cases(seed: int) -> list[Case]:
    rng, example = Random(seed), rows_for(_SECRET, [_GUESS])
    cases = [Case(7, _SECRET, rows, g) for rows in ((), example) for g in (_SECRET, _GUESS)]
    for secret, near in _secrets(rng, rounds=10):
        history = _board(rng, secret, near, MAX_ROWS)
        game = Case(len(secret), secret, history, secret)
        cases += [game, replace(game, history=history[: rng.randint(2, 4)])]
        cases += [replace(game, history=(row,)) for row in history[:4]]
        cases += [replace(game, history=history[:1], guess=guess_of(history[0]))]
        demands = [(row, list(restrictions((row,)))) for row in history]
        for _ in range(7):
            probe = edit(rng, secret) if near is string_near else near(rng, secret)
            cases += _near_misses(rng, replace(game, guess=probe), demands)
    return cases


def _near_misses(
    rng: Random, case: Case, demands: list[tuple[Row, list[Restriction]]]
) -> Iterator[Case]:
    """Give a guess the rows that it passes. Then hide among them one that it only just fails."""
    broken = [(row, list(broken_by(case.guess, iter(needs)))) for row, needs in demands]
    passed = tuple(row for row, faults in broken if not faults)
    yield replace(case, history=passed)
    narrowly = {frozenset(map(type, faults)): row for row, faults in broken if 0 < len(faults) < 3}
    for row in narrowly.values():
        others = rng.choice([(), (), passed, (passed * MAX_ROWS)[: MAX_ROWS - 1]])
        place = rng.choice([0, rng.randint(0, len(others)), len(others)])
        yield replace(case, history=(*others[:place], row, *others[place:]))


@lru_cache(maxsize=1)
def guess_cases(seed: int) -> list[Case]:
    """List boards of other players' guesses: short, long, and with cells left out."""
    rng, cases = Random(seed), [Case(10), Case(10, history=_SHORT_ROWS)]
    for secret, near in _secrets(rng, rounds=6):
        history = _board(rng, secret, near, rng.randint(5, MAX_ROWS))
        short = tuple(_with_gaps(rng, row) for row in history[:2])
        boards = [history[:1], history[:3], history, short, _cornered(secret)]
        cases += [Case(len(secret), secret, board) for board in boards]
    return [replace(case, seed=rng.getrandbits(24)) for case in cases * 3]


def _with_gaps(rng: Random, row: Row) -> Row:
    """Leave cells out, but keep the row true: a grey stays only with all copies of its symbol."""
    kept = rng.sample(row, rng.randint(1, len(row) - 1))
    greys = {clue.symbol for clue in kept if clue.colour is Colour.GREY}
    return tuple(clue for clue in row if clue in kept or clue.symbol in greys)


def _cornered(secret: str) -> History:
    """Miss with every other symbol at every position, so that only the secret is permitted."""
    shifts = (SYMBOLS[step:] + SYMBOLS[:step] for step in range(1, len(SYMBOLS)))
    return rows_for(secret, [secret.translate(str.maketrans(SYMBOLS, to)) for to in shifts])


@lru_cache(maxsize=1)
def better_guess_cases(seed: int) -> list[Case]:
    rng = Random(seed)
    return [
        Case(len(secret), secret, _board(rng, secret, near, rows), seed=rng.getrandbits(24))
        for rows in (1, 3, MAX_ROWS)
        for secret, near in _secrets(rng, rounds=2)
    ]

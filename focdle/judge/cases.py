"""The positions that each function is tried on. All come from real secrets, or from the lecture."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, product
from random import Random
from typing import Final

from returns.pipeline import is_successful

from focdle.judge.draws import (
    MAX_ROWS,
    absent_from,
    anagram,
    any_secret,
    equation_near,
    rows_for,
    string_near,
    with_symbol,
)
from focdle.judge.played import Miss, near_misses
from focdle.judge.traps import Kind, Trap, harmless_guesses, traps
from focdle.plain import to_history
from focdle.spec import DIFFICULTIES, SYMBOLS, History, colour_guess, complies, guess_of, parse
from focdle.spec.clues import GREY, YELLOW
from focdle.spec.guess import options
from focdle.spec.restrictions import Restriction, unmet

Near = Callable[[Random, str], str]

_SECRET, _GUESS = "1+2*3=7", "1-4+7=4"  # The lecture's example for Task 2.
_TWO_CELLS: Final = to_history([[(0, "3", "green"), (1, "+", "grey")]])  # And for Task 4.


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

    @property
    def is_cut_short(self) -> bool:
        return any(len(row) < self.difficulty for row in self.history)

    @cached_property
    def is_task_4s(self) -> bool:
        """Tell whether each guess obeyed the rows before it, as a Task 4 player's do."""
        return all(
            clue.symbol in allowed[clue.position]
            for turn, row in enumerate(self.history)
            for allowed in [options(self.history[:turn], self.difficulty)]
            for clue in row
        )

    @cached_property
    def broken(self) -> tuple[Restriction, ...]:
        """List the restrictions that the guess breaks."""
        if self.guess == self.secret:  # Half of the cases, and every board is true of its secret.
            return ()
        return unmet(self.history, self.guess)

    def without_row(self, index: int) -> "Case":
        return replace(self, history=self.history[:index] + self.history[index + 1 :])


# The lists are kept, because a class of students all meet the same cases.


@lru_cache(maxsize=1)
def colouring_cases(seed: int) -> list[Case]:
    rng, pairs = Random(seed), [(_SECRET, _GUESS)]
    for secret, near in _secrets(rng, rounds=2):
        guesses = [secret, *(near(rng, secret) for _ in range(4))]
        pairs += product([secret, equation_near(rng, secret)], guesses)
    pairs += [(trap.secret, trap.played) for trap in traps(seed)]
    return [Case(len(secret), secret, guess=guess) for secret, guess in pairs]


@lru_cache(maxsize=1)
def restriction_cases(seed: int) -> list[Case]:
    rng, example = Random(seed), rows_for(_SECRET, [_GUESS])
    cases = [Case(7, _SECRET, rows, g) for rows in ((), example) for g in (_SECRET, _GUESS)]
    for miss in near_misses(seed):
        cases += miss_cases(miss)
    set_so_far: Counter[Kind] = Counter()
    for trap in rng.sample(traps(seed), len(traps(seed))):
        place = set_so_far[trap.aim.kind]  # Each kind takes each place on a full board once.
        set_so_far[trap.aim.kind] += 1
        cases += trap_cases(
            rng, trap, *(place, MAX_ROWS - 1 - place) if place < MAX_ROWS else (0, 0)
        )
    # The shortest boards come first, so that a slow function still meets most of the traps.
    return sorted(cases, key=lambda case: len(case.history) > 1)


def miss_cases(miss: Miss) -> list[Case]:
    """Try a near miss, then the secret, and then the miss before any row rejects it."""
    case = Case(len(miss.secret), miss.secret, miss.board, miss.guess)
    return [case, replace(case, guess=miss.secret), replace(case, history=miss.board[: miss.first])]


def trap_cases(rng: Random, trap: Trap, before: int, after: int) -> list[Case]:
    """Hide a trap's row among others that all its guesses pass. The guess that fails is first."""
    others = rows_for(trap.secret, list(islice(harmless_guesses(rng, trap), before + after)))
    history = (*others[:before], colour_guess(trap.secret, trap.played), *others[before:])
    return [Case(len(trap.secret), trap.secret, history, g) for g in (trap.breaker, *trap.twins)]


@lru_cache(maxsize=1)
def guess_cases(seed: int) -> list[Case]:
    """List boards that a Task 4 player could have made, on which a slip is likely to show.

    The function draws at random, so it meets each board several times.
    """
    rng, secrets = Random(seed), list[str]()
    while set("".join(secrets)) != set(SYMBOLS):
        secrets = [any_secret(rng, difficulty) for difficulty in DIFFICULTIES]
    cases = [Case(10), Case(10, history=_TWO_CELLS)] * 6
    for number, secret in enumerate(secrets):
        absent = rng.choices(absent_from(secret), k=len(secret))
        cornered = _cornered(rng, secret, anagram(rng, secret) if number % 2 else "".join(absent))
        boards = [cornered] * 12 + [cornered[:rows] for rows in range(1, len(cornered))]
        for place in rng.sample(range(len(secret)), 2):
            boards += [_then_nearly(secret, cornered, 0, place)] * 4
        for turn in range(1 + number % 3, len(cornered), 3):
            boards += [_then_nearly(secret, cornered, turn, rng.randrange(len(secret)))]
        cut = (tuple(row[:cells] for row in cornered[:2]) for cells in range(1, len(secret)))
        boards += [board for board in cut if complies(board, secret)][:: len(secret) // 3]
        cases += [Case(len(secret), secret, board) for board in boards]
    return [replace(case, seed=rng.getrandbits(24)) for case in cases]


def _cornered(rng: Random, secret: str, opening: str) -> History:
    """Miss once with every other symbol at every position, so that only the secret is permitted.

    A guesser that overlooks any one of these bans then goes wrong every other time. The opening
    is of one colour, as rows drawn at random seldom are.
    """
    while True:
        columns = [rng.sample(SYMBOLS.replace(symbol, ""), len(SYMBOLS) - 1) for symbol in secret]
        for column, first in zip(columns, opening, strict=True):
            column.sort(key=first.__ne__)
        board = rows_for(secret, ["".join(guess) for guess in zip(*columns, strict=True)])
        if all({c.colour for c in column} == {YELLOW, GREY} for column in zip(*board, strict=True)):
            return board


def _then_nearly(secret: str, board: History, turn: int, place: int) -> History:
    """Cut a board off with a guess that is green but for one place."""
    guess = with_symbol(secret, place, board[turn][place].symbol)
    return (*board[:turn], colour_guess(secret, guess))


@lru_cache(maxsize=1)
def other_players_cases(seed: int) -> list[Case]:
    """List boards of guesses that paid no heed to the rows before them."""
    rng = Random(seed)
    return [
        Case(len(secret), secret, _board(rng, secret, near, rows), seed=rng.getrandbits(24))
        for rows in (1, 3, MAX_ROWS)
        for secret, near in _secrets(rng, rounds=2)
    ]


def _secrets(rng: Random, rounds: int) -> Iterator[tuple[str, Near]]:
    """Go round the difficulties. Every other secret meets only guesses that are equations."""
    for turn in range(rounds * len(DIFFICULTIES)):
        secret = any_secret(rng, DIFFICULTIES[turn % len(DIFFICULTIES)])
        yield secret, string_near if turn % 2 else equation_near


def _board(rng: Random, secret: str, near: Near, rows: int) -> History:
    return rows_for(secret, [near(rng, secret) for _ in range(rows)])

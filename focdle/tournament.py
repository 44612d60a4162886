"""A strategy and some secrets in, statistics out."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import hypot, sqrt
from operator import sub
from random import Random
from time import perf_counter
from typing import Final

from focdle.spec import History, Strategy, play, random_strategy, with_retries
from focdle.spec.game import GCOUNT_MAX, MAX_GUESSES

# A strategy that runs out of time in this many games running forfeits the rest.
MAX_TIMEOUTS: Final = 3
LUCK: Final = 3  # Standard errors. A wider gap is seldom luck.
_LOSING: Final = (ValueError, TypeError, TimeoutError)  # Any other error is the machine's.


@dataclass(frozen=True)
class Loss:
    secret: str
    reason: str


@dataclass(frozen=True)
class Record:
    """How one strategy did on some secrets."""

    wins: Counter[int]  # How many games were won in each number of guesses.
    losses: tuple[Loss, ...] = ()
    seconds: float | None = None  # None if the games were not played one by one.
    longest_game: History = ()  # Of those that were won.
    in_order: bytes = b""  # Each game's length.

    def behind(self, leader: "Record") -> tuple[float, float | None]:
        """Give the gap between two means on the same secrets, and its error, game by game."""
        gaps = Record(Counter(map(sub, self.in_order, leader.in_order)), seconds=0)
        return gaps.mean, gaps.standard_error

    def beats(self, other: "Record") -> bool:
        """Tell whether our mean is lower by more than luck would explain."""
        error = hypot(self.standard_error or 0, other.standard_error or 0)
        return other.mean - self.mean > LUCK * error

    @property
    def lengths(self) -> Counter[int]:
        """Count a lost game as the most guesses allowed, so that it never flatters a figure."""
        return self.wins + Counter({MAX_GUESSES: len(self.losses)})

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def longest(self) -> int:
        return max(self.lengths)

    @property
    def mean(self) -> float:
        return sum(length * games for length, games in self.lengths.items()) / self.games

    @property
    def standard_error(self) -> float | None:
        """Estimate how far `mean` may be from the mean over all secrets. One game cannot say."""
        if self.seconds is None:
            return 0.0
        if self.games < 2:
            return None
        squares = sum((length - self.mean) ** 2 * games for length, games in self.lengths.items())
        return sqrt(squares / (self.games - 1) / self.games)


def draw_secrets(seed: int, difficulty: int, games: int) -> list[str]:
    """Draw secrets uniformly, as Task 1 does, but straight from the solver's table."""
    from focdle.solver.table import secret_at, secret_count  # Only now, because it loads numpy.

    rng = Random(seed)
    return [secret_at(difficulty, rng.randrange(secret_count(difficulty))) for _ in range(games)]


def lecture_strategy(rng: Random, difficulty: int) -> Strategy:
    """Task 4 with the lecture's retries."""
    return with_retries(GCOUNT_MAX, random_strategy(rng, difficulty))


def compete(strategy: Strategy, secrets: Iterable[str]) -> Record:
    """Play each secret. What the strategy does wrong in a game loses that game and no other."""
    wins: Counter[int] = Counter()
    losses, longest, in_order = [], History(), bytearray()
    timeouts, start = 0, perf_counter()
    for secret in secrets:
        in_order.append(MAX_GUESSES)
        if timeouts == MAX_TIMEOUTS:
            losses.append(Loss(secret, f"not played, after {MAX_TIMEOUTS} timeouts in a row"))
            continue
        try:
            wins[len(history := play(strategy, secret))] += 1
            longest, timeouts, in_order[-1] = max(longest, history, key=len), 0, len(history)
        except _LOSING as error:
            losses.append(Loss(secret, str(error) or type(error).__name__))
            timeouts = timeouts + 1 if isinstance(error, TimeoutError) else 0
    return Record(wins, tuple(losses), perf_counter() - start, longest, bytes(in_order))


def exact_record(difficulty: int, advance: Callable[[int], None], *, hard: bool = False) -> Record:
    """Give our solver's record over every secret."""
    from focdle.solver.census import census  # Only now, because it loads numpy.

    return Record(census(difficulty, advance, hard=hard))

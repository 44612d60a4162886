"""The lecture's contest for bonus marks: every guesser meets the same secrets, with no retries."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Final

from focdle.judge.laws import TASKS
from focdle.judge.runner.program import Function, Program
from focdle.judge.runner.workspace import Source
from focdle.plain import to_strategy
from focdle.spec import draw_secret, random_strategy
from focdle.tournament import Record, compete

GUESSER: Final = "create_better_guess"


@dataclass(frozen=True)
class Entry:
    record: Record | None = None  # Up to and including any first loss.
    borrowed: str = ""  # The calls of our solver that it makes.


@dataclass(frozen=True)
class Place:
    """A student's place in the contest, and in words what came of it."""

    remark: str
    note: str = ""  # In short, what kept a guesser from earning marks.
    mean: float | None = None
    rank: int | None = None
    marks: int = 0


@dataclass(frozen=True)
class Contest:
    seed: int
    time_limit: float  # For all of one guesser's games.
    games: int  # At each difficulty.
    difficulties: tuple[int, ...]
    cuts: tuple[int, int]  # How many earn 2 marks, and how many more earn 1.

    def play(self, source: Source) -> Entry:
        """Play the games in a new process, and stop at the first that is lost."""
        record = Record.empty()
        with Program(source, TASKS, self.seed) as program:
            function = Function(program, GUESSER)
            guesser = function.as_guesser(Random(f"guesses {self.seed}"), self.time_limit)
            for secret in _secrets(self):
                record += compete(to_strategy(guesser, len(secret)), [secret])
                if record.losses or function.borrowed:
                    break
        return Entry(record, ", ".join(sorted(function.borrowed)))

    def task_4(self) -> Record:
        """Play Task 4 by the same rules."""
        rng = Random(f"guesses {self.seed}")
        games = (compete(random_strategy(rng, len(secret)), [secret]) for secret in _secrets(self))
        return sum(games, Record.empty())

    def places(self, entries: Sequence[Entry], task_4: Record) -> list[Place]:
        """Rank the guessers that won every game. Ties share the better rank, and so its marks."""
        own = [entry.record for entry in entries if not entry.borrowed]
        means = sorted(record.mean for record in own if record and not record.losses)

        def place(entry: Entry) -> Place:
            if entry.borrowed:
                return _unranked(f"the guesser calls our solver ({entry.borrowed}), which none may")
            if (record := entry.record) is None:
                return Place(f"There is no {GUESSER} to play.")
            if record.losses:
                loss = record.losses[0]
                return _unranked(f"it must win every game, but on {loss.secret}: {loss.reason}")
            rank = 1 + bisect_left(means, record.mean)
            remark = (
                f"Rank {rank} of {len(means)}, with a mean of {record.mean:.4f} guesses over "
                f"{record.games} games. Task 4 takes {task_4.mean:.4f}."
            )
            if not record.beats(task_4):
                remark += " It does not beat Task 4 by more than sampling error."
                return Place(remark, "no bonus: it does not beat Task 4", record.mean, rank)
            marks = (rank <= self.cuts[0]) + (rank <= sum(self.cuts))
            return Place(remark, "", record.mean, rank, marks)

        return list(map(place, entries))


def _unranked(why: str) -> Place:
    return Place(f"No rank: {why}.", f"no rank: {why}")


@cache
def _secrets(contest: Contest) -> list[str]:
    rng, lengths = Random(f"contest {contest.seed}"), contest.difficulties
    return [str(draw_secret(rng, n).unwrap()) for n in lengths for _ in range(contest.games)]

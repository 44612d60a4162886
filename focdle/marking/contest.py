"""The lecture's contest for bonus marks: every guesser meets the same secrets, with no retries."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Final

from focdle.judge.laws import TASKS
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.program import Function, OurFault, Program
from focdle.judge.runner.workspace import Source
from focdle.judge.runs import Runs, Trouble
from focdle.plain import to_strategy
from focdle.spec import draw_secret, play, random_strategy
from focdle.tournament import Record, compete

GUESSER: Final = "create_better_guess"


@dataclass(frozen=True)
class Scorecard:
    """What came of a guesser's games, in values that JSON can hold."""

    lengths: Sequence[int] = ()  # Of each game, if it won them all.
    loss: str = ""  # Or else the first that it lost, and why.
    borrowed: str = ""  # The calls of our solver that it makes.
    endings: Sequence[Ending] = ()  # Of its calls. Running out of time is a hang.
    finished: Sequence[int] | None = None  # The lengths so far, if it ran out of time.
    seconds: Sequence[float] = ()  # Of its calls, by the end of each difficulty. These vary.
    our_fault: str = ""  # Why it could not play, if that was none of its own doing.

    @property
    def record(self) -> Record:
        return Record(Counter(self.lengths), seconds=0.0)

    @property
    def mean(self) -> float | None:
        return self.record.mean if self.lengths else None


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

    def play(self, source: Source) -> Scorecard:
        try:
            with Runs(source, TASKS, self.seed) as runs:
                return runs.best(self._play, _trouble)[0]
        except OurFault as error:
            return Scorecard(our_fault=str(error))

    def _play(self, program: Program) -> Scorecard:
        """Play the games, and stop at the first that is lost."""
        if GUESSER not in program.functions:
            return Scorecard(loss="it does not load", endings=sorted(program.endings))
        lengths, seconds = list[int](), dict[int, float]()
        with program:
            function = Function(program, GUESSER)
            guesser = function.as_guesser(Random(f"guesses {self.seed}"), self.time_limit)
            for secret in _secrets(self):
                game = compete(to_strategy(guesser, len(secret)), [secret])
                seconds[len(secret)] = function.seconds
                if function.borrowed:
                    return Scorecard(borrowed=", ".join(sorted(function.borrowed)))
                if game.losses:
                    endings = sorted(function.endings | program.endings)
                    lost = Scorecard(endings=endings, seconds=[*seconds.values()])
                    if function.seconds >= self.time_limit:
                        return replace(lost, endings=[*lost.endings, "hung"], finished=lengths)
                    return replace(lost, loss=f"on {secret}: {game.losses[0].reason}")
                lengths.append(game.longest)
        return Scorecard(lengths, seconds=[*seconds.values()])

    def task_4(self) -> Record:
        """Play Task 4 by the same rules."""
        rng = Random(f"guesses {self.seed}")
        games = (play(random_strategy(rng, len(secret)), secret) for secret in _secrets(self))
        return Scorecard(list(map(len, games))).record

    def places(self, cards: Sequence[Scorecard], task_4: Record) -> list[Place]:
        """Rank the guessers that won every game. Ties share the better rank, and so its marks."""
        means = sorted(card.mean for card in cards if card.mean)

        def place(card: Scorecard) -> Place:
            if card.our_fault:
                return _unranked(card.our_fault)
            if card.borrowed:
                return _unranked(f"the guesser calls our solver ({card.borrowed}), which none may")
            if card.finished is not None:
                why = f"it ran out of time, at the limit of {self.time_limit:g} s for all games"
                games = f"{len(card.finished):,} of {task_4.games:,}"
                return Place(f"No rank: {why}. It finished {games}.", f"no rank: {why}")
            if card.loss:
                return _unranked(f"it must win every game, but {card.loss}")
            if not card.lengths:
                return Place(f"There is no {GUESSER} to play.")
            record = card.record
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

        return list(map(place, cards))


def _trouble(card: Scorecard) -> Trouble:
    if card.lengths or card.finished:
        return Trouble(wrongness=0 if card.lengths else 1)
    return Trouble.stopped(has_answered=bool(card.borrowed) or "returned" in card.endings)


def _unranked(why: str) -> Place:
    return Place(f"No rank: {why}.", f"no rank: {why}")


@cache
def _secrets(contest: Contest) -> list[str]:
    rng, lengths = Random(f"contest {contest.seed}"), contest.difficulties
    return [str(draw_secret(rng, n).unwrap()) for n in lengths for _ in range(contest.games)]

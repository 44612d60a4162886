"""The results of `focdle bench`, as text and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import ceil
from typing import Final

from focdle.shell.terminal import count, fits, say, table
from focdle.spec import show
from focdle.spec.game import MAX_GUESSES
from focdle.tournament import LUCK, Record

_HEADER: Final = ("strategy", "difficulty", "games", "mean", "s.e.", "longest", "lost", "time")
_BLOCK: Final = (
    "{} at difficulty {}\n  {} games, mean {}\n  s.e. {}, longest {}\n  lost {}, time {}"
)
_LOSSES_SHOWN: Final = 5


@dataclass(frozen=True)
class Standing:
    strategy: str
    difficulty: int
    record: Record
    yardstick: Record | None = None  # The lecture's strategy, in the same run.
    gap: float | None = None  # Guesses behind the leader at this difficulty.
    gap_error: float | None = None

    @property
    def is_users(self) -> bool:
        return self.strategy not in ("better", "lecture")

    @property
    def time_ratio(self) -> float | None:
        ours, theirs = self.record, self.yardstick
        if not (ours.seconds and theirs and theirs.seconds):
            return None
        return ours.seconds / ours.games / (theirs.seconds / theirs.games)


def standings_json(
    seed: int | None, hard: bool, standings: list[Standing], not_loaded: dict[str, str]
) -> str:
    results = [
        {
            "strategy": standing.strategy,
            "difficulty": standing.difficulty,
            "games": standing.record.games,
            "mean": standing.record.mean,
            "standard_error": standing.record.standard_error,
            "longest": standing.record.longest,
            "histogram": dict(sorted(standing.record.wins.items())),
            "time_ratio": standing.time_ratio,
            "losses": [asdict(loss) for loss in standing.record.losses],
            "longest_game": list(map(show, standing.record.longest_game)) or None,
            "gap": standing.gap,
            "gap_error": standing.gap_error,
        }
        for standing in standings
    ]
    answer = {"seed": seed, "results": results, "hard": hard, "not_loaded": not_loaded}
    return json.dumps(answer, indent=2)


def show_standings(standings: list[Standing], hard: bool) -> None:
    """Show each standing's histogram and losses, then all their figures, the lowest mean first."""
    ranked = sorted(standings, key=lambda standing: (standing.difficulty, standing.record.mean))
    lines = [line for standing in ranked for line in _details(standing)]
    lines += table(_HEADER, list(map(_figures, ranked)), _BLOCK)
    lines += [_gap_line(standing) for standing in ranked if standing.gap is not None]
    if any(s.is_users for s in standings) and any(s.strategy == "lecture" for s in standings):
        lines.append("Only lecture has retries. In the contest, Task 4 has none and takes longer.")
    if hard:
        lines.append("better played in hard mode.")
    if any(standing.time_ratio for standing in standings):
        lines.append("Time is per game, as a ratio to the lecture's strategy in this run.")
    if any(standing.record.losses for standing in standings):
        lines.append(f"A lost game counts as {MAX_GUESSES} guesses.")
    say("\n".join(lines))


def _gap_line(standing: Standing) -> str:
    gap, error = standing.gap or 0, standing.gap_error
    start = f"{standing.strategy} at {standing.difficulty} is {gap:.2f}"
    if error is None:
        return f"{start} behind: in one game, this could be luck."
    verdict = "is more than" if gap > LUCK * error else "could be"
    return f"{start} ± {error:.2f} behind: this {verdict} luck."


def _figures(standing: Standing) -> tuple[object, ...]:
    record, error, ratio = standing.record, standing.record.standard_error, standing.time_ratio
    return (
        standing.strategy,
        standing.difficulty,
        f"{record.games:,}",
        f"{record.mean:.4f}",
        "-" if error is None else f"{error:.4f}",
        record.longest,
        len(record.losses),
        "-" if ratio is None else f"{ratio:.2f}x",
    )


def _details(standing: Standing) -> Iterator[str]:
    wins, losses = standing.record.wins, standing.record.losses
    yield f"{standing.strategy} at difficulty {standing.difficulty}: guesses, and games won"
    bar = 40 if fits(56) else 20
    for guesses, games in sorted(wins.items()):
        yield f"{guesses:>4} {games:>10,} {'#' * ceil(bar * games / standing.record.games)}"
    for loss in losses[:_LOSSES_SHOWN]:
        yield f"  lost {loss.secret}: {loss.reason}"
    if len(losses) > _LOSSES_SHOWN:
        yield f"  and {count(len(losses) - _LOSSES_SHOWN, 'more lost game')}: --json lists them all"
    if standing.is_users and standing.record.longest_game:
        yield "Its longest win, which focdle review can read:"
        yield from map(show, standing.record.longest_game)
    yield ""

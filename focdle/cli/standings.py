"""The results of `focdle bench`, as text and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import ceil
from typing import Final

from focdle.cli.terminal import count
from focdle.spec.game import MAX_GUESSES
from focdle.tournament import Record

_BAR_WIDTH: Final = 40
_LOSSES_SHOWN: Final = 5


@dataclass(frozen=True)
class Standing:
    strategy: str
    difficulty: int
    record: Record
    yardstick: Record | None = None  # The lecture's strategy, in the same run.

    @property
    def time_ratio(self) -> float | None:
        ours, theirs = self.record, self.yardstick
        if not (ours.seconds and theirs and theirs.seconds):
            return None
        return ours.seconds / ours.games / (theirs.seconds / theirs.games)


def standings_json(seed: int | None, standings: list[Standing]) -> str:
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
        }
        for standing in standings
    ]
    return json.dumps({"seed": seed, "results": results}, indent=2)


def standings_text(standings: list[Standing]) -> str:
    """Give each standing's histogram and losses, then all their figures as one table."""
    width = max(len(name) for name in ["strategy", *(s.strategy for s in standings)])
    layout = f"{{:<{width}}} {{:>10}} {{:>10}} {{:>8}} {{:>7}} {{:>7}} {{:>5}} {{:>6}}"
    header = ("strategy", "difficulty", "games", "mean", "s.e.", "longest", "lost", "time")
    lines = [line for standing in standings for line in _details(standing)]
    lines += [layout.format(*cells) for cells in [header, *map(_figures, standings)]]
    if any(standing.time_ratio for standing in standings):
        lines.append("Time is per game, as a ratio to the lecture's strategy in this run.")
    if any(standing.record.losses for standing in standings):
        lines.append(f"A lost game counts as {MAX_GUESSES} guesses.")
    return "\n".join(lines)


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
    for guesses, games in sorted(wins.items()):
        yield f"{guesses:>4} {games:>10,} {'#' * ceil(_BAR_WIDTH * games / standing.record.games)}"
    for loss in losses[:_LOSSES_SHOWN]:
        yield f"  lost {loss.secret}: {loss.reason}"
    if len(losses) > _LOSSES_SHOWN:
        yield f"  and {count(len(losses) - _LOSSES_SHOWN, 'more lost game')}: --json lists them all"
    yield ""

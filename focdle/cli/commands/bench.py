"""`focdle bench`: strategies meet the same secrets."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from random import Random
from typing import Annotated, Final

import typer
from returns.curry import partial

from focdle.cli.commands.options import Difficulties, FixedSeed, Hard
from focdle.cli.commands.strategies import STRATEGY_HELP, Entrant, check_hard, open_entrant
from focdle.cli.display.standings import Standing, show_standings, standings_json
from focdle.judge.runner.files import UnreadableFile
from focdle.shell.entry import Json, whole_number
from focdle.shell.terminal import BadInput, progress, say_verbatim, warn
from focdle.spec import Strategy
from focdle.spec.equation import DIFFICULTIES
from focdle.tournament import Record, compete, draw_secrets, exact_record, lecture_strategy

_MAX_GAMES: Final = 1_000_000
_YARDSTICK_GAMES: Final = 30  # The lecture's strategy plays these for timing, if it is not entered.


def bench(
    difficulty: Difficulties = None,
    games: Annotated[
        int, whole_number("Games at each difficulty.", range(1, _MAX_GAMES + 1))
    ] = 100,
    seed: FixedSeed = 0,
    strategy: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Repeatable: {STRATEGY_HELP}")
    ] = None,
    every_secret: Annotated[
        bool, typer.Option("--all", help="Play our solver on every secret, in place of --games.")
    ] = False,
    hard: Hard = False,
    as_json: Json = False,
) -> None:
    """Compare strategies on the same secrets.

    By default they are better and lecture. A lost game counts as 100 guesses.

    \b
    Examples:
      focdle bench --difficulty 10 --games 500
      focdle bench --strategy better --strategy mine.py:create_better_guess
      focdle bench --all --difficulty 8
    """
    difficulties = sorted(set(difficulty or DIFFICULTIES))
    names = list(dict.fromkeys(strategy or ["better", "lecture"]))
    if every_secret and strategy and names != ["better"]:
        raise BadInput("--all walks the decision tree of the better strategy, and of no other")
    check_hard(names, hard)
    entrants, not_loaded = {}, {}
    with ExitStack() as stack:
        for name in names:
            try:
                entrants[name] = stack.enter_context(open_entrant(name, seed, hard))
            except (UnreadableFile, OSError) as error:
                not_loaded[name] = str(error)
                warn(f"{name} did not load: {error}")
        if every_secret:
            standings = _exact(difficulties, hard)
        else:
            standings = _sampled(entrants, difficulties, games, seed) if entrants else []
        firsts = {s.strategy: s.record.losses[0].secret for s in standings[::-1] if s.record.losses}
        seeds = range(seed, seed + games)
        replays = [_replay(n, entrants[n], firsts[n], seeds) for n in firsts if not as_json]
    if standings and as_json:
        say_verbatim(standings_json(None if every_secret else seed, hard, standings, not_loaded))
    elif standings:
        show_standings(standings, hard)
        for replay in replays:
            say_verbatim(replay)
    raise typer.Exit(2 if not_loaded else 0)


def _exact(difficulties: list[int], hard: bool) -> list[Standing]:
    from focdle.solver.table import secret_count  # Only now, as it loads numpy.

    with progress(sum(map(secret_count, difficulties))) as advance:
        return [
            Standing("better", n, exact_record(n, partial(advance, f"difficulty {n}"), hard=hard))
            for n in difficulties
        ]


def _sampled(
    entrants: dict[str, Entrant], difficulties: list[int], games: int, seed: int
) -> list[Standing]:
    standings = []
    with progress(len(entrants) * len(difficulties) * games) as advance:
        for length in difficulties:
            secrets = draw_secrets(seed, length, games)
            chance = partial(Random, f"guesses {seed}")  # Unrelated to the draw of the secrets.
            records = {
                name: entrant(
                    chance(),
                    length,
                    partial(_counted, partial(advance, f"{name} at {length}"), secrets),
                )
                for name, entrant in entrants.items()
            }
            yardstick = records.get("lecture") or compete(
                lecture_strategy(chance(), length), secrets[:_YARDSTICK_GAMES]
            )
            leader = min(records.values(), key=lambda record: record.mean)
            for name, record in records.items():
                gap = () if record is leader else record.behind(leader)
                standings.append(Standing(name, length, record, yardstick, *gap))
    return standings


def _replay(name: str, entrant: Entrant, secret: str, seeds: range) -> str:
    """Find a seed with which `solve` loses too, as a strategy may draw random numbers."""
    command = f'focdle solve "{secret}" --strategy {shlex.quote(name)}'
    for seed in seeds:
        if entrant(Random(seed), len(secret), partial(compete, secrets=(secret,))).losses:
            return f"To see its first loss: {command} --seed {seed}"
    return f"Its first loss did not happen again, but you can try: {command}"


def _counted(advance: Callable[[int], None], secrets: list[str], strategy: Strategy) -> Record:
    def each() -> Iterator[str]:
        advance(0)
        for secret in secrets:
            yield secret
            advance(1)

    return compete(strategy, each())

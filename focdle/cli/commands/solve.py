"""`focdle solve`: watch a strategy play one game."""

from functools import cache
from random import Random
from typing import Annotated

import typer
from returns.curry import partial

from focdle.cli.advice import remaining
from focdle.cli.boards.notation import read_symbols
from focdle.cli.commands.options import DEFAULT_DIFFICULTY, Difficulty, Hard
from focdle.cli.commands.strategies import STRATEGY_HELP, check_hard, open_entrant
from focdle.cli.display.tiles import show_board
from focdle.shell.entry import Seed
from focdle.shell.terminal import BadInput, count, say, warn
from focdle.spec import History, Row, Strategy, colour_guess, is_win
from focdle.spec.game import as_guess, secret_text
from focdle.tasks import create_secret
from focdle.tournament import Record, compete


def solve(
    secret: Annotated[
        str | None, typer.Argument(help="An equation. Without one, one is drawn.")
    ] = None,
    difficulty: Difficulty = None,
    seed: Seed = None,
    strategy: Annotated[str, typer.Option(metavar="NAME", help=STRATEGY_HELP)] = "better",
    hard: Hard = False,
) -> None:
    """Watch the solver find a secret.

    \b
    Examples:
      focdle solve "25+4*12=73"
      focdle solve --difficulty 12 --seed 1 --strategy lecture
    """
    check_hard([strategy], hard)
    rng = Random(seed)
    if secret is None:
        secret = create_secret(difficulty or DEFAULT_DIFFICULTY, rng=rng)
    secret = secret_text(read_symbols(secret))
    length = len(secret)
    if difficulty not in (None, length):
        raise BadInput(f"the secret has length {length}, but the difficulty is {difficulty}")
    attempts = list[tuple[Record, list[Row]]]()

    def game(player: Strategy) -> Record:
        rows = list[Row]()
        attempts.append((record := compete(partial(_noted, player, secret, rows), [secret]), rows))
        return record

    with open_entrant(strategy, seed or 0, hard) as entrant:
        record = entrant(rng, length, game)
    rows = next(tuple(rows) for attempt, rows in attempts if attempt is record)

    say(f"Difficulty {length}: {count(remaining(length, ()), 'secret')}")
    left = cache(partial(remaining, length))  # A loser may make one guess over and over.
    boards = (tuple(dict.fromkeys(rows[: n + 1])) for n, row in enumerate(rows) if not is_win(row))
    show_board(rows, [f"{left(board):,} left" for board in boards])
    if record.losses:
        warn(f"{strategy} lost on {secret}: {record.losses[0].reason}")
        raise typer.Exit(1)
    say(f"Solved {secret} in {count(len(rows), 'guess', 'guesses')}.")


def _noted(strategy: Strategy, secret: str, rows: list[Row], history: History) -> str:
    """Keep each row as it is played, as `play` gives none if the game is lost."""
    guess = as_guess(len(secret), strategy(history))
    rows.append(colour_guess(secret, guess))
    return guess

"""`focdle solve`: watch a strategy play one game."""

from random import Random
from typing import Annotated

import typer

from focdle.cli.advice import remaining
from focdle.cli.boards.notation import read_symbols
from focdle.cli.commands.options import DEFAULT_DIFFICULTY, Difficulty, Hard
from focdle.cli.commands.strategies import STRATEGY_HELP, check_hard, open_entrant
from focdle.cli.display.tiles import show_board
from focdle.shell.entry import Seed
from focdle.shell.terminal import BadInput, count, say, warn
from focdle.spec import play
from focdle.spec.game import secret_text
from focdle.tasks import create_secret
from focdle.tournament import LOSING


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
    with open_entrant(strategy, seed or 0, hard) as entrant:
        try:
            history = play(entrant(rng, length), secret)
        except LOSING as error:
            warn(f"{strategy} lost on {secret}: {error}")
            raise typer.Exit(1) from error

    say(f"Difficulty {length}: {count(remaining(length, ()), 'secret')}")
    left = (remaining(length, history[:rows]) for rows in range(1, len(history)))
    show_board(history, [f"{secrets:,} left" for secrets in left])
    say(f"Solved {secret} in {count(len(history), 'guess', 'guesses')}.")

"""`mastermind bench`: each strategy plays every secret."""

import json

import typer
from rich.console import Console
from rich.progress import track

from mastermind.cli.options import DEFAULT_LENGTH, Json, Length
from mastermind.cli.terminal import say
from mastermind.solver.tree import CHOOSERS, game_lengths


def bench(length: Length = None, as_json: Json = False) -> None:
    """Compare the solver with simpler strategies, on every secret.

    They are most entropy, Knuth's minimax, and the first candidate.

    \b
    Examples:
      mastermind bench --length 5
      mastermind bench --length 8 --json
    """
    length = length or DEFAULT_LENGTH
    secrets, errors = 3**length, Console(stderr=True)
    results = []
    for name, chooser in CHOOSERS.items():
        walk = game_lengths(chooser, length)
        games = list(
            track(
                walk, name, secrets, console=errors, transient=True, disable=not errors.is_terminal
            )
        )
        total = sum(games)
        results.append(
            {"strategy": name, "total": total, "mean": total / secrets, "longest": max(games)}
        )
    if as_json:
        typer.echo(json.dumps({"length": length, "secrets": secrets, "results": results}, indent=2))
        return
    say(f"Guesses over all {secrets:,} secrets of length {length}")
    say("strategy    total    mean  longest")
    for result in results:
        say("{strategy:<8} {total:>8} {mean:>7.4f} {longest:>8}".format(**result))

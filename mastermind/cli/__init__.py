"""The `mastermind` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from mastermind.cli import assist, bench, games
from mastermind.cli.terminal import say, warn

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (games.solve, games.play, assist.assist, bench.bench):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"mastermind {version('focdle')}")  # The two games ship as one distribution.
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find a hidden list of red, green and blue, told only how many positions match.

    \b
    Examples:
      mastermind solve RRGB
      mastermind play --length 5
      mastermind assist board.txt
    """


def main() -> None:
    """Run the command. Bad input is a message and exit status 2."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="mastermind")
    except (ValueError, OSError) as error:
        warn(f"mastermind: {error}")
        sys.exit(2)

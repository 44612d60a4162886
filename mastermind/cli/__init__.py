"""The `mastermind` command."""

import io
import signal
import sys
from typing import Annotated

import typer

from mastermind._startup import leave_at_once
from mastermind.cli import assist, bench, check, games
from mastermind.cli.terminal import say, warn

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (games.solve, games.play, assist.assist, bench.bench, check.check):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # Only now, as it is slow to load.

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
        if signal.getsignal(signal.SIGINT) is leave_at_once:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that children are stopped.
        app(prog_name="mastermind", windows_expand_args=False)  # A `*` is never a file pattern.
    except KeyboardInterrupt:
        sys.exit(130)
    except (ValueError, OSError) as error:
        warn(f"mastermind: {error}")
        sys.exit(2)

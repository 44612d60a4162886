"""How a command starts and ends, and the options that both games have."""

import io
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from focdle.shell.terminal import say, warn

Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed repeats a run.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
BoardFile = Annotated[Path | None, typer.Argument(help="One turn a line. - is standard input.")]
ListAll = Annotated[bool, typer.Option("--all", help="List every secret that is left.")]


def make_app(name: str, about: str, *commands: Callable[..., None]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for command in commands:
        app.command()(command)

    def show_version(asked: bool) -> None:
        if asked:
            from importlib.metadata import version  # Only now, as it is slow to load.

            say(f"{name} {version('focdle')}")  # The two games ship as one distribution.
            raise typer.Exit

    option = typer.Option("--version", callback=show_version, help="Show the version and exit.")

    @app.callback(help=about)
    def root(_: Annotated[bool, option] = False) -> None:
        pass

    return app


def run(name: str, app: typer.Typer) -> None:
    """Run a command. Bad input is a message and exit status 2."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that children are stopped.
        app(prog_name=name, windows_expand_args=False)  # A `*` is never a file pattern.
    except KeyboardInterrupt:
        sys.exit(130)
    except (ValueError, OSError, MemoryError) as error:
        warn(f"{name}: {str(error) or 'out of memory'}")
        sys.exit(2)

"""How a command starts and ends, and the options that both games have."""

import atexit
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from errno import EINVAL, EPIPE
from pathlib import Path
from typing import Annotated

import typer

from focdle.shell.terminal import say, warn


def whole_number(about: str, within: range | None = None) -> object:
    """Make an option that says in plain words what it takes."""
    least, most = (within[0], within[-1]) if within else (None, None)

    def read(text: str | int) -> int:
        with suppress(ValueError):
            number = int(re.sub(r"\.0+$", "", str(text)))
            if within is None or number in within:
                return number
        limits = "" if within is None else f" from {least:,} to {most:,}"
        raise typer.BadParameter(f"{text!r} is not a whole number{limits}")

    return typer.Option(parser=read, min=least, max=most, metavar="N", help=about)


Seed = Annotated[int | None, whole_number("The same seed repeats a run.")]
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
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only spin.
    atexit.register(gc.freeze)  # A last search for garbage would take a fifth of a short command.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for size in ("COLUMNS", "LINES"):  # Some CI systems set these to 0, which leaves no room.
        if not re.fullmatch(r"[1-9][0-9]*", os.environ.get(size, "1")):
            del os.environ[size]
    try:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that children are stopped.
        app(prog_name=name, windows_expand_args=False)  # A `*` is never a file pattern.
    except KeyboardInterrupt:
        sys.exit(130)
    except (ValueError, OSError, MemoryError, ImportError) as error:
        if _is_a_closed_pipe(error):
            sys.stdout = sys.stderr = None  # Or else Python would try to flush them, and complain.
            sys.exit(1)
        warn(f"{name}: {str(error) or 'out of memory'}")
        sys.exit(2)


def _is_a_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument. It says that of a path too, but then it names it."""
    return isinstance(error, OSError) and error.errno in (EPIPE, EINVAL) and not error.filename

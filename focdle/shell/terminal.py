"""Talking to the user. No text is read as markup, and no control character is passed on."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from itertools import chain, islice
from threading import Timer
from typing import Final

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

# Controls but for the line break, separators of lines, changes of direction, and lone surrogates.
_ACTIVE: Final = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class BadInput(ValueError):
    """The command cannot go on with what it was given."""


def console(*, stderr: bool = False) -> Console:
    """Make a console that wraps words on a terminal, and leaves lines whole in a pipe."""
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.soft_wrap = not made.is_terminal
    return made


def say(text: str | Text = "", *, stderr: bool = False) -> None:
    """Write a result, by default to standard output."""
    console(stderr=stderr).print(printable(text) if isinstance(text, str) else text)


def warn(message: str) -> None:
    """Write a message to standard error."""
    say(message, stderr=True)


def say_verbatim(text: str) -> None:
    """Write what may be pasted or parsed, and so must not be wrapped."""
    console().print(printable(text), soft_wrap=True)


def stream(*parts: Iterable[str]) -> None:
    """Write our own plain text to standard output as it is made, however much there is."""
    pieces = chain(*parts)
    while batch := "".join(islice(pieces, 4096)):
        sys.stdout.write(batch)
    sys.stdout.flush()


def fits(width: int, *, stderr: bool = False) -> bool:
    """Tell whether a line of this width is shown whole. In a pipe it is, unless COLUMNS is set."""
    screen = console(stderr=stderr)
    return width <= screen.width or not (screen.is_terminal or "COLUMNS" in os.environ)


def table(header: Sequence[str], rows: Sequence[Sequence[object]], block: str) -> list[str]:
    """Lay rows out in columns or, on a narrow screen, each in a block of this form."""
    cells = [list(map(str, row)) for row in [header, *rows]]
    first, *others = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, others)]) for name, *rest in cells]
    return lines if fits(len(lines[0])) else [block.format(*row) for row in rows]


def printable(text: str) -> str:
    """Spell out each character that a terminal would act on, or that cannot be written."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def count(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun.

    >>> count(1, "secret"), count(2233, "secret"), count(3, "guess", "guesses")
    ('1 secret', '2,233 secrets', '3 guesses')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def is_interactive() -> bool:
    """Tell whether a person is typing the input."""
    return sys.stdin is not None and sys.stdin.isatty()


def replies(prompt: Callable[[], str] = lambda: "> ") -> Iterator[str]:
    """Yield each line that is typed, until the input ends. Only a person is prompted."""
    if is_interactive() and sys.stdout.isatty():
        with suppress(ImportError):
            import_module("readline")  # Gives `input` arrow keys and a history.
    while sys.stdin is not None:
        try:
            yield input(prompt() if is_interactive() else "")
        except (EOFError, KeyboardInterrupt) as ending:
            if is_interactive():
                say()  # Or else the shell's prompt would follow ours on one line.
            if isinstance(ending, EOFError):
                return
            raise


@contextmanager
def progress(total: int, after_seconds: float = 0) -> Iterator[Callable[[str, int], None]]:
    """Show a bar on a terminal. What is yielded names the work in hand and counts steps done."""
    errors = console(stderr=True)
    label = TextColumn("{task.description}", markup=False)
    columns = (label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=errors, transient=True)
    task = bar.add_task("", total=total)
    with ExitStack() as stack:
        if errors.is_terminal:
            stack.callback(bar.stop)
            (timer := Timer(after_seconds, bar.start)).start()
            stack.callback(timer.join)
            stack.callback(timer.cancel)
        yield lambda work, steps: bar.update(task, description=printable(work), advance=steps)

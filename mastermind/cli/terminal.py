"""Talking to the user. No text is read as markup, and no control character is passed on."""

import sys
from collections.abc import Iterator
from typing import Final

from rich.console import Console
from rich.text import Text

from mastermind.game import History
from mastermind.solver.choice import remaining
from mastermind.spec import Colour

_STYLES: Final = {
    Colour.RED: "bold bright_white on red3",
    Colour.GREEN: "bold bright_white on dark_green",
    Colour.BLUE: "bold bright_white on blue3",
}


class BadInput(ValueError):
    """The command cannot go on with what it was given."""


def say(text: str | Text = "", *, stderr: bool = False) -> None:
    """Write a result to standard output."""
    if isinstance(text, str):
        text = Text("".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text))
    console = Console(stderr=stderr)
    console.print(text, soft_wrap=not console.is_terminal)


def warn(message: str) -> None:
    """Write a message to standard error."""
    say(message, stderr=True)


def show_board(history: History) -> None:
    """Show each turn, and how many lists it left."""
    for number, turn in enumerate(history, start=1):
        tiles = ((colour.value, _STYLES[colour]) for colour in turn.guess)
        left = len(remaining(history[:number], len(turn.guess)))
        note = "" if turn.matches == len(turn.guess) else f", {left:,} left"
        say(Text.assemble(f"{number:>2} ", *tiles, f" {turn.matches} right{note}"))


def guesses(history: History) -> str:
    """Count the turns in words."""
    return "1 guess" if len(history) == 1 else f"{len(history)} guesses"


def is_interactive() -> bool:
    """Tell whether a person is typing the input."""
    return sys.stdin is not None and sys.stdin.isatty()


def replies() -> Iterator[str]:
    """Yield each line that is not blank, until the input ends."""
    while sys.stdin is not None:
        try:
            reply = input("> " if is_interactive() else "")
        except EOFError:
            if is_interactive():
                say()
            return
        if reply.strip():
            yield reply

"""How a board looks. Colour is never the only signal."""

from typing import Final

from rich.text import Text

from focdle.shell.terminal import say
from mastermind.cli.advice import count_remaining
from mastermind.game import History
from mastermind.spec import Colour

_STYLES: Final = {
    Colour.RED: "bold bright_white on red3",
    Colour.GREEN: "bold bright_white on dark_green",
    Colour.BLUE: "bold bright_white on blue3",
}


def show_board(history: History, *, stderr: bool = False) -> None:
    """Show each turn, and how many lists it left."""
    for number, turn in enumerate(history, start=1):
        tiles = ((colour.value, _STYLES[colour]) for colour in turn.guess)
        left = count_remaining(len(turn.guess), history[:number])
        note = "" if turn.matches == len(turn.guess) else f", {left:,} left"
        say(Text.assemble(f"{number:>2} ", *tiles, f" {turn.matches} right{note}"), stderr=stderr)

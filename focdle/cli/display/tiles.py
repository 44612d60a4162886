"""How a board looks. Colour is never the only signal."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Final

from rich.text import Text

from focdle.cli.advice import known_symbols
from focdle.shell.terminal import console, fits, say
from focdle.spec import Colour, History
from focdle.spec.clues import marks_of

_SQUARES: Final = {Colour.GREEN: "🟩", Colour.YELLOW: "🟨", Colour.GREY: "⬛"}
_STYLES: Final = {
    Colour.GREEN: "bold bright_white on dark_green",
    Colour.YELLOW: "bold grey0 on gold1",
    Colour.GREY: "bright_white on grey30",
    None: "",
}
_KNOWLEDGE: Final = {
    Colour.GREEN: "Placed",
    Colour.YELLOW: "Present",
    Colour.GREY: "Absent",
    None: "Untried",
}


def show_board(history: History, notes: Sequence[str] = (), *, stderr: bool = False) -> None:
    """Show numbered rows: the tiles, the same colours as letters, and a note on each if given."""
    screen, longest = console(stderr=stderr), max(map(len, notes), default=0)
    for number, (row, note) in enumerate(zip_longest(history, notes), start=1):
        has_colour = screen.color_system and not screen.no_color
        pad = " " if has_colour and fits(6 + 4 * len(row) + longest, stderr=stderr) else ""
        tiles = ((f"{pad}{c.symbol}{pad}", _STYLES[c.colour] if has_colour else "") for c in row)
        line = Text.assemble(f"{number:>2} ", *tiles, f" {marks_of(row)}")
        if note:
            line += f"  {note}" if fits(len(line) + 2 + longest) else f"\n   {note}"
        say(line, stderr=stderr)


def symbols_line(history: History) -> Text:
    """Group the 15 symbols by what is known of them."""
    known = known_symbols(history)
    groups = {colour: [s for s in known if known[s] is colour] for colour in _KNOWLEDGE}
    parts = [
        Text.assemble(f"{_KNOWLEDGE[colour]}: ", (" ".join(symbols), _STYLES[colour]))
        for colour, symbols in groups.items()
        if symbols
    ]
    return Text("   " if fits(sum(len(part) + 3 for part in parts)) else "\n").join(parts)


def share_grid(history: History) -> str:
    """Draw the colours alone: as emoji, or as letters where the console has no emoji."""
    grid = "\n".join("".join(_SQUARES[clue.colour] for clue in row) for row in history)
    try:
        grid.encode(console().encoding)
    except UnicodeEncodeError:
        return "\n".join(map(marks_of, history))
    return grid

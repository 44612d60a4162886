"""How a board looks. Colour is never the only signal."""

from typing import Final

from rich.text import Text

from focdle.cli.advice import known_symbols
from focdle.cli.terminal import console
from focdle.plain import to_marks
from focdle.spec import Colour, History, Row
from focdle.spec.clues import guess_of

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


def row_line(number: int, row: Row, note: str = "") -> Text:
    """Show a numbered row: its tiles, then the same colours as letters."""
    screen = console()
    if screen.no_color or screen.color_system is None:
        tiles = Text(guess_of(row))
    else:
        tiles = Text.assemble(*((f" {clue.symbol} ", _STYLES[clue.colour]) for clue in row))
    return Text.assemble(f"{number:>2} ", tiles, f" {to_marks(row)}", f"  {note}" if note else "")


def symbols_line(history: History) -> Text:
    """Group the 15 symbols by what is known of them."""
    known = known_symbols(history)
    groups = {colour: [s for s in known if known[s] is colour] for colour in _KNOWLEDGE}
    return Text("   ").join(
        Text.assemble(f"{_KNOWLEDGE[colour]}: ", (" ".join(symbols), _STYLES[colour]))
        for colour, symbols in groups.items()
        if symbols
    )


def share_grid(history: History) -> str:
    """Draw the colours alone: as emoji, or as letters where the console has no emoji."""
    grid = "\n".join("".join(_SQUARES[clue.colour] for clue in row) for row in history)
    try:
        grid.encode(console().encoding)
    except UnicodeEncodeError:
        return "\n".join(map(to_marks, history))
    return grid

"""The rules in a player's words. Positions count from 1, as people count them."""

from returns.pipeline import is_successful

from focdle.spec import (
    At,
    AtLeast,
    Clue,
    Colour,
    Exactly,
    History,
    NotAt,
    Restriction,
    Row,
    parse,
    unmet,
)


def why_not_hard(history: History, guess: str) -> str | None:
    """Name a rule or a row that a guess breaks, unless it is a true equation that fits the rows."""
    if not is_successful(parsed := parse(guess)):
        return str(parsed.failure())
    for number, row in enumerate(history, start=1):
        if broken := unmet((row,), guess):
            # That a symbol is nowhere tells a player more than that it is not in one place.
            plainest = max(broken, key=lambda each: each == Exactly(each.symbol, 0))
            return f"row {number} showed that {_in_words(plainest)}"
    return None


def _in_words(restriction: Restriction) -> str:
    match restriction:
        case At(symbol, position):
            return f"position {position + 1} is {symbol}"
        case NotAt(symbol, position):
            return f"position {position + 1} is not {symbol}"
        case Exactly(symbol, 0):
            return f"there is no {symbol}"
        case AtLeast(symbol, count) | Exactly(symbol, count):
            bound = "exactly" if isinstance(restriction, Exactly) else "at least"
            copies = f"is {bound} one" if count == 1 else f"are {bound} {count} copies of"
            return f"there {copies} {symbol}"


def explain_clue(row: Row, clue: Clue) -> str:
    """Say why a cell has its colour. It tells no more than the row."""
    symbol = f"'{clue.symbol}'"
    found = [c for c in row if c.symbol == clue.symbol and c.colour is not Colour.GREY]
    if clue.colour is Colour.GREEN:
        return f"the secret has {symbol} here"
    if clue.colour is Colour.YELLOW:
        earlier = [c for c in found if c.colour is Colour.GREEN or c.position < clue.position]
        if not earlier:
            return f"the secret has {symbol}, but not here"
        return f"the secret has another {symbol} besides {_cells(earlier)}, but not here"
    if not found:
        return f"the secret has no {symbol}"
    return f"the secret has only {len(found)} of {symbol}, already claimed by {_cells(found)}"


def _cells(clues: list[Clue]) -> str:
    return " and ".join(f"the {clue.colour.value} at {clue.position + 1}" for clue in clues)

"""What a board tells its player: the secrets left, why there are none, and what colours mean."""

from dataclasses import dataclass
from typing import Final

from focdle.solver.candidates import fitting_secrets, late_yellows
from focdle.solver.packed import unpack
from focdle.solver.player import best_guess, hard_guess
from focdle.solver.search import spread_sample
from focdle.spec import Clue, Colour, History, Row
from focdle.spec.equation import SYMBOLS

MAX_EXAMPLES: Final = 20


@dataclass(frozen=True)
class Advice:
    remaining: int
    candidates: tuple[str, ...]  # Up to `MAX_EXAMPLES` of those that remain.
    next_guess: str


def advise(difficulty: int, history: History, *, hard: bool = False) -> Advice:
    """Sum up a board that some secret fits."""
    secrets = fitting_secrets(difficulty, history)
    examples = (unpack(int(secret), difficulty) for secret in spread_sample(MAX_EXAMPLES, secrets))
    guess = (hard_guess if hard else best_guess)(difficulty, history)
    return Advice(len(secrets), tuple(examples), guess)


def remaining(difficulty: int, history: History) -> int:
    """Count the secrets that fit."""
    return len(fitting_secrets(difficulty, history))


def clashing_rows(difficulty: int, history: History) -> list[int]:
    """Find the indices of rows that no secret fits, none of which can be spared. May be none."""
    for index, row in enumerate(history):
        if len(row) != difficulty or late_yellows(row):
            return [index]
    if remaining(difficulty, history):
        return []
    needed = list(range(len(history)))
    for index in reversed(range(len(history))):
        others = [other for other in needed if other != index]
        if not remaining(difficulty, tuple(history[other] for other in others)):
            needed = others
    return needed


def explain_clash(difficulty: int, history: History, clash: list[int]) -> str:
    """Put the result of `clashing_rows` into words."""
    *others, last = (index + 1 for index in clash)
    row = history[clash[-1]]
    if others:
        rows = f"{', '.join(map(str, others))} and {last}"
        return f"rows {rows} clash: each fits some FoCdle, but none fits them together"
    if len(row) != difficulty:
        return f"row {last} has {len(row)} symbols, but the difficulty is {difficulty}"
    if late := late_yellows(row):
        return (
            f"no secret can colour row {last} so: the leftmost {late[0].symbol} would be the yellow"
        )
    return f"no FoCdle fits row {last}"


def known_symbols(history: History) -> dict[str, Colour | None]:
    """Give each symbol the best colour that it has had, or None if it is untried."""
    seen = {(clue.symbol, clue.colour) for row in history for clue in row}
    return {s: next((colour for colour in Colour if (s, colour) in seen), None) for s in SYMBOLS}


def explain_clue(row: Row, clue: Clue) -> str:
    """Say why a cell has its colour, counting positions from 1. It tells no more than the row."""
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

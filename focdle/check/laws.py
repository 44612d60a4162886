"""What each function must return, and in words the rule that a wrong value breaks."""

from collections import Counter

from returns.pipeline import is_successful

from focdle.check.subject import Breach
from focdle.plain import Info
from focdle.spec import History, parse
from focdle.spec.equation import DIFFICULTIES, SYMBOLS
from focdle.spec.restrictions import At, NotAt, Restriction, broken_by, restrictions
from focdle.tasks import NOT_POSSIBLE, set_colors


def secret_law(difficulty: int, value: object) -> Breach | None:
    """Task 1 returns a FoCdle of the asked length, or gives up with the lecture's message."""
    if value == NOT_POSSIBLE:
        return None
    possible = difficulty in DIFFICULTIES
    expected = f"a FoCdle of length {difficulty}" if possible else repr(NOT_POSSIBLE)
    if not isinstance(value, str) or "=" not in value:
        return expected, f"It returns an equation as a string, or exactly {NOT_POSSIBLE!r}."
    if not is_successful(parsed := parse(value)):
        return expected, f"A secret must be a FoCdle, but {parsed.failure()}."
    if len(value) != difficulty:
        return expected, f"A secret's length is its difficulty, but this has {len(value)} symbols."
    return None


def colours_law(secret: str, guess: str, value: object) -> Breach | None:
    """Task 2 returns exactly the lecture's list."""
    expected = set_colors(secret, guess)
    return None if value == expected else (repr(expected), _colouring_rule(expected, value))


def _colouring_rule(expected: Info, value: object) -> str:
    shapes = [[(i, s, colour) for colour in ("green", "yellow", "grey")] for i, s, _ in expected]
    if not (
        isinstance(value, list)
        and len(value) == len(expected)
        and all(cell in shape for cell, shape in zip(value, shapes, strict=True))
    ):
        return (
            "A row is a list of one (position, symbol, colour) tuple for each symbol of the guess, "
            "in order from 0, and a colour is 'green', 'yellow' or 'grey'."
        )
    position, symbol, colour = next(cell for cell in expected if cell not in value)
    where = f"The {symbol!r} at position {position} is {colour}"
    if "green" in (colour, value[position][2]):
        return f"{where}: a symbol is green exactly when the secret has it at that position."
    if Counter(cell[1:] for cell in value) == Counter(cell[1:] for cell in expected):
        return f"{where}: of the copies that are not green, the leftmost are the yellows."
    return f"{where}: each copy in the secret gives one green or yellow, and greens come first."


def restrictions_law(history: History, guess: str, value: object) -> Breach | None:
    """Task 3 returns whether the guess meets every restriction."""
    broken = _broken(history, guess)
    if value == (not broken):
        return None
    if broken:
        return "False", _in_words(guess, broken[0])
    return "True", (
        "The guess meets every restriction. A green fixes its position, a yellow or grey bans its "
        "symbol there, and a symbol occurs at least as often as a row has it green or yellow: "
        "exactly that often if the row also has it grey. Arithmetic is not checked."
    )


def any_guess_law(difficulty: int, value: object) -> Breach | None:
    """A strategy returns a string of the game's symbols, of the right length."""
    if isinstance(value, str) and len(value) == difficulty and set(value) <= set(SYMBOLS):
        return None
    return f"a guess of {difficulty} symbols", f"A guess is a string of {difficulty} of {SYMBOLS}."


def guess_law(history: History, difficulty: int, value: object) -> Breach | None:
    """Task 4 obeys the clues at each position. It is free to obey more."""
    if breach := any_guess_law(difficulty, value):
        return breach
    for demand in _broken(history, str(value)):
        if isinstance(demand, At | NotAt):
            return "a guess that obeys the clues at each position", _in_words(str(value), demand)
    return None


def _broken(history: History, guess: str) -> list[Restriction]:
    return list(broken_by(guess, restrictions(history)))


def _in_words(guess: str, demand: Restriction) -> str:
    symbol = repr(demand.symbol)
    if isinstance(demand, At | NotAt):
        place = f"position {demand.position}"
        if isinstance(demand, At):
            return f"A green fixes its position: {place} must be {symbol}."
        return f"A yellow or grey bans its symbol there: {place} cannot be {symbol}."
    if guess.count(demand.symbol) > demand.count:
        return (
            "A grey means that the secret has no more copies than that row's greens and yellows: "
            f"the count of {symbol} must be exactly {demand.count}."
        )
    return (
        "Each green or yellow in a row proves a copy of its symbol: "
        f"the count of {symbol} must be at least {demand.count}."
    )

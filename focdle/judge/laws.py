"""What each function must return, and in words the rule that a wrong value breaks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from operator import contains
from typing import Final, NamedTuple

from returns.pipeline import is_successful

from focdle.judge.cases import Case
from focdle.judge.runner.calls import Call
from focdle.plain import Info, to_all_info
from focdle.spec import parse
from focdle.spec.equation import DIFFICULTIES, SYMBOLS
from focdle.spec.guess import options
from focdle.spec.restrictions import At, AtLeast, Exactly, NotAt, Restriction
from focdle.tasks import NOT_POSSIBLE, set_colors


class Law(Enum):
    """The laws, gravest first, each with what breaking it means."""

    OURS = "was not checked, through a fault of ours"
    NO_STATE = "keeps state between calls"
    ANSWERS = "raises, hangs or does not load"
    SHAPE = "returns the wrong kind of value"
    ACCEPTS_THE_SECRET = "rejects the true secret"
    WINS = "does not win"
    VALID_SECRET = "returns what is not a FoCdle"
    LENGTH = "returns the wrong length"
    FINDS_SECRETS = "always gives up"
    RETRIES = "does not draw again"
    GREEN = "gets greens wrong"
    BAN = "allows a banned symbol"
    ENOUGH_COPIES = "counts too few copies"
    NO_SPARE_COPIES = "counts too many copies"
    LEFTMOST = "makes the wrong copy yellow"
    ACCEPTS_WHAT_COMPLIES = "rejects a guess that complies"
    VARIES = "does not vary enough"
    KEEPS_ARGUMENTS = "changes its arguments"


class Breach(NamedTuple):
    law: Law
    expected: str
    rule: str


def secret_law(case: Case, value: object) -> Breach | None:
    """Task 1 returns a FoCdle of the asked length, or gives up with the lecture's message."""
    if value == NOT_POSSIBLE:
        return None
    possible = case.difficulty in DIFFICULTIES
    expected = f"a FoCdle of length {case.difficulty}" if possible else repr(NOT_POSSIBLE)
    if not isinstance(value, str) or "=" not in value:
        rule = f"It returns an equation as a string, or exactly {NOT_POSSIBLE!r}."
        return Breach(Law.SHAPE, expected, rule)
    if not is_successful(parsed := parse(value)):
        rule = f"A secret must be a FoCdle, but {parsed.failure()}."
        return Breach(Law.VALID_SECRET, expected, rule)
    if len(value) != case.difficulty:
        rule = f"A secret's length is its difficulty, but this has {len(value)} symbols."
        return Breach(Law.LENGTH, expected, rule)
    return None


def colours_law(case: Case, value: object) -> Breach | None:
    """Task 2 returns exactly the lecture's list."""
    expected = set_colors(str(case.secret), case.guess)
    if value == expected:
        return None
    law, rule = _colouring_rule(expected, value)
    return Breach(law, repr(expected), rule)


def _colouring_rule(expected: Info, value: object) -> tuple[Law, str]:
    shapes = [[(i, s, colour) for colour in ("green", "yellow", "grey")] for i, s, _ in expected]
    if not (
        isinstance(value, list)
        and len(value) == len(expected)
        and all(cell in shape for cell, shape in zip(value, shapes, strict=True))
    ):
        return Law.SHAPE, (
            "A row is a list of one (position, symbol, colour) tuple for each symbol of the guess, "
            "in order from 0, and a colour is 'green', 'yellow' or 'grey'."
        )
    position, symbol, colour = next(cell for cell in expected if cell not in value)
    cell = f"The {symbol!r} at position {position} is {colour}"
    if "green" in (colour, value[position][2]):
        return Law.GREEN, f"{cell}: a symbol is green exactly when the secret has it there."
    if Counter(cell[1:] for cell in value) == Counter(cell[1:] for cell in expected):
        return Law.LEFTMOST, f"{cell}: of the copies that are not green, the leftmost are yellow."
    rule = f"{cell}: each copy in the secret gives one green or yellow, and greens come first."
    return Law.ENOUGH_COPIES if colour == "yellow" else Law.NO_SPARE_COPIES, rule


def restrictions_law(case: Case, value: object) -> Breach | None:
    """Task 3 returns whether the guess meets every restriction."""
    expected = not case.broken
    if value == expected:
        return None
    if value not in (True, False):
        return Breach(Law.SHAPE, str(expected), "It returns True or False.")
    if case.broken:
        return _in_words("False", case.guess, case.broken[0])
    rule = (
        "meets every restriction. A green fixes its position, a yellow or grey bans its symbol "
        "there, and a symbol occurs at least as often as a row has it green or yellow: exactly "
        "that often if the row also has it grey. Arithmetic is not checked."
    )
    if case.guess == case.secret:
        return Breach(Law.ACCEPTS_THE_SECRET, "True", f"The true secret always {rule}")
    return Breach(Law.ACCEPTS_WHAT_COMPLIES, "True", f"The guess {rule}")


def any_guess_law(case: Case, value: object) -> Breach | None:
    """A strategy returns a string of the game's symbols, of the right length."""
    length = case.difficulty
    if isinstance(value, str) and len(value) == length and set(value) <= set(SYMBOLS):
        return None
    rule = f"A guess is a string of {length} of the symbols {SYMBOLS}."
    return Breach(Law.SHAPE, f"a guess of {length} symbols", rule)


def guess_law(case: Case, value: object) -> Breach | None:
    """Task 4 obeys the clues at each position. It is free to obey more."""
    if breach := any_guess_law(case, value):
        return breach
    if all(map(contains, options(case.history, case.difficulty), str(value))):
        return None
    demands = (d for d in replace(case, guess=str(value)).broken if isinstance(d, At | NotAt))
    expected = "a guess that obeys the clues at each position"
    return _in_words(expected, str(value), next(demands))


def _in_words(expected: str, guess: str, demand: Restriction) -> Breach:
    match demand:
        case At(symbol, position):
            rule = f"A green fixes its position: position {position} must be {symbol!r}."
            return Breach(Law.GREEN, expected, rule)
        case NotAt(symbol, position):
            rule = "A yellow or grey bans its symbol there"
            return Breach(Law.BAN, expected, f"{rule}: position {position} cannot be {symbol!r}.")
        case Exactly(symbol, count) if guess.count(symbol) > count:
            rule = "A grey means that the secret has no more copies than that row's greens and "
            rule += f"yellows: the count of {symbol!r} must be exactly {count}."
            return Breach(Law.NO_SPARE_COPIES, expected, rule)
        case AtLeast(symbol, count) | Exactly(symbol, count):
            rule = "Each green or yellow in a row proves a copy of its symbol: "
            rule += f"the count of {symbol!r} must be at least {count}."
            return Breach(Law.ENOUGH_COPIES, expected, rule)


@dataclass(frozen=True)
class Task:
    """One of the lecture's functions: how it is called, and the law on what it returns."""

    name: str
    parameters: tuple[str, ...]
    law: Callable[[Case, object], Breach | None]
    seconds: int = 5  # A call that takes longer has hung.

    def arguments(self, case: Case) -> tuple[object, ...]:
        return tuple(
            to_all_info(case.history) if name == "all_info" else getattr(case, name)
            for name in self.parameters
        )

    def written(self, case: Case) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments(case)))})"

    def call(self, case: Case) -> Call:
        return Call(self.arguments(case), case.seed or 0)


TASKS: Final = {
    task.name: task
    for task in (
        Task("create_secret", ("difficulty",), secret_law),
        Task("set_colors", ("secret", "guess"), colours_law),
        Task("passes_restrictions", ("guess", "all_info"), restrictions_law),
        Task("create_guess", ("all_info", "difficulty"), guess_law),
        Task("create_better_guess", ("all_info", "difficulty"), any_guess_law, seconds=10),
    )
}

"""What each function must return, and in words the rule that a wrong value breaks."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from operator import contains
from typing import Final, NamedTuple

from returns.pipeline import is_successful

from focdle.judge.cases import Case
from focdle.judge.meant import COLOURS, guess_meant, odd_cell, row_meant, truth_meant
from focdle.judge.runner.calls import Call
from focdle.plain import Info, to_all_info
from focdle.spec import parse
from focdle.spec.equation import DIFFICULTIES, SYMBOLS
from focdle.spec.guess import options
from focdle.spec.restrictions import At, AtLeast, Exactly, NotAt, Restriction
from focdle.tasks import NOT_POSSIBLE, set_colors


class Law(Enum):
    """The laws, gravest first. What it means to break one depends on the function."""

    OURS = auto()
    NO_STATE = auto()
    ANSWERS = auto()
    SHAPE = auto()
    SPELLING = auto()
    ACCEPTS_THE_SECRET = auto()
    WINS = auto()
    VALID_SECRET = auto()
    LENGTH = auto()
    FINDS_SECRETS = auto()
    RETRIES = auto()
    GREEN = auto()
    BAN = auto()
    ENOUGH_COPIES = auto()
    NO_SPARE_COPIES = auto()
    LEFTMOST = auto()
    ACCEPTS_WHAT_COMPLIES = auto()
    VARIES = auto()
    KEEPS_ARGUMENTS = auto()


OF_FORM: Final = (Law.SHAPE, Law.SPELLING)  # An answer that breaks one may hide its logic.
# Spaces, other signs, `==`, or the result first. But to divide is a slip of logic.
_MISSPELT: Final = re.compile(r"(?s)(?!.*/)(\d+=|.*(==|[^-+*%=\d]))")


class Breach(NamedTuple):
    """How a law was broken. `words` follow the function's name, and are the same for anyone."""

    law: Law
    expected: str
    rule: str  # For the student.
    words: str = ""  # For the tutor. With none, the outcome speaks for itself.


def secret_law(case: Case, value: object) -> Breach | None:
    """Task 1 returns a FoCdle of the asked length, or gives up with the lecture's message."""
    if value == NOT_POSSIBLE:
        return None
    possible = case.difficulty in DIFFICULTIES
    expected = f"a FoCdle of length {case.difficulty}" if possible else repr(NOT_POSSIBLE)
    rule = f"It returns an equation as a string, or exactly {NOT_POSSIBLE!r}."
    if not isinstance(value, str):
        return Breach(Law.SHAPE, expected, rule)
    if not value or re.search("[A-Za-z]{2}", value):
        return Breach(Law.SHAPE, expected, rule, "returns text that is not the lecture's message")
    if "=" not in value:
        return Breach(Law.SHAPE, expected, rule, "makes a secret with no =")
    if not is_successful(parsed := parse(value)):
        broken = parsed.failure()
        rule = f"A secret must be a FoCdle, but {broken}."
        stray = _with_a_stray("secret", value)
        if _MISSPELT.match(value):
            return Breach(Law.SPELLING, expected, rule, stray or "doubles or misplaces the =")
        words = stray or f"breaks the rule that {broken.rule.value}"
        return Breach(Law.VALID_SECRET, expected, rule, words)
    if len(value) != case.difficulty:
        rule = f"A secret's length is its difficulty, but this has {len(value)} symbols."
        return Breach(Law.LENGTH, expected, rule, "makes a secret of the wrong length")
    return None


def colours_law(case: Case, value: object) -> Breach | None:
    """Task 2 returns exactly the lecture's list."""
    expected = set_colors(str(case.secret), case.guess)
    if value == expected:
        return None
    rule = (
        "A row is a list of one (position, symbol, colour) tuple for each symbol of the guess, "
        "in order from 0, and a colour is 'green', 'yellow' or 'grey'."
    )
    misshapen = Breach(Law.SHAPE, repr(expected), rule)
    if not isinstance(value, list):
        return misshapen
    cells = [(i, s, colour) for i, s, _ in expected for colour in COLOURS]
    if odd := [cell for cell in value if cell not in cells]:
        return misshapen._replace(words=odd_cell(odd[0], value))
    if len(value) != len(expected):
        amount = "few" if len(value) < len(expected) else "many"
        return misshapen._replace(words=f"returns too {amount} cells")
    if any(cell[0] != position for position, cell in enumerate(value)):
        return misshapen._replace(words="does not number its cells in order")
    return _miscoloured(expected, value)


def _miscoloured(expected: Info, row: Info) -> Breach:
    position, symbol, colour = next(cell for cell in expected if cell not in row)
    if "green" in (colour, row[position][2]):
        law, words = Law.GREEN, f"gives too {'few' if colour == 'green' else 'many'} greens"
        why = "a symbol is green exactly when the secret has it there"
    elif Counter(cell[1:] for cell in row) == Counter(cell[1:] for cell in expected):
        law, words = Law.LEFTMOST, "makes the wrong copy yellow"
        why = "of the copies that are not green, the leftmost are yellow"
    else:
        law = Law.ENOUGH_COPIES if colour == "yellow" else Law.NO_SPARE_COPIES
        words = f"gives too {'few' if colour == 'yellow' else 'many'} yellows"
        why = "each copy in the secret gives one green or yellow, and greens come first"
    rule = f"The {symbol!r} at position {position} is {colour}: {why}."
    return Breach(law, repr(expected), rule, words)


def restrictions_law(case: Case, value: object) -> Breach | None:
    """Task 3 returns whether the guess meets every restriction."""
    expected = not case.broken
    if value == expected:
        return None
    if value not in (True, False):
        return Breach(Law.SHAPE, str(expected), "It returns True or False.")
    if case.broken:
        return _not_met("accepts", "False", case.guess, case.broken[0])
    rule = (
        "meets every restriction. A green fixes its position, a yellow or grey bans its symbol "
        "there, and a symbol occurs at least as often as a row has it green or yellow: exactly "
        "that often if the row also has it grey. Arithmetic is not checked."
    )
    if case.guess == case.secret:
        words = "rejects the true secret"
        return Breach(Law.ACCEPTS_THE_SECRET, "True", f"The true secret always {rule}", words)
    words = "rejects a guess that complies"
    return Breach(Law.ACCEPTS_WHAT_COMPLIES, "True", f"The guess {rule}", words)


def any_guess_law(case: Case, value: object) -> Breach | None:
    """A strategy returns a string of the game's symbols, of the right length."""
    length = case.difficulty
    if isinstance(value, str) and len(value) == length and set(value) <= set(SYMBOLS):
        return None
    rule = f"A guess is a string of {length} of the symbols {SYMBOLS}."
    words = ""
    if isinstance(value, str):
        words = _with_a_stray("guess", value) or "makes a guess of the wrong length"
    return Breach(Law.SHAPE, f"a guess of {length} symbols", rule, words)


def _with_a_stray(noun: str, text: str) -> str:
    strays = (symbol for symbol in text if symbol not in SYMBOLS)
    return next((f"makes a {noun} with {s!r}, which is no symbol of the game" for s in strays), "")


def guess_law(case: Case, value: object) -> Breach | None:
    """Task 4 obeys the clues at each position. It is free to obey more."""
    if breach := any_guess_law(case, value):
        return breach
    if all(map(contains, options(case.history, case.difficulty), str(value))):
        return None
    demands = (d for d in replace(case, guess=str(value)).broken if isinstance(d, At | NotAt))
    expected = "a guess that obeys the clues at each position"
    return _not_met("makes", expected, str(value), next(demands))


def _not_met(verb: str, expected: str, guess: str, demand: Restriction) -> Breach:
    """Task 3 accepts a guess that breaks a restriction, and Task 4 makes one."""
    match demand:
        case At(symbol, position):
            rule = f"A green fixes its position: position {position} must be {symbol!r}."
            return Breach(Law.GREEN, expected, rule, f"{verb} a guess that ignores a green")
        case NotAt(symbol, position):
            rule = "A yellow or grey bans its symbol there: "
            rule += f"position {position} cannot be {symbol!r}."
            words = f"{verb} a guess with a symbol where it was yellow or grey"
            return Breach(Law.BAN, expected, rule, words)
        case Exactly(symbol, count) if guess.count(symbol) > count:
            rule = "A grey means that the secret has no more copies than that row's greens and "
            rule += f"yellows: the count of {symbol!r} must be exactly {count}."
            words = f"{verb} a guess with too many copies"
            return Breach(Law.NO_SPARE_COPIES, expected, rule, words)
        case AtLeast(symbol, count) | Exactly(symbol, count):
            rule = "Each green or yellow in a row proves a copy of its symbol: "
            rule += f"the count of {symbol!r} must be at least {count}."
            return Breach(Law.ENOUGH_COPIES, expected, rule, f"{verb} a guess with too few copies")


@dataclass(frozen=True)
class Task:
    """One of the lecture's functions: how it is called, and the law on what it returns."""

    name: str
    parameters: tuple[str, ...]
    law: Callable[[Case, object], Breach | None]
    meant: Callable[[Case, object], object] | None = None  # Reads a misshapen answer.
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
        Task("set_colors", ("secret", "guess"), colours_law, row_meant),
        Task("passes_restrictions", ("guess", "all_info"), restrictions_law, truth_meant),
        Task("create_guess", ("all_info", "difficulty"), guess_law, guess_meant),
        Task("create_better_guess", ("all_info", "difficulty"), any_guess_law, seconds=10),
    )
}

"""Lists, turns and boards as people type, paste and save them. Nothing here raises."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Final

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from mastermind.game import Turn
from mastermind.guards import MAX_SOLVED_LENGTH
from mastermind.spec import Code, Colour

MAX_BYTES: Final = 1_000_000
MAX_ROWS: Final = 100


@dataclass(frozen=True)
class Unreadable:
    """Why some text is not what was asked for."""

    cause: str


Board = dict[int, Turn]  # By line number.

_NAMES: Final = (
    dict.fromkeys(["red", "🟥", "🔴"], "r")
    | dict.fromkeys(["green", "🟩", "🟢"], "g")
    | dict.fromkeys(["blue", "🟦", "🔵"], "b")
)
_NAME: Final = "|".join(_NAMES)
_COLOUR: Final = re.compile(rf":(?:large_)?({_NAME})_(?:square|circle):|({_NAME})")
_SEPARATORS: Final = re.compile(r"""(?:[\s,;:|="'`\u2018-\u201e()\[\]、→]|->)+""")
_DATE_OR_HEADING: Final = re.compile(
    r"\b(20\d\d-\d\d-\d\d|(mastermind|game|board|puzzle|day|length)\W*\d+)\b(?!-)"
)


def tidy(text: str) -> str:
    """Undo what keyboards and editors do: case, padding, wide forms and invisible characters."""
    visible = (c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).lower().split())


def read_code(text: str) -> Result[Code, Unreadable]:
    """Read a list of colours.

    >>> read_code("RRGB") == read_code("red red green blue") == read_code("[Red; Red; Green; Blue]")
    True
    """
    letters = ""
    for word in _words(text):
        spelt = _COLOUR.sub(lambda match: _NAMES[match[1] or match[2]], word)
        if not set(spelt) <= set("rgb"):
            return _refuse(f"{word[:30]!r} is not made of the colours red, green, blue or R, G, B")
        letters += spelt
    if not 1 <= len(letters) <= MAX_SOLVED_LENGTH:
        return _refuse(f"a list has 1 to {MAX_SOLVED_LENGTH} colours, and this has {len(letters)}")
    return Success(tuple(map(Colour, letters.upper())))


def _words(text: str) -> list[str]:
    named = _COLOUR.sub(lambda match: match[1] or match[2], tidy(text))
    return [word for word in _SEPARATORS.split(named) if word]


def read_turn(text: str, suggestion: Code | None = None) -> Result[Turn, Unreadable]:
    """Read a guess and its feedback. The feedback alone is taken to be for the suggestion."""
    line = " ".join(_words(tidy(text).partition("#")[0]))
    line = line.removesuffix(".0")  # As a spreadsheet may write a whole number.
    guess = line.rstrip("0123456789")
    number = line.removeprefix(guess)
    if not number:
        return _refuse("the number of matches is missing: write a turn like RRGB 2")
    code = Success(suggestion) if suggestion and not guess else read_code(guess)
    return code.bind(lambda colours: _turn(colours, number))


def _turn(guess: Code, number: str) -> Result[Turn, Unreadable]:
    if len(number) > 2 or int(number) > len(guess):
        return _refuse(f"a list of length {len(guess)} cannot have {number[:30]} matches")
    return Success(Turn(guess, int(number)))


def read_board(data: bytes) -> Result[Board, Unreadable]:
    """Read a file of turns. A failure names every line that is wrong."""
    if len(data) > MAX_BYTES:
        return _refuse("the input is over 1 MB")
    lines = list(islice(_lines(data), 2 * MAX_ROWS + 1))  # As many again may be titles.
    turns = {number: read_turn(line) for number, line in dropwhile(_is_title, lines)}
    if len(turns) > MAX_ROWS or len(lines) > 2 * MAX_ROWS:
        return _refuse(f"the input has over {MAX_ROWS} rows")
    if bad := [f"line {n}: {t.failure().cause}" for n, t in turns.items() if not is_successful(t)]:
        return _refuse("\n".join(bad))
    return Success({number: turn.unwrap() for number, turn in turns.items()})


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Number the lines, and leave out comments and lines with nothing in them."""
    for number, text in enumerate(re.split(r"\r\n|\r|\n", _decode(data)), start=1):
        if text and _SEPARATORS.sub("", line := tidy(text).partition("#")[0]):
            yield number, line


def _decode(data: bytes) -> str:
    wide = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}.get(data[:2])
    if b"\0" in data[:2]:  # UTF-16 with no mark.
        wide = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        return data.decode(wide or "cp1252", errors="replace")


def _is_title(numbered: tuple[int, str]) -> bool:
    """Tell a title or a header from a turn, however mistyped. When in doubt, it is a turn."""
    line = _DATE_OR_HEADING.sub("title", numbered[1])
    words = re.findall(r"[^\W\d_]+", line)
    # In prose, a word like "Bob" is no list. Alone or beside a number, it could be a mistyped one.
    share = 0.5 if len(words) == 1 or re.search(r"\d", line) else 1
    signs_of_a_turn = (
        re.search(rf"(?<![a-z])({_NAME})(?![a-z])", line),
        any(len(word) > 2 and sum(map(word.count, "rgb")) >= share * len(word) for word in words),
        re.search(r"(?<![\d/])(\d|10)\W*$", line),  # It ends as a turn does.
        re.search(r"[^\W_]", line) and all(len(word) < 3 for word in words),  # It has no word.
        is_successful(read_turn(numbered[1])),
    )
    return not any(signs_of_a_turn)


def _refuse(cause: str) -> Failure[Unreadable]:
    return Failure(Unreadable(cause))

"""Lists, turns and boards as people type, paste and save them. Nothing here raises."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from typing import Final

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from mastermind.game import Turn
from mastermind.solver.packed import MAX_SOLVED_LENGTH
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
    lines = [tidy(text).partition("#")[0] for text in re.split(r"\r\n|\r|\n", _decode(data))]
    first = next((i for i, line in enumerate(lines) if line and _might_be_turn(line)), len(lines))
    rows = {i + 1: line for i, line in enumerate(lines) if i >= first and line and _words(line)}
    if len(rows) > MAX_ROWS:
        return _refuse(f"the input has over {MAX_ROWS} rows")
    turns = {number: read_turn(line) for number, line in rows.items()}
    if bad := [f"line {n}: {t.failure().cause}" for n, t in turns.items() if not is_successful(t)]:
        return _refuse("\n".join(bad))
    return Success({number: turn.unwrap() for number, turn in turns.items()})


def _decode(data: bytes) -> str:
    wide = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}.get(data[:2])
    if b"\0" in data[:2]:  # UTF-16 with no mark.
        wide = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        return data.decode(wide or "cp1252", errors="replace")


def _might_be_turn(line: str) -> bool:
    """Tell a turn, however mistyped, from a title or a header. When in doubt, it is a turn."""
    line = re.sub(r"\b20\d\d-\d\d-\d\d\b", "", line)
    words = re.findall(r"[^\W\d_]+", line)
    has_colours = re.search(rf"(?<![a-z])({_NAME})(?![a-z])", line) or any(
        len(word) > 2 and 2 * sum(map(word.count, "rgb")) >= len(word) for word in words
    )
    is_wordless = all(len(word) < 3 for word in words) and re.search(r"[^\W_]", line)
    is_word_and_count = re.fullmatch(r"\W*(?!mastermind|game)[^\W\d]+\W*\d\W*", line)
    return bool(has_colours or is_wordless or is_word_and_count) or is_successful(read_turn(line))


def _refuse(cause: str) -> Failure[Unreadable]:
    return Failure(Unreadable(cause))

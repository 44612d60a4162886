"""Guesses, rows and boards as people type, paste and save them. Nothing here raises."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Final

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from focdle.spec import Clue, Colour, Row
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

MAX_BYTES: Final = 1_000_000
MAX_ROWS: Final = 100
_MAX_CELLS: Final = 100  # Symbols and colours in a line that is worth a closer look.


@dataclass(frozen=True)
class Unreadable:
    """Why some text is not what was asked for."""

    cause: str


Board = dict[int, Row]  # By line number.

# Every notation for a colour is first rewritten to a letter. Digits must wait: they are symbols.
_LETTERS: Final = (
    {"g": Colour.GREEN} | dict.fromkeys("yp", Colour.YELLOW) | dict.fromkeys("bx.-_", Colour.GREY)
)
_DIGITS: Final = {"2": Colour.GREEN, "1": Colour.YELLOW, "0": Colour.GREY}
_NAMES: Final = (
    dict.fromkeys(["green", "orange", *"🟩🟢💚🟧🟠"], "g")
    | dict.fromkeys(["yellow", "purple", "blue", *"🟨🟡💛🟪🟣🟦🔵"], "y")
    | dict.fromkeys(["grey", "gray", "black", "white", *"⬛⬜◼◻◾◽▪▫■□🔲🔳⚫⚪"], ".")
)
_NAME: Final = "|".join(_NAMES)
_COLOUR: Final = re.compile(rf":(?:large_)?({_NAME})_[a-z_]*(?:square|circle):|({_NAME})")
_SEPARATORS: Final = re.compile(r"""[\s,;:|"'`“”„‘’()\[\]、]+""")  # noqa: RUF001 (real quotes)
_CELL: Final = re.compile(r"""[(\[] ?([0-9]{1,2}) ?, ?\W(.)\W ?, ?['"‘“] ?(\w+) ?\W ?[)\]]""")  # noqa: RUF001 (as above)
_DATE: Final = re.compile(r"\b(20\d\d-\d\d-\d\d|\d\d-\d\d-20\d\d)(?!\d| ?=)")


def tidy(text: str) -> str:
    """Undo what keyboards and editors do: case, padding, wide forms, dashes and times signs."""
    plain = " ".join("".join(map(_plain, text)).lower().split())
    return re.sub(r"(?<=[0-9]) ?x ?(?=[0-9])", "*", plain)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}":
        return ""
    if category == "Pd" or character in "\N{MINUS SIGN}\N{HEAVY MINUS SIGN}\u02d7\u2043":
        return "-"
    if character in "\N{MULTIPLICATION SIGN}\N{ASTERISK OPERATOR}✕✖⨯⨉⋅·∙":  # noqa: RUF001 (times)
        return "*"
    return character if category == "No" else unicodedata.normalize("NFKC", character)  # ² is no 2.


def read_symbols(text: str) -> str:
    """Tidy a guess or a secret, and close up its spaces. Whether it is valid is left open."""
    return tidy(text).replace(" ", "").strip("\"'")


def read_guess(length: int, text: str) -> Result[str, Unreadable]:
    """Read a guess for a game of this length."""
    guess = read_symbols(text)
    if strays := _stray_symbols(guess):
        return _refuse(strays[0])
    if len(guess) != length:
        return _refuse(f"a guess needs {length} symbols, and this has {len(guess)}")
    return Success(guess)


def read_reply(suggestion: str, text: str) -> Result[Row, Unreadable]:
    """Read either the colours alone, for the suggested guess, or a whole row."""
    marks = "".join(_fields(tidy(text)))
    row = read_row(text)
    if not _stray_marks(marks) and (len(marks) == len(suggestion) or not is_successful(row)):
        return _pair(suggestion, marks)
    return row


def read_row(text: str) -> Result[Row, Unreadable]:
    """Read a guess and its colours.

    >>> read_row("1-4+7=4 G..YYG.") == read_row("1 - 4 + 7 = 4, 2001120")
    True
    """
    line = tidy(text).partition("#")[0].replace('""', '"')  # CSV doubles a quote in a cell.
    if _CELL.search(line):
        return _read_cells(line)
    fields = _fields(line)
    if sum(map(len, fields)) > _MAX_CELLS:
        return _refuse("the line is too long to be a row")
    # `-`, `0`, `1` and `2` can be symbols or colours, so take the gap that makes the most sense.
    splits = [("".join(fields[:gap]), "".join(fields[gap:])) for gap in range(len(fields) + 1)]
    guess, marks = min(splits, key=_misfit)
    if not (guess and marks) and _stray_symbols(guess) + _stray_marks(marks):
        return _refuse("a row is a guess, a space and its colours, as in 1-4+7=4 G..YYG.")
    return _pair(guess, marks)


def _fields(line: str) -> list[str]:
    lettered = _COLOUR.sub(lambda match: f" {_NAMES[match[1] or match[2]]}", line)
    return _SEPARATORS.split(re.sub(r"(?<=[0-9])(?=[gybxp._]{2})", " ", lettered))


def _misfit(split: tuple[str, str]) -> tuple[int, int]:
    guess, marks = split
    return len(_stray_symbols(guess) + _stray_marks(marks)), abs(len(guess) - len(marks))


def _read_cells(line: str) -> Result[Row, Unreadable]:
    """Read a row as `set_colors` returns it, by pattern and never by evaluation."""
    cells = _CELL.findall(line)
    in_order = [int(position) for position, _, _ in cells] == list(range(len(cells)))
    if not in_order or _SEPARATORS.sub("", _CELL.sub("", line)):
        return _refuse("a list needs one (position, symbol, colour) for each position, in order")
    for _, _, name in cells:
        if name not in _NAMES:
            return _refuse(f"{name!r} is not a colour")
    return _pair("".join(cell[1] for cell in cells), "".join(_NAMES[cell[2]] for cell in cells))


def _pair(guess: str, marks: str) -> Result[Row, Unreadable]:
    if strays := _stray_symbols(guess) + _stray_marks(marks):
        return _refuse(strays[0])
    if len(guess) != len(marks):
        return _refuse(f"{len(guess)} symbols, {len(marks)} colours: each symbol needs one colour")
    if len(guess) not in DIFFICULTIES:
        return _refuse(f"{len(guess)} symbols: a row has 7 to 15")
    colours = _LETTERS | _DIGITS
    return Success(tuple(Clue(i, symbol, colours[marks[i]]) for i, symbol in enumerate(guess)))


def _stray_symbols(guess: str) -> list[str]:
    return [f"{s!r} is not one of the symbols {SYMBOLS}" for s in guess if s not in SYMBOLS]


def _stray_marks(marks: str) -> list[str]:
    notation = _LETTERS if set(marks) & set(_LETTERS) else _DIGITS
    return [f"{mark!r} is not a colour: use G, Y and ." for mark in marks if mark not in notation]


def read_board(data: bytes) -> Result[Board, Unreadable]:
    """Read a file of rows. A failure names every line that is wrong."""
    if len(data) > MAX_BYTES:
        return _refuse("the input is over 1 MB")
    lines = list(islice(_lines(data), 2 * MAX_ROWS + 1))  # As many again may be titles.
    rows = {number: read_row(line) for number, line in dropwhile(_is_title, lines)}
    if len(rows) > MAX_ROWS or len(lines) > 2 * MAX_ROWS:
        return _refuse(f"the input has over {MAX_ROWS} rows")
    if bad := [f"line {n}: {r.failure().cause}" for n, r in rows.items() if not is_successful(r)]:
        return _refuse("\n".join(bad))
    return Success({number: row.unwrap() for number, row in rows.items()})


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Number the lines, and leave out comments and lines with nothing in them."""
    for number, text in enumerate(re.split(r"\r\n|\r|\n", _decode(data)), start=1):
        if text and _SEPARATORS.sub("", line := tidy(text).partition("#")[0]):
            yield number, line


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:  # UTF-16 with no mark.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _is_title(numbered: tuple[int, str]) -> bool:
    """Tell a title or a header from a row, however mistyped. When in doubt, it is a row."""
    line = _DATE.sub("", numbered[1])
    signs_of_a_row = (
        re.search(r"\d ?[-+*%=] ?\d|\d ?=", line),  # Arithmetic.
        any(map(_is_part_of_a_row, _SEPARATORS.split(line))),
        len(_COLOUR.findall(line)) > 3,
        re.search(r"\d", line) and not re.search(r"[^\W\d_]{3}", line),  # Digits, and no word.
        _CELL.search(line),
        is_successful(read_row(numbered[1])),
    )
    return not any(signs_of_a_row)


def _is_part_of_a_row(field: str) -> bool:
    """Tell whether a field is symbols and colours, but for a slip or two. An underline is not."""
    fitting = sum(character in SYMBOLS or character in _LETTERS for character in field)
    return fitting >= max(6, len(field) - 2) and not re.fullmatch(r"([-=*_])\1*", field)


def _refuse(cause: str) -> Failure[Unreadable]:
    return Failure(Unreadable(cause))

"""The ways in which people write symbols and colours."""

import re
from typing import Final

from focdle.shell.terminal import BadInput
from focdle.shell.text import tidy
from focdle.spec import Clue, Colour, Row
from focdle.spec.equation import DIFFICULTIES, SYMBOLS

GAP: Final = r"""[\s,;:|"'`“”„‘’()\[\]{}、│┃]+"""  # noqa: RUF001 (real quotes)

# A word or a picture is first rewritten to a square. Digits must wait: they may be symbols.
NAMES: Final = (
    dict.fromkeys(["green", "orange", *"🟩🟢💚🟧🟠"], "🟩")
    | dict.fromkeys(["yellow", "purple", "blue", *"🟨🟡💛🟪🟣🟦🔵"], "🟨")
    | dict.fromkeys(["grey", "gray", "black", "white", *"⬛⬜◼◻◾◽▪▫■□🔲🔳⚫⚪"], "⬛")
)
LETTERS: Final = (
    dict.fromkeys("gG🟩", Colour.GREEN)
    | dict.fromkeys("yYpP🟨", Colour.YELLOW)
    | dict.fromkeys("bBxX.-_⬛", Colour.GREY)
)
DIGITS: Final = {"2": Colour.GREEN, "1": Colour.YELLOW, "0": Colour.GREY}
_TIMES: Final = re.compile(r"(?i)(?<=[0-9])\s*x\s*(?=[0-9])")
_NAME: Final = "|".join(NAMES)
_COLOUR: Final = re.compile(rf"(?ai):(?:large_)?({_NAME})_[a-z_]*(?:square|circle):|({_NAME})")


def with_squares(line: str) -> str:
    """Write each named colour as a square, each times sign as `*`, and part guess from colours."""
    line = _COLOUR.sub(lambda match: NAMES[(match[1] or match[2]).lower()], line)
    line = _TIMES.sub("*", re.sub(r"\\(?=[-*_+.])", "", line))
    return re.sub(r"(?i)(?<=[0-9])(?=[gybxp._]{2}|[🟩🟨⬛])", " ", line)


def read_symbols(text: str) -> str:
    """Tidy a guess or a secret, and close up its spaces. Whether it is valid is left open."""
    return _TIMES.sub("*", tidy(text)).replace(" ", "").strip("\"'")


def read_guess(length: int, text: str) -> str:
    guess = read_symbols(text)
    if strays := stray_symbols(guess):
        raise BadInput(strays[0])
    if len(guess) != length:
        raise BadInput(f"a guess needs {length} symbols, and this has {len(guess)}")
    return guess


def pair(guess: str, marks: str) -> Row:
    """Give each symbol its colour, or say why that cannot be done."""
    if strays := stray_symbols(guess) + stray_marks(marks):
        raise BadInput(strays[0])
    if not guess:
        raise BadInput("these colours need their guess: a shared grid alone tells nothing")
    if len(guess) != len(marks):
        raise BadInput(f"{len(guess)} symbols, {len(marks)} colours: each symbol needs one colour")
    check_guess(guess)
    check_case(marks)
    colours = LETTERS | DIGITS
    return tuple(Clue(i, symbol, colours[marks[i]]) for i, symbol in enumerate(guess))


def check_guess(guess: str) -> None:
    if strays := stray_symbols(guess):
        raise BadInput(strays[0])
    if len(guess) not in DIFFICULTIES:
        raise BadInput(f"{len(guess)} symbols: a row has 7 to 15")


def check_case(*rows: str) -> None:
    """Refuse a small g that is set apart from the capitals, as some people write grey so."""
    marks = set("".join(rows))
    has_grey = any(LETTERS.get(mark) is Colour.GREY for mark in marks)
    in_one_row = any({"g", "G"} <= set(row) for row in rows)
    if in_one_row or ("g" in marks and marks & {"G", "Y"} and not has_grey):
        raise BadInput("g beside G or Y is ambiguous, as it may mean green or grey: use G, Y and .")


def stray_symbols(guess: str) -> list[str]:
    return [f"{s!r} is not one of the symbols {SYMBOLS}" for s in guess if s not in SYMBOLS]


def stray_marks(marks: str) -> list[str]:
    notation = LETTERS if set(marks) & set(LETTERS) else DIGITS
    return [f"{m!r} is not a colour: use G, Y and ." for m in marks if m not in notation]

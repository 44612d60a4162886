"""A pasted `all_info`, as Python prints it or as JSON. It is read as a literal, and never run."""

import ast
import re
from collections.abc import Iterator
from typing import Final

from focdle.cli.boards.notation import GAP, LETTERS, NAMES, check_guess
from focdle.cli.boards.rows import LABEL, NOTE, readings
from focdle.shell.terminal import BadInput
from focdle.spec import Clue, Row, guess_of

_QUOTES: Final = "['\"\u2018\u2019\u201c\u201d]+"  # Word curls them, and CSV doubles them.
_CELL: Final = rf"[(\[]\s*+[0-9]{{1,2}}\s*+,\s*+{_QUOTES}[^()\[\]\\]{{1,99}}+[)\]]"
_ROW: Final = re.compile(rf"{_CELL}(?:[\s,;]*+(?![(\[]\s*+0\s*+,){_CELL})*+")
_NAMING: Final = re.compile(rf"(?:{GAP}|>)?[a-zA-Z_]{{1,30}}['\"]? *[=:](?:{GAP})?")


def lines_and_lists(text: str) -> Iterator[tuple[int, str | Row]]:
    """Yield each pasted row as a record, and all else line by line, after the line's number."""
    number, done = 1, 0
    for found in _ROW.finditer(text):
        *lines, lead = text[done : found.start()].split("\n")
        for line in lines:
            yield number, "" if _NAMING.fullmatch(line) and re.search(r"[(\[]", line) else line
            number += 1
        try:
            _check_lead(lead)
            yield number, _read(found[0])
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
        number, done = number + found[0].count("\n"), found.end()
    tail = text[done:].partition("\n")[0] if done else ""  # This is beside a row, and not below.
    if re.search(r"[^\W\d_]", NOTE.sub("", tail)) and not readings(tail):
        raise BadInput(f"line {number}: a row before {tail[:30].strip()} is ambiguous: delete that")
    yield from enumerate(text[done:].split("\n"), start=number)


def is_unfinished(text: str) -> bool:
    """Tell whether a list breaks off inside a row, as when Python prints it on several lines."""
    is_open = text.count("[") > text.count("]") and not re.search(r"[)\]]\s*\][\s,]*$", text)
    return is_open and ("\n" in text or text.rstrip().endswith((",", "[")))


def _check_lead(lead: str) -> None:
    """What stands before a row on its line may be a label, a name or brackets."""
    rest = re.sub(GAP, "", LABEL.sub("", lead, count=1))
    if not (re.fullmatch(r"[-*+]?[0-9]{0,3}-?", rest) or _NAMING.fullmatch(lead)):
        raise BadInput(f"a row after {rest[:30]} is ambiguous: delete that, or the line")


def _read(cells: str) -> Row:
    try:
        triples = [
            ast.literal_eval(re.sub(_QUOTES, "'", cell)) for cell in re.findall(_CELL, cells)
        ]
    except (SyntaxError, ValueError, TypeError):
        triples = [None]
    row = tuple(_clue(position, cell) for position, cell in enumerate(triples))
    check_guess(guess_of(row))
    return row


def _clue(position: int, cell: object) -> Clue:
    match cell:
        case [int(at), str(symbol), str(name)] if at == position and len(symbol) == 1:
            if name.strip().lower() not in NAMES:
                raise BadInput(f"{name!r} is not a colour")
            return Clue(position, symbol, LETTERS[NAMES[name.strip().lower()]])
    raise BadInput("a list needs one (position, symbol, colour) for each position, in order")

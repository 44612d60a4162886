"""Every way in which one line can be read as a row.

A line is perhaps a label, then a guess and its colours, with perhaps a dash or an arrow between
them. A digit or a dash can belong to more than one of those, so each division of the line is tried.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product
from typing import Final

from focdle.cli.boards.notation import GAP, pair, stray_marks, stray_symbols, with_squares
from focdle.shell.lines import LABEL_WORD, column_fault
from focdle.shell.terminal import BadInput
from focdle.shell.text import plain
from focdle.spec import Row
from focdle.spec.equation import DIFFICULTIES

_MAX_CELLS: Final = 100  # Symbols and colours in a line that is worth a closer look.
_LINKS: Final = ("-", "--", "=", "->", "-->", "=>", "→", "⇒")  # Between a guess and its colours.
LABEL: Final = re.compile(  # One that cannot be part of a guess.
    rf"""(?ix) (?:{GAP}|[>•◦‣●·]|[-*+]\s+(?=\#|\d+[.)]\s|{LABEL_WORD}))*
    (?: (?:{LABEL_WORD}\s*\#?\s*|\#)\d+ (?:[.):]|(?=[\s,;|"]))
      | \d{{1,3}}\.(?:0(?=[,;\t]))?(?!\.)
      | \d+(?:st|nd|rd|th)\b(?:\s+{LABEL_WORD})? | {LABEL_WORD}\s*: )?"""
)
_BARE_LABEL: Final = re.compile(r"[0-9]{1,3}|[-*+]")  # One that can.
NOTE: Final = re.compile(r"(?i)\s\(?[\d,]+ left\)?\s*$|#.*")
_EQUATION: Final = re.compile(r"\d+( *[-+*%] *\d+){2} *= *\d+")
_SUM: Final = re.compile(
    r"(?!.*\d +\d)(\d+|[-+*%=])( +(\d+|[-+*%=]))*"
)  # Signs and numbers, spaced.

_Cells = list[tuple[str, str]]  # Each character that is no gap, and the gap after it.


@dataclass(frozen=True)
class Reading:
    guess: str
    marks: str
    label: str = ""  # A number or a bullet that was set aside, and could have been a symbol.
    link: str = ""  # The same for a dash or an equals sign before the colours.
    is_neat: bool = True  # The guess is spaced in one way throughout, and so are the colours.
    is_set_off: bool = False  # The spacing hints that the guess starts where this has it start.
    is_glued: bool = False  # The link touches the colours.

    @property
    def row(self) -> Row:
        return pair(self.guess, self.marks)


def readings(line: str, most: int = 999) -> list[Reading]:
    """List a line's readings. A dash that touches the colours is no link, unless in a rival."""
    found = divisions(line, most)
    return [] if all(reading.is_glued for reading in found) else found


def divisions(line: str, most: int = 999) -> list[Reading]:
    """List the neat ways to divide a line, and an oddly spaced one only where it is as likely.

    In a line of evenly spaced symbols, a first digit over `most` is not the row's number.
    """
    fields, gaps = _fields(line)
    if not fields or sum(map(len, fields)) > _MAX_CELLS:
        return []
    cells = [
        (character, gap if place == len(field) else "")
        for field, gap in zip(fields, [*gaps, ""], strict=True)
        for place, character in enumerate(field, start=1)
    ]
    label, starts = fields[0], {0: ""}
    is_in_turn = bool(_BARE_LABEL.fullmatch(label)) and (not label.isdigit() or int(label) <= most)
    if is_in_turn or (_BARE_LABEL.fullmatch(label) and not _is_even(cells[:3])):
        starts |= {len(label): label, len(label) + (fields[1:2] == ["-"]): label}
    found = [r for start in starts for r in _divide(cells, start, starts[start], is_swapped=False)]
    if not found:
        found = [r for n in starts for r in _divide(cells, n, starts[n], is_swapped=True)]
    if lengths := {len(r.guess) for r in found if r.is_neat and not r.is_glued}:
        return [r for r in found if r.is_neat or (r.link and len(r.guess) in lengths)]
    return [r for r in found if r.is_neat or not _hides_a_label(r, cells, label, is_in_turn)]


def _divide(cells: _Cells, start: int, label: str, *, is_swapped: bool) -> Iterator[Reading]:
    """Cut what follows the label into two halves of one length, around a link or none."""
    for size, width in product(DIFFICULTIES, range(4)):
        if len(cells) != start + 2 * size + width:
            continue
        left, middle, right = cells[start:][:size], cells[start:][size:-size], cells[-size:]
        symbols, colours = (right, left) if is_swapped else (left, right)
        guess, link, marks = ("".join(c for c, _ in part) for part in (symbols, middle, colours))
        before, after = left[-1][1], cells[-size - 1][1]
        ends_in_a_colour = is_swapped and stray_symbols(cells[-size - 1][0])
        if not after and (right[0][0] in "🟩🟨⬛" or ends_in_a_colour):  # It needs no space.
            after = " "
        is_linked = _written(middle) in _LINKS and before.isspace() and after.isspace()
        is_glued = link == "-" and not is_linked and not (before.strip(" ") or cells[-size - 1][1])
        if stray_symbols(guess) or stray_marks(marks):
            continue
        has_one_grey = "-" not in marks or not set(marks) & set("._bBxX⬛")
        is_neat = _is_neat(symbols) and _is_even(colours) and has_one_grey
        if is_swapped and not (is_neat and stray_symbols(marks)):  # Or these could be the guess.
            continue
        is_parted = is_linked or (after and not link)
        if (is_glued and is_neat) or (is_parted and (_is_neat(symbols) or not label)):
            is_a_sum = guess[0].isdigit() and bool(_SUM.fullmatch(_written(symbols)))
            is_set_off = is_a_sum or "  " in _written(cells[: start + size])
            yield Reading(guess, marks, label, link, is_neat, is_set_off, is_glued)


def _hides_a_label(reading: Reading, cells: _Cells, label: str, is_in_turn: bool) -> bool:
    """Tell whether an oddly spaced reading may be a label and a slip that happen to balance."""
    if reading.label or not _BARE_LABEL.fullmatch(label):
        return False
    if is_in_turn and (reading.link or reading.marks[0] == "-"):
        return True
    guess = cells[: len(reading.guess)]
    is_set_apart = not re.match(r"\d+ +\D", _written(guess))
    return is_set_apart and _is_neat(guess[len(label) :]) and not _is_neat(guess)


def _is_neat(guess: _Cells) -> bool:
    return _is_even(guess) or any(style.fullmatch(_written(guess)) for style in (_EQUATION, _SUM))


def _is_even(cells: _Cells) -> bool:
    """Tell whether all the characters have one kind of gap between them, or none has any."""
    return len({gap for _, gap in cells[:-1]}) == 1


def _written(cells: _Cells) -> str:
    return "".join(list(chain(*cells))[:-1])


def _fields(line: str) -> tuple[list[str], list[str]]:
    """Split what is left of a line, once its label and notes are off, into fields and gaps."""
    line = re.sub(r"(-{0,2}>|=>|[→⇒])", r" \1 ", with_squares(_label_and_body(line)[1]))
    pieces = re.split(f"({GAP})", f" {line} ")[2:-2]
    return pieces[::2], pieces[1::2]


def _label_and_body(line: str) -> tuple[str, str]:
    """Part a line's label from the rest, and drop its notes."""
    start = label.end() if (label := LABEL.match(line)) else 0  # It may have a #, as a note has.
    return line[:start], NOTE.sub("", NOTE.sub("", line[start:]))


def why_unreadable(line: str) -> str:
    """Name what is wrong with a line that has no reading, going by its likeliest division."""
    fields, _ = _fields(line)
    if sum(map(len, fields)) > _MAX_CELLS:
        return "the line is too long to be a row"
    if fault := column_fault(line, readings):
        return fault
    if len(fields) > 2 and _BARE_LABEL.fullmatch(fields[0]) and len(fields[1]) > 4:
        fields = [field for field in fields[1:] if field not in _LINKS]
    splits = [("".join(fields[:cut]), "".join(fields[cut:])) for cut in range(len(fields) + 1)]
    guess, marks = min(splits, key=_misfit)
    if (guess and marks) or not stray_symbols(guess) + stray_marks(marks):
        try:
            pair(guess, marks)
        except BadInput as error:
            return str(error)
    return "a row is a guess, a space and its colours,\nas in 1-4+7=4 G..YYG."


def _misfit(split: tuple[str, str]) -> tuple[int, int]:
    guess, marks = split
    return len(stray_symbols(guess) + stray_marks(marks)), abs(len(guess) - len(marks))


def guesses_beside_a_slip(line: str) -> list[str]:
    """Cut a line at each gap where what is left could be its colours, the likeliest first."""
    fields, _ = _fields(re.sub(r"(?<=\d)-(?=[a-zA-Z.🟩🟨⬛⬜])", " ", plain(line)))
    ranks = {}
    for cut in range(1, min(len(fields), _MAX_CELLS)):
        guess, rest = fields[:cut], fields[cut:]
        if stray_symbols(fields[0]) and not stray_marks(fields[0][:1]):  # The colours are first.
            guess, rest = rest, guess
        marks = "".join(rest[rest[0] in _LINKS :])
        slips, imbalance = _misfit(("".join(guess), marks))
        if imbalance < len(marks) or (stray_symbols(marks) and not slips):
            ranks[" ".join(guess)] = guess[-1] in _LINKS, slips, imbalance
    return sorted(ranks, key=ranks.__getitem__)


def cells_of(line: str) -> str:
    """Give a line's symbols and colours, with any slips, and without its label, gaps and notes."""
    return "".join(_fields(line)[0])


def colours_alone(text: str) -> str | None:
    """Give a line's colours, if it holds nothing else."""
    marks = re.sub(GAP, "", with_squares(NOTE.sub("", plain(text))))
    return None if stray_marks(marks) else marks


@dataclass(frozen=True)
class Halves:
    """A row on two lines. No symbol of one can be read as part of the other."""

    guess: str
    colours: str

    def __str__(self) -> str:
        label, guess = _label_and_body(self.guess)
        return f"{label}{guess}, {colours_alone(self.colours) or self.colours}"

    def readings(self, most: int = 999) -> list[Reading]:
        marks = colours_alone(self.colours)
        return [r for r in readings(str(self), most) if r.marks == marks] if marks else []

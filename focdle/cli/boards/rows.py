"""Every way in which one line can be read as a row.

A line is perhaps a label, then a guess, perhaps a dash or an arrow, and the colours. A digit or a
dash can belong to more than one of those, so each division of the line is tried.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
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
_NOTE: Final = re.compile(r"(?i)\s\(?[\d,]+ left\)?\s*$|#.*")
_EQUATION: Final = re.compile(r"\d+( ?[-+*%] ?\d+){2} ?= ?\d+")


@dataclass(frozen=True)
class Reading:
    guess: str
    marks: str
    label: str = ""  # A number or a bullet that was set aside, and could have been a symbol.
    link: str = ""  # The same for a dash or an equals sign before the colours.
    is_neat: bool = True

    @property
    def row(self) -> Row:
        return pair(self.guess, self.marks)


def readings(line: str, most: int = 999) -> list[Reading]:
    """List a line's readings. Oddly spaced ones count only if there is no other.

    A guess that is spaced as a sum, as in `+ 0 + 1 = 12`, is a rival to any other reading. In a
    line of evenly spaced symbols, a first digit over `most` is not the row's number.
    """
    fields, gaps = _fields(line)
    if sum(map(len, fields)) > _MAX_CELLS:
        return []
    found, rivals = (list(_divide(fields, gaps, "", spacing)) for spacing in (_is_neat, _is_a_sum))
    if len(fields) > 1 and re.fullmatch(r"[0-9]{1,3}|[-*+]", label := fields[0]):
        is_in_turn = not label.isdigit() or int(label) <= most
        linked = [replace(r, is_neat=True) for r in found if r.link]
        found = [r for r in found if r.is_neat or not _hides_a_label(r, fields, gaps, is_in_turn)]
        if is_in_turn or not _is_even(fields[:3], gaps):
            for skip in (1, 2) if fields[1] == "-" else (1,):
                found += _divide(fields[skip:], gaps[skip:], label, _is_neat)
                if is_in_turn:
                    rivals += _divide(fields[skip:], gaps[skip:], label, _is_a_sum)
        # Setting a label aside and taking the link for a last symbol gives the same length.
        shifted = {label + r.guess for r in found if r.label and r.is_neat}
        found += [r for r in linked if r.guess + r.link in shifted]
        if is_in_turn and _is_even(fields[:8], gaps):  # A dash may be typed against the colours.
            found += [
                Reading(r.guess[1:], r.marks[1:], label, "-", r.is_neat)
                for r in found
                if r.marks[0] == "-" and len(r.marks) > 7 and not r.link
                if not r.label or r.guess[0] == "-"
            ]
    if found := [reading for reading in found if reading.is_neat] or found:
        found += [replace(r, is_neat=False) for r in rivals if r.is_neat and r not in found]
    return list(dict.fromkeys(found))


def _hides_a_label(reading: Reading, fields: list[str], gaps: list[str], is_in_turn: bool) -> bool:
    """Tell whether an oddly spaced reading may be a label and a slip that happen to balance."""
    if is_in_turn and (reading.link or reading.marks[0] == "-"):
        return True
    cut = list(accumulate(map(len, fields))).index(len(reading.guess)) + 1
    is_set_apart = gaps[0].strip(" ") or not fields[0].isdigit() or fields[1][0].isdigit()
    return bool(is_set_apart) and _is_neat(fields[1:cut], gaps[1:]) > _is_neat(fields[:cut], gaps)


def _fields(line: str) -> tuple[list[str], list[str]]:
    """Split what is left of a line, once its label and notes are off, into fields and gaps."""
    line = with_squares(line[label.end() :] if (label := LABEL.match(line)) else line)
    line = re.sub(r"(-{0,2}>|=>|[→⇒])", r" \1 ", _NOTE.sub("", _NOTE.sub("", line)))
    pieces = re.split(f"({GAP})", f" {line} ")[2:-2]
    return pieces[::2], pieces[1::2]


def _divide(
    fields: list[str], gaps: list[str], label: str, spacing: Callable[[list[str], list[str]], bool]
) -> Iterator[Reading]:
    for cut in range(1, len(fields)):
        guess = "".join(fields[:cut])
        if len(guess) not in DIFFICULTIES or stray_symbols(guess):
            continue
        is_neat = spacing(fields[:cut], gaps)
        has_link = fields[cut] in _LINKS and not "".join(gaps[cut - 1 : cut + 1]).strip()
        for start in (cut, cut + 1) if has_link else (cut,):
            marks, link = "".join(fields[start:]), "".join(fields[cut:start])
            if len(marks) == len(guess) and not stray_marks(marks) and (is_neat or not label):
                has_one_grey = "-" not in marks or not set(marks) & set("._bBxX⬛")
                neat_marks = has_one_grey and _is_even(fields[start:], gaps[start:])
                yield Reading(guess, marks, label, link, is_neat and neat_marks)


def _is_neat(guess: list[str], gaps: list[str]) -> bool:
    is_equation = bool(_EQUATION.fullmatch(" ".join(guess)))
    return _is_even(guess, gaps) or (is_equation and _is_spaced(guess, gaps))


def _is_a_sum(guess: list[str], gaps: list[str]) -> bool:
    """Tell whether spaces part each sign and each whole number from the next."""
    return guess == re.findall(r"\d+|\D", "".join(guess)) and _is_spaced(guess, gaps)


def _is_spaced(fields: list[str], gaps: list[str]) -> bool:
    return not "".join(gaps[: len(fields) - 1]).strip(" ")


def _is_even(fields: list[str], gaps: list[str]) -> bool:
    """Tell whether some fields are one solid word, or single characters with one kind of gap."""
    are_single = all(len(field) == 1 for field in fields) and len(set(gaps[: len(fields) - 1])) == 1
    return len(fields) == 1 or are_single


def why_unreadable(line: str) -> str:
    """Name what is wrong with a line that has no reading, going by its likeliest division."""
    fields, _ = _fields(line)
    if sum(map(len, fields)) > _MAX_CELLS:
        return "the line is too long to be a row"
    if fault := column_fault(line, readings):
        return fault
    if len(fields) > 2 and re.fullmatch(r"[0-9]{1,3}|[-*+]", fields[0]) and len(fields[1]) > 4:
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


def colours_alone(text: str) -> str | None:
    """Give a line's colours, if it holds nothing else."""
    marks = re.sub(GAP, "", with_squares(plain(text)))
    return None if stray_marks(marks) else marks

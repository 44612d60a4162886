"""One line as a list or as a turn.

A turn is perhaps a label, then colours, perhaps a dash or an arrow, and one number. No digit is a
colour, so a line has at most one reading.
"""

import re
from contextlib import suppress
from typing import Final

from focdle.shell.lines import LABEL_WORD
from focdle.shell.terminal import BadInput
from focdle.shell.text import tidy
from mastermind.game import Turn
from mastermind.guards import MAX_SOLVED_LENGTH
from mastermind.spec import Code, Colour

GAP: Final = r"""(?:[\s,;:|="'`\u2018-\u201e()\[\]、→⇒│┃]|-{0,2}>)"""

_NAMES: Final = (
    dict.fromkeys(["red", "🟥", "🔴"], "r")
    | dict.fromkeys(["green", "🟩", "🟢"], "g")
    | dict.fromkeys(["blue", "🟦", "🔵"], "b")
)
NAME: Final = "|".join(_NAMES)
_COLOUR: Final = re.compile(rf":(?:large_)?({NAME})_(?:square|circle):|({NAME})")
_LABEL: Final = re.compile(
    rf"""(?x) (?:{GAP}|[-*+•◦‣●])*
    (?: (?:{LABEL_WORD}\ ?\#?\ ?|\#)? \d{{1,3}}
        (?:\.0\b|\.|(?:st|nd|rd|th)\b(?:\ {LABEL_WORD})?)?(?:\ -+\ )?
      | {LABEL_WORD}\ ?: )? (?={GAP}*(?:-\ )?[^\d\s.,;|"'#/-])"""
)
SCORE_WORD: Final = r"(?:right|correct|match(?:es)?|hits?|blacks?(?: pegs?)?)(?:, [\d,]+ left)?\b"
_NOTE: Final = re.compile(rf"(?<=\d) ?{SCORE_WORD}|#.*")
_TWO_NUMBERS: Final = "a turn has one number, not two: this game has no white pegs"
_MAX_CHARACTERS: Final = 2000  # In a line that is worth a closer look.


def read_code(text: str) -> Code:
    """Read a list of colours.

    >>> read_code("RRGB") == read_code("red red green blue") == read_code("[Red; Red; Green; Blue]")
    True
    """
    letters = ""
    for word in _words(tidy(text)):
        spelt = _COLOUR.sub(lambda match: _NAMES[match[1] or match[2]], word)
        if not set(spelt) <= set("rgb"):
            raise BadInput(f"{word[:30]!r} is not made of the colours red, green, blue or R, G, B")
        letters += spelt
    if not 1 <= len(letters) <= MAX_SOLVED_LENGTH:
        raise BadInput(f"a list has 1 to {MAX_SOLVED_LENGTH} colours, and this has {len(letters)}")
    return tuple(map(Colour, letters.upper()))


def _words(line: str) -> list[str]:
    named = _COLOUR.sub(lambda match: match[1] or match[2], line)
    return [word for word in re.split(f"{GAP}+", named) if word]


def code_alone(text: str) -> Code | None:
    """Give the guess of a line that would be a turn, but that its number is missing."""
    line = tidy(text)[:_MAX_CHARACTERS]
    start = label.end() if (label := _LABEL.match(line)) else 0  # It may have a #, as a note has.
    with suppress(BadInput):
        return read_turn(f"{line[:start]}{_NOTE.sub('', line[start:])} 0").guess
    return None


def body_of(line: str) -> str:
    """Take off a line's label and its notes."""
    return _NOTE.sub("", line[label.end() :] if (label := _LABEL.match(line)) else line)


def guesses_beside_a_slip(text: str) -> list[str]:
    """Give the colours that start a line, unless they go on after a word that is no colour."""
    before_the_number = re.split(r"\d", body_of(tidy(text)[:_MAX_CHARACTERS]))[0]
    words = re.findall(r"[^\W_]+", _COLOUR.sub(lambda m: _NAMES[m[1] or m[2]], before_the_number))
    colours = [word for word in words if set(word) <= set("rgb")]
    return ["".join(colours)] if colours == words[: len(colours)] else []


def is_feedback(text: str) -> bool:
    """Tell whether a line is a number alone, perhaps with its word, a note or a total."""
    return bool(re.fullmatch(rf"(?:{GAP}|-+ )*\d[\d./ ]*{GAP}*", _NOTE.sub("", tidy(text))))


def read_turn(text: str, suggestion: Code | None = None) -> Turn:
    """Read a guess and its feedback. The feedback alone is taken to be for the suggestion."""
    line = _COLOUR.sub(lambda match: match[1] or match[2], tidy(text)[:_MAX_CHARACTERS])
    has_no_label = suggestion and (is_feedback(line) or re.fullmatch(r"\d+[a-z ]+", line))
    line = _NOTE.sub("", line) if has_no_label else body_of(line)
    if len(line) > _MAX_CHARACTERS // 2:
        raise BadInput("the line is too long to be a turn")
    words = " ".join(word for word in _words(line) if word not in ("-", "--"))
    words = words.removesuffix(".0")  # As a spreadsheet may write a whole number.
    words, total = re.split(r"(?<=\d) ?/ ?(?=\d+$)|$", words, maxsplit=1)  # As in 2/4.
    if re.match(r"\D.*?(?:\d[ /]|\b\d+ ?[a-z]+ ?)\d+(?: ?[a-z]+)?$", words):
        raise BadInput(_TWO_NUMBERS)
    guess = words.rstrip("0123456789")
    if not (number := words.removeprefix(guess)):
        if suggestion and not re.search(r"\d", words):
            read_code(words)  # A guess may be typed alone, so any slip is in its colours.
        raise BadInput(f"{_why_no_number(words)}: write a turn like RRGB 2")
    if suggestion and re.fullmatch(r"\d+ ", guess):
        raise BadInput(_TWO_NUMBERS)
    code = suggestion if suggestion and not guess else read_code(guess)
    if len(number) > 2 or int(number) > len(code):
        raise BadInput(f"a list of length {len(code)} cannot have {number[:30]} matches")
    if total not in ("", str(len(code))):
        raise BadInput(f"a list of length {len(code)} cannot have matches out of {total[:30]}")
    return Turn(code, int(number))


def _why_no_number(words: str) -> str:
    if after := re.search(r"\d ?(\D+)$", words):
        return f"we do not know {after[1][:30]!r} after the number"
    return "the number of matches is missing"

"""Which lines of a file are meant as rows. When in doubt, a line is: then it is read or refused."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from returns.curry import partial

from focdle.cli.boards.lists import lines_and_lists
from focdle.cli.boards.notation import GAP, LETTERS, stray_marks, stray_symbols, with_squares
from focdle.cli.boards.rows import Halves, cells_of, colours_alone, divisions, readings
from focdle.shell.lines import DATE, RULE, among_the_turns, blank_out, in_pairs, limited, shortened
from focdle.shell.terminal import BadInput
from focdle.shell.text import plain
from focdle.spec import SYMBOLS, Row

_DATE: Final = re.compile(rf"\b(?:{DATE})(?![-+*%\d]| ?=)")
_ROW_RUN: Final = re.compile(f"[{re.escape(SYMBOLS + ''.join(LETTERS))}]{{12}}")
# What our own commands print besides rows. One such line shows that the text is their output.
_OURS: Final = re.compile(
    r"""(?ix) \s* (?: Difficulty\ \d+:\ [\d,]+\ secrets | [\d,]+\ left
    | Solved\ \S+\ in\ \d+\ guess(es)?\. | Next\ guess:\ \S+ | The\ secret\ was\ \S+
    | Try\ \S+\ \([\d,]+(\ secrets?)?(\ left\)\.)? | You\ won\ in\ .* | as\ in\ \S+(\ G\.\.YYG\.)?
    | ((Placed|Present|Absent|Untried):(\ \S(?!\S))+\ *)+ | Find\ the\ equation\ .*
    | This\ one\ can:\ \S+ | Feedback\ for\ [^>]+>.*
    | (Not\ a\ guess|Not\ in\ hard\ mode|Nothing\ changed):.*
    | Guess\ with\ .* | .*\ lost\ on\ \S+:.*
    | \d+\ +\S\ is\ (green|yellow|grey):.* ) \s*"""
)
_EXAMPLES: Final = re.compile(r"(?i)[\d,]{1,9} secrets? left[a-z, ]*:[-+*%=\d\s]*(?=Next guess)")


class _Line(NamedTuple):
    number: int
    text: str | Row | Halves
    is_meant: bool  # As a row, for certain.


def row_lines(text: str) -> Iterator[tuple[int, str | Row | Halves]]:
    """Number the lines, and leave out blanks, comments, titles, rules and our own remarks."""
    numbered = limited(
        (number, line)
        for number, line in lines_and_lists(_EXAMPLES.sub(blank_out, shortened(plain(text))))
        if not isinstance(line, str)
        or not (re.fullmatch(f"(?:{GAP})?", line) or _is_comment(number, line))
    )
    is_output = any(isinstance(line, str) and _OURS.fullmatch(line) for _, line in numbered)
    single = (_Line(number, line, _is_a_row(line)) for number, line in numbered)
    lines, has_won, title = list(in_pairs(single, partial(_joined, is_output))), False, ""
    rows = among_the_turns(line.is_meant for line in lines)
    for place, (number, line, is_meant) in enumerate(lines):
        if is_meant or not isinstance(line, str):
            yield number, line
            continue
        has_begun = bool(rows) and place > rows.start
        has_won |= has_begun and line.strip().lower().startswith("you won")
        if RULE.fullmatch(line):
            if divisions(line) and not _is_drawn(line, "" if has_begun else title):
                raise BadInput(f"line {number}: this is ambiguous: a rule line, or a row of greys?")
        elif is_output and _is_remark(line, has_won):
            continue
        elif place in rows or divisions(line) or _looks_like_a_row(line):
            yield number, line
        else:
            title = line


def _is_a_row(line: str | Row) -> bool:
    return not isinstance(line, str) or (not RULE.fullmatch(line) and bool(readings(line)))


def _joined(is_output: bool, above: _Line, below: _Line) -> _Line | None:
    """Make one line of a guess and the colours below it. With a slip, give it the slip's number."""
    guess, colours = above.text, below.text
    if not (isinstance(guess, str) and isinstance(colours, str)):
        return None
    if above.is_meant or below.is_meant or RULE.fullmatch(colours):
        return None
    if (halves := Halves(guess, colours)).readings():
        return _Line(above.number, halves, is_meant=True)
    is_ours = RULE.fullmatch(guess) or (is_output and _is_remark(guess, has_won=False))
    if is_ours or not _are_halves_with_a_slip(guess, colours):
        return None
    slip = above if stray_symbols(cells_of(guess)) else below
    return _Line(slip.number, halves, is_meant=True)


def _are_halves_with_a_slip(above: str, below: str) -> bool:
    """Tell whether two lines are a guess and its colours, but have a slip and so are no row."""
    guess, marks = cells_of(above), cells_of(below)
    slips = len(stray_marks(marks))
    is_a_guess = _looks_like_a_row(above) and len(stray_symbols(guess)) < len(guess) / 3
    are_colours = slips < len(marks) / 2 and slips <= len(stray_symbols(marks))
    return is_a_guess and are_colours


def _is_drawn(rule: str, title: str) -> bool:
    """Tell a table's rule, or a heading's underline, from a guess of signs that is all grey."""
    gap = re.fullmatch(r"\s*\S+(\s)\s*\S+\s*", rule.expandtabs())
    is_underline = gap and title.expandtabs()[gap.start(1) :].startswith(" ")
    is_table = rule.strip().startswith("|") or ("|" in rule and "|" in title)
    return bool(len(set(rule.strip())) == 1 or is_underline or is_table)


def _is_comment(number: int, line: str) -> bool:
    head, mark, tail = line.partition("#")
    if not mark or not re.fullmatch(f"(?:{GAP})?", head) or readings(line):
        return False
    if len(tail) > 14 and readings(tail.lstrip("#")):
        raise BadInput(f"line {number}: a row after # is ambiguous: delete the # or the line")
    return not (tail[:1].isdigit() and _looks_like_a_row(tail))


def _is_remark(line: str, has_won: bool) -> bool:
    """Tell what else stands in a copy of a terminal: prompts, wrapped words and the grid."""
    is_prompt = re.match(r"\s*>|.*\bfocdle (solve|play|assist|review)\b", line)
    is_grid = has_won and colours_alone(line)
    is_words = not _looks_like_a_row(line) or re.fullmatch(r"\d+\.", line.strip())
    return bool(_OURS.fullmatch(line) or is_prompt or is_grid or is_words)


def _looks_like_a_row(line: str) -> bool:
    """Tell a title or a header from a row, however mistyped."""
    line = with_squares(_DATE.sub("", line[:1000]))
    signs = (
        re.search(r"\d ?[-+*%=] ?\d|\d ?=", line),  # Arithmetic.
        any(map(_is_part_of_a_row, re.split(GAP, line))),
        len(re.findall("[🟩🟨⬛]", line)) > 3,
        re.search(r"\d", line) and not re.search(r"[^\W\d_]{3}|[🟩🟨⬛]", line),  # Digits, no word.
        _ROW_RUN.search(re.sub(f"{GAP}|[>→⇒]", "", line)),
        len(colours_alone(line) or "") > 6,
    )
    return any(signs)


def _is_part_of_a_row(field: str) -> bool:
    """Tell whether a field is symbols and colours, but for a slip or two. An underline is not."""
    fitting = sum(character in SYMBOLS or character in LETTERS for character in field)
    return fitting >= max(6, len(field) - 2) and not re.fullmatch(r"([-=*_])\1*", field)

"""Which lines of a file are meant as rows. When in doubt, a line is: then it is read or refused."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Final

from focdle.cli.boards.lists import lines_and_lists
from focdle.cli.boards.notation import GAP, LETTERS, stray_marks, stray_symbols, with_squares
from focdle.cli.boards.rows import NOTE, cells_of, colours_alone, divisions, readings
from focdle.shell.lines import DATE, RULE, among_the_turns, blank_out, limited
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
    | (Not\ a\ guess|Nothing\ changed):.* | Guess\ with\ .* | .*\ lost\ on\ \S+:.*
    | \d+\ +\S\ is\ (green|yellow|grey):.* ) \s*"""
)
_EXAMPLES: Final = re.compile(r"(?i)[\d,]{1,9} secrets? left[a-z, ]*:[-+*%=\d\s]*(?=Next guess)")


def row_lines(text: str) -> Iterator[tuple[int, str | Row]]:
    """Number the lines, and leave out blanks, comments, titles, rules and our own remarks."""
    lines = limited(
        (number, line)
        for number, line in lines_and_lists(_EXAMPLES.sub(blank_out, plain(text)))
        if not isinstance(line, str)
        or not (re.fullmatch(f"(?:{GAP})?", line) or _is_comment(number, line))
    )
    is_output = any(isinstance(line, str) and _OURS.fullmatch(line) for _, line in lines)
    lines, has_won, title = list(_joined(lines)), False, ""
    are_rows = [not isinstance(line, str) or _is_a_row(line) for _, line in lines]
    rows = among_the_turns(are_rows)
    for place, (number, line) in (rest := enumerate(lines)):
        if are_rows[place] or not isinstance(line, str):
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
            next_number, below = lines[place + 1] if place + 1 < len(lines) else (0, ())
            if isinstance(below, str) and _are_halves_with_a_slip(line, below):
                number = number if stray_symbols(cells_of(line)) else next_number  # Of the slip.
                line, _ = _one_line(line, below), next(rest)
            yield number, line
        else:
            title = line


def _is_a_row(line: str) -> bool:
    return not RULE.fullmatch(line) and bool(readings(line))


def _joined(lines: list[tuple[int, str | Row]]) -> Iterator[tuple[int, str | Row]]:
    """Make one line of a guess and the colours that stand alone below it."""
    rest = deque(lines)
    while rest:
        number, line = rest.popleft()
        below = rest[0][1] if rest else ()
        if isinstance(line, str) and isinstance(below, str) and (marks := colours_alone(below)):
            both = _one_line(line, marks)
            are_halves = not (RULE.fullmatch(below) or readings(line) or readings(below))
            if are_halves and {reading.marks for reading in readings(both)} == {marks}:
                line, _ = both, rest.popleft()
        yield number, line


def _are_halves_with_a_slip(above: str, below: str) -> bool:
    """Tell whether two lines are a guess and its colours, but have a slip and so are no row."""
    guess, marks = cells_of(above), cells_of(below)
    slips = len(stray_marks(marks))
    is_a_guess = len(stray_symbols(guess)) < len(guess) / 3
    are_colours = slips < len(marks) / 2 and slips <= len(stray_symbols(marks))
    is_more = RULE.fullmatch(below) or readings(below) or readings(_one_line(above, below))
    return is_a_guess and are_colours and not is_more


def _one_line(guess: str, colours: str) -> str:
    return f"{NOTE.sub('', guess)}, {colours}"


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

"""From a text to the one board that it can mean. When in doubt, a line is meant as a turn."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from focdle.shell.lines import (
    DATE,
    LABEL_WORD,
    MAX_TURNS,
    RULE,
    among_the_turns,
    blank_out,
    column_fault,
    each_once,
    in_pairs,
    limited,
    problem,
    shortened,
)
from focdle.shell.terminal import BadInput
from focdle.shell.text import plain
from mastermind.cli.advice import spell
from mastermind.cli.turns import GAP, NAME, SCORE_WORD, body_of, code_alone, is_feedback, read_turn
from mastermind.game import Turn

Board = list[tuple[int, Turn]]  # Each turn after its line number.

_NOUN: Final = "(?:mastermind|game|board|puzzle|day|length)"
_HEADING: Final = rf"{_NOUN}\W{{0,9}}\d+(?![-/.]\d)"
_DATE_OR_HEADING: Final = re.compile(rf"\b(?:{DATE}|{_HEADING})\b(?!-)")
# What our own commands print besides turns. One such line shows that the text is their output.
_OURS: Final = re.compile(
    r"""(?x) solved\ [rgb]+\ in\ \d+\ guess(es)?\. | next\ guess:\ [rgb]+ | you\ won\ in\ .*
    | the\ secret\ was\ [rgb]+\. | try\ [rgb]+\ \([\d,]+\ left\)\. | find\ the\ list\ of\ .*
    | guess\ with\ r,\ g\ and\ b\. | as\ in\ rrgb\ 2\. | (not\ a\ guess|nothing\ changed):.*
    | this\ one\ can:\ [rgb]+ | feedback\ for\ [rgb]+>.*"""
)
_EXAMPLES: Final = re.compile(r"[\d,]{1,9} lists? left[a-z, ]*:[rgb\s]*(?=next guess)")


def read_board(text: str) -> Board:
    """Read a file of turns. A refusal names every line that is wrong."""
    turns, problems = [], []
    for number, line in _turn_lines(text):
        ours = re.match(r"(\d{1,3})\s+[rgb]+\s+\d+\s+right", line)
        try:
            turns.append((number, int(ours[1]) if ours else None, read_turn(line)))
        except BadInput as error:
            problems.append(problem(number, line, column_fault(line, _is_turn) or error))
    if problems:
        raise BadInput("\n".join(problems[:MAX_TURNS]))
    return each_once("turn", turns)


def _turn_lines(text: str) -> Iterator[tuple[int, str]]:
    """Number the lines, and leave out blanks, comments, titles, rules and our own remarks."""
    text = _EXAMPLES.sub(blank_out, shortened(plain(text)).lower())
    lines = limited(
        (number, re.sub(r"[^\S\t]+", " ", line.strip()))
        for number, line in enumerate(text.split("\n"), start=1)
        if re.sub(GAP, "", line) and not _is_comment(number, line)
    )
    lines = list(in_pairs(lines, _joined))
    is_output = any(_OURS.fullmatch(line) for _, line in lines)
    are_turns = [_is_turn(line) for _, line in lines]
    turns = among_the_turns(are_turns)
    for place, (number, line) in enumerate(lines):
        is_ours = RULE.fullmatch(line) or (is_output and _is_remark(line))
        if are_turns[place] or (not is_ours and (place in turns or _looks_like_a_turn(line))):
            yield number, line


def _joined(above: tuple[int, str], below: tuple[int, str]) -> tuple[int, str] | None:
    """Make one line of a guess and the number that stands alone below it."""
    if is_feedback(below[1]) and (code := code_alone(above[1])):
        return above[0], f"{spell(code).lower()} {below[1]}"
    return None


def _is_turn(line: str) -> bool:
    with suppress(BadInput):
        return bool(read_turn(line))
    return False


def _is_comment(number: int, line: str) -> bool:
    head, mark, tail = line.partition("#")
    if not mark or re.sub(GAP, "", head):
        return False
    if not re.search(r"\d", tail):
        return True
    if not _is_turn(line) and _is_turn(tail.lstrip("#")):
        raise BadInput(f"line {number}: a turn after # is ambiguous: delete the # or the line")
    return not (tail[:1].isdigit() and (_looks_like_a_turn(tail) or code_alone(line)))


def _is_remark(line: str) -> bool:
    """Tell what else stands in a copy of a terminal: prompts, and wrapped words."""
    is_prompt = re.match(r">|.*\bmastermind (solve|play|assist|review)\b", line)
    is_words = not _looks_like_a_turn(line) or re.fullmatch(r"\d+\.", line)
    is_prose = not re.search(r"\d", line) and len(re.findall(r"\b(?:the|of|or|was|no)\b", line)) > 1
    return bool(_OURS.fullmatch(line) or is_prompt or is_words or is_prose)


def _looks_like_a_turn(line: str) -> bool:
    """Tell a title or a header from a turn, or half of one, however mistyped or dressed."""
    line = _DATE_OR_HEADING.sub("title", line[:1000])
    bare = re.sub(rf"{SCORE_WORD}|\b{LABEL_WORD}(?=[ #]*\d)", "", line)
    return any(map(_has_a_sign_of_a_turn, {line, bare, body_of(bare)}))


def _has_a_sign_of_a_turn(line: str) -> bool:
    words = re.findall(r"[^\W\d_]+", line)
    # In prose, a word like "Bob" is no list. Alone or beside a number, it could be a mistyped one.
    share = 0.5 if len(words) == 1 or re.search(r"\d", line) else 1
    total = re.search(r"\d ?/ ?(\d+)\W*($|#\D)", line)
    signs = (
        re.search(rf"(?<![a-z])({NAME})+(?![a-z])", line),
        any(len(word) > 2 and sum(map(word.count, "rgb")) >= share * len(word) for word in words),
        re.search(r"(?<![\d/])(\d|10)\W*($|#\D)", line),  # It ends as a turn does.
        re.search(r"\b[rgb]+\W+\d", line),
        re.search(r"[,;|\t]\W*\d+ ?/ ?\d+\W*$", line),  # Its last column is a score such as 2/4,
        re.search(rf"^(?!.*{_NOUN}).*\d ?/ ?{len(''.join(words))}\W*$", line),  # or one fits it,
        total and re.search(NAME, line),  # or one follows names.
        # A slip can spoil all the names of a list of one or two, but it leaves their letters.
        total and total[1] in ("1", "2") and len(re.findall(r"[^\W\dredgnblu]", line)) < 2,
        re.search(r"[^\W_]", line) and all(len(word) < 3 for word in words),  # It has no word.
    )
    return any(signs)

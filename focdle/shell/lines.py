"""What holds for the lines of any board, whatever its turns are."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice
from typing import Final, TypeVar

from focdle.shell.terminal import BadInput

MAX_TURNS: Final = 100
DATE: Final = r"20\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(20)?\d\d|\d\d?:\d\d(:\d\d)?"
LABEL_WORD: Final = r"(?:guess|row|turn|try|attempt|move|round|step|line|no\.?)"
RULE: Final = re.compile(r"[-=_*~+|:#\s\u2500-\u257f]{3,}|\s*```\w*\s*")
# The start and the end of each message of ours that may quote a guess or a number.
_MESSAGES: Final = re.compile(
    r"(?is)(Not a guess|Not in hard mode|Nothing changed|Only the guess was kept):"
    r"((?!\1:).){0,400}?"
    r"(No turn was used|Feedback alone is now for [a-z\s]{1,30},[^.]{1,99})\.".replace(" ", r"\s+")
)
_WORD: Final = re.compile(r"(?i)[^\W\d_rgbypx]{2}")  # Two letters that are not colours' marks.
_MAX_LINES: Final = 2000
_MAX_COLUMNS: Final = 12  # In a line that is worth a closer look.

_T = TypeVar("_T")


def limited(lines: Iterable[_T]) -> list[_T]:
    if len(kept := list(islice(lines, _MAX_LINES + 1))) > _MAX_LINES:
        raise BadInput(f"the input has over {_MAX_LINES:,} lines")
    return kept


def problem(number: int, line: str, cause: object) -> str:
    """Say why a line is no turn. One with a word in it may not have been meant as one."""
    cure = "\nIf it is a title, put # before it." if _WORD.search(line) else ""
    return f"line {number}: {cause}{cure}"


def typed_problem(line: str, cause: object) -> str:
    """The same at a prompt, where a word with no number may have been meant as a command."""
    is_a_word = _WORD.search(line) and not re.search(r"\d", line)
    return f"{cause}. Type help for the words that work" if is_a_word else str(cause)


def among_the_turns(are_turns: Iterable[object]) -> range:
    """Give the places from the first turn to the last. Above and below, text may be a title."""
    places = [place for place, is_turn in enumerate(are_turns) if is_turn]
    return range(places[0], places[-1] + 1) if places else range(0)


def blank_out(match: re.Match[str]) -> str:
    """Keep only the line breaks of some text, so that later lines keep their numbers."""
    return "\n" * match[0].count("\n")


def shortened(text: str) -> str:
    """Put a short one for each of our messages, so that no scrap of it looks like a turn."""
    return _MESSAGES.sub(lambda match: f"Nothing changed:{blank_out(match)}", text)


def in_pairs(lines: Iterable[_T], join: Callable[[_T, _T], _T | None]) -> Iterator[_T]:
    """Make one line of each two that `join` takes for a guess and the feedback below it."""
    rest = deque(lines)
    while rest:
        line = rest.popleft()
        if rest and (both := join(line, rest[0])):
            line, _ = both, rest.popleft()
        yield line


def each_once(noun: str, turns: list[tuple[int, int | None, _T]]) -> list[tuple[int, _T]]:
    """`play` and `assist` print the whole board, numbered, after each turn. Keep each turn once.

    Each turn comes after its line number, and its own number if it has one.
    """
    kept, board, last = [], dict[int, _T](), 0
    for line, number, turn in turns:
        if number is not None:
            last = number
            if last in board and board[last] != turn:
                raise BadInput(f"line {line}: two {noun}s are numbered {last}, which is ambiguous")
            if last in board:
                continue
            board[last] = turn
        kept.append((line, turn))
    if len(kept) < len(turns) and last < max(board):
        raise BadInput(f"{noun} {max(board)} is ambiguous, as the last copy of the board lacks it")
    if len(kept) > MAX_TURNS:
        raise BadInput(f"the input has over {MAX_TURNS} rows")
    return kept


def column_fault(line: str, is_turn: Callable[[str], object]) -> str | None:
    """Name the cause, if a line of a table would be a turn but for an extra or a swapped column."""
    cells = re.split(r"[,;\t|]", line)
    columns = [cell.strip(" \"'`") for cell in cells if cell.strip(" \"'`")]
    if len(columns) > _MAX_COLUMNS:
        return None
    places = list(combinations(range(len(columns)), 2))
    turns = [(i, j) for i, j in places if is_turn(f"{columns[i]},{columns[j]}")]
    if not turns and any(is_turn(f"{columns[j]},{columns[i]}") for i, j in places):
        return "the columns are swapped: put the guess first, and then its feedback"
    if len(turns) == 1:
        others = [(i, column) for i, column in enumerate(columns) if i not in turns[0]]
        if extra := [column for i, column in others if i or not column.isdigit()]:
            return f"{extra[0][:30]!r} is in an extra column: keep only the guess and its feedback"
    return None

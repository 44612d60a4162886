"""From a text to the one board that it can mean."""

from itertools import pairwise

from returns.pipeline import is_successful

from focdle.cli.advice import remaining
from focdle.cli.boards.lines import row_lines
from focdle.cli.boards.lists import lines_and_lists
from focdle.cli.boards.notation import LETTERS, check_case, check_guess, pair
from focdle.cli.boards.rows import (
    Halves,
    Reading,
    cells_of,
    colours_alone,
    readings,
    why_unreadable,
)
from focdle.shell.lines import MAX_TURNS, each_once, problem
from focdle.shell.terminal import BadInput
from focdle.shell.text import plain
from focdle.spec import SYMBOLS, Row, parse
from focdle.spec.equation import DIFFICULTIES

Board = list[tuple[int, Row]]  # Each row after its line number.
_Options = list[tuple[int, list[Reading]]]  # Each line's readings, after its number.


def read_board(text: str, difficulty: int | None = None) -> Board:
    """Read a file of rows. A refusal names every line that is wrong."""
    options: _Options = []
    turns: list[tuple[int, int | None, Row]] = []
    problems = []
    for number, line in row_lines(text):
        if isinstance(line, tuple):
            turns.append((number, None, line))
            continue
        most = len(options) + len(turns) + 1
        found = line.readings(most) if isinstance(line, Halves) else readings(line, most)
        options.append((number, found))
        try:
            if not [reading.row for reading in found]:
                raise BadInput(why_unreadable(str(line)))
        except BadInput as error:
            problems.append(problem(number, str(line), error))
    if problems:
        raise BadInput("\n".join(problems[:MAX_TURNS]))
    chosen = _choose(options, difficulty)
    turns += [(n, int(r.label) if r.label.isdigit() else None, r.row) for n, r in chosen]
    board = each_once("row", sorted(turns, key=lambda turn: turn[0]))
    check_case(*(reading.marks for _, reading in chosen))
    return board


def read_reply(above: str, text: str, difficulty: int | None, number: int = 1) -> Row:
    """Read either a whole row, or colours alone for the guess in the line above."""
    above, line = plain(above), plain(text)
    if any(not isinstance(piece, str) for _, piece in lines_and_lists(line)):
        (_, row), *others = read_board(line, difficulty)
        if others:
            raise BadInput(f"a reply is one row, and this has {len(others) + 1}")
        return row
    marks, found = colours_alone(line), readings(line, number)
    if marks is not None:
        found = Halves(above, line).readings(number) or found
        if not found:
            return pair([*guesses_alone(above, number), above][0], marks)
    if not found:
        if not set(cells_of(line)) & set(LETTERS) - set(SYMBOLS):  # It has no colours.
            check_guess(cells_of(line))
        raise BadInput(why_unreadable(line))
    return _choose([(1, found)], difficulty)[0][1].row


def guesses_alone(text: str, number: int) -> list[str]:
    """List the guesses that a line would have in a file, with colours of any length below it."""
    line = plain(text)
    lengths = () if readings(line, number) else DIFFICULTIES
    found = (reading for n in lengths for reading in Halves(line, "G" * n).readings(number))
    return list(dict.fromkeys(reading.guess for reading in found))


def _choose(options: _Options, difficulty: int | None) -> list[tuple[int, Reading]]:
    """Settle the lines that have several readings, by what the rest of the board allows."""
    has_labels = any(all(reading.label for reading in found) for _, found in options)
    if has_labels:  # If one row surely has a label, so have the others.
        options = [(n, [r for r in found if r.label] or found) for n, found in options]
    doubtful = [(number, found) for number, found in options if len(found) > 1]
    if not doubtful:
        return [(number, found[0]) for number, found in options]
    boards: list[tuple[Reading, ...]] = []
    for length in [difficulty] if difficulty else DIFFICULTIES:
        fitting = [[r for r in found if len(r.guess) == length] for _, found in options]
        if all(fitting):  # Readings of one length differ in their link, which rows tend to share.
            links = dict.fromkeys(reading.link for found in fitting for reading in found)
            boards += dict.fromkeys(_with_link(link, fitting) for link in links)
    if len(boards) > 1:
        boards = list(filter(_fits_a_secret, boards)) or boards
    if any(all(r.is_neat and not (r.label or r.link) for r in board) for board in boards):
        boards = [board for board in boards if not _is_far_fetched(board)] or boards
    if len(boards) == 1:
        return [(number, reading) for (number, _), reading in zip(options, boards[0], strict=True)]
    number, found = doubtful[0]
    either = " or ".join(f"{reading.guess} {reading.marks}" for reading in found)
    raise BadInput(
        f"line {number}: this is ambiguous: it may be {either}\nWrite it in one of those ways"
    )


def _with_link(link: str, lines: list[list[Reading]]) -> tuple[Reading, ...]:
    return tuple(max(found, key=lambda reading: reading.link == link) for found in lines)


def _fits_a_secret(board: tuple[Reading, ...]) -> bool:
    return remaining(len(board[0].guess), tuple(reading.row for reading in board)) > 0


def _is_far_fetched(board: tuple[Reading, ...]) -> bool:
    """Tell whether a board takes first symbols for labels, with no sign that they are labels."""
    labels = [reading.label for reading in board]
    in_series = len(board) > 1 and all(
        int(b) == int(a) + 1 if a.isdigit() and b.isdigit() else a == b for a, b in pairwise(labels)
    )
    are_likely = all(r.is_set_off or is_successful(parse(r.guess)) for r in board)
    return any(labels) and not in_series and not are_likely

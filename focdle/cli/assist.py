"""`focdle assist`: help with a game that is played elsewhere."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Final

import typer
from returns.pipeline import is_successful

from focdle.cli.advice import Advice, advise, clashing_rows, explain_clash
from focdle.cli.options import DEFAULT_DIFFICULTY, Difficulty, Json
from focdle.cli.reading import MAX_BYTES, MAX_ROWS, read_board, read_reply, tidy
from focdle.cli.terminal import BadInput, count, is_interactive, replies, say, say_verbatim, warn
from focdle.cli.tiles import row_line
from focdle.spec import History
from focdle.spec.clues import guess_of, is_win

_HELP: Final = """\
Type the colours that the suggested guess got (G green, Y yellow, . grey),
or your own guess and its colours, as in 1-4+7=4 G..YYG.
Type undo to take a row back, or quit to stop."""
_EXAMPLES_SHOWN: Final = 4  # As many as fit a line at any difficulty.


def assist(
    file: Annotated[
        Path | None, typer.Argument(help="One row a line. - is standard input.")
    ] = None,
    difficulty: Difficulty = None,
    as_json: Json = False,
) -> None:
    """Get help with a game played elsewhere.

    Given a file or piped input, it answers once. On a terminal it goes row by row.

    \b
    Examples:
      focdle assist --difficulty 8
      echo "1-4+7=4 G..YYG." | focdle assist --json
    """
    if file is None and is_interactive() and not as_json:
        _converse(difficulty)
        return
    advice = _answer(_read(file), difficulty)
    say_verbatim(json.dumps(asdict(advice)) if as_json else _describe(advice))


def _read(file: Path | None) -> bytes:
    """Read just enough to know that an input is too long."""
    if file is None or str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from error


def _answer(data: bytes, difficulty: int | None) -> Advice:
    board = read_board(data)
    if not is_successful(board):
        raise BadInput(board.failure().cause)
    lines, history = list(board.unwrap()), tuple(board.unwrap().values())
    if difficulty is None and not history:
        raise BadInput("no rows were found: for an empty board, give --difficulty")
    return _advise(history, difficulty, lines)


def _advise(history: History, difficulty: int | None, lines: list[int] | None = None) -> Advice:
    """Refuse a board that nothing fits. Unless a difficulty was given, the first row sets it."""
    length = difficulty or (len(history[0]) if history else DEFAULT_DIFFICULTY)
    if clash := clashing_rows(length, history):
        where = ", ".join(f"line {lines[index]}" for index in clash) + ": " if lines else ""
        raise BadInput(where + explain_clash(length, history, clash))
    return advise(length, history)


def _converse(difficulty: int | None) -> None:
    history: History = ()
    advice = _advise(history, difficulty)
    say(f"{_HELP}\n{_describe(advice)}")
    for reply in replies():
        command = tidy(reply)
        if command in ("quit", "q", "exit"):
            return
        if command in ("help", "?"):
            say(_HELP)
            continue
        try:
            changed = _apply(reply, history, advice)
            history, advice = changed, _advise(changed, difficulty)
        except BadInput as error:
            warn(f"Nothing changed: {error}")
            continue
        if history and is_win(history[-1]):
            say(f"Solved {guess_of(history[-1])} in {count(len(history), 'guess', 'guesses')}.")
            return
        for number, row in enumerate(history, start=1):
            say(row_line(number, row))
        say(_describe(advice))


def _apply(reply: str, history: History, advice: Advice) -> History:
    if tidy(reply) == "undo":
        if not history:
            raise BadInput("there is no row to undo")
        return history[:-1]
    if len(history) == MAX_ROWS:
        raise BadInput(f"a board has at most {MAX_ROWS} rows")
    row = read_reply(advice.next_guess, reply)
    if not is_successful(row):
        raise BadInput(row.failure().cause)
    return (*history, row.unwrap())


def _describe(advice: Advice) -> str:
    stride = -(-len(advice.candidates) // _EXAMPLES_SHOWN)
    examples = advice.candidates[::stride]
    lead = ", such as:" if advice.remaining > len(examples) else ":"
    left = f"{count(advice.remaining, 'secret')} left{lead}\n  {'  '.join(examples)}"
    return f"{left}\nNext guess: {advice.next_guess}"

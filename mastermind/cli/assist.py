"""`mastermind assist`: help with a game that is played elsewhere."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Final

import typer
from returns.pipeline import is_successful

from mastermind.cli.advice import Advice, advise, clashing_turns, explain_clash
from mastermind.cli.options import DEFAULT_LENGTH, Json, Length
from mastermind.cli.reading import MAX_BYTES, MAX_ROWS, read_board, read_code, read_turn, tidy
from mastermind.cli.terminal import (
    BadInput,
    count,
    is_interactive,
    replies,
    say,
    warn,
)
from mastermind.cli.tiles import show_board
from mastermind.game import History, is_win

_HELP: Final = """\
Type how many positions the suggested guess got right, or your own guess and
its number, as in RRGB 2. Type undo to take a turn back, or quit to stop."""


def assist(
    file: Annotated[
        Path | None, typer.Argument(help="One turn a line. - is standard input.")
    ] = None,
    length: Length = None,
    as_json: Json = False,
) -> None:
    """Get help with a game played elsewhere.

    Given a file or piped input, it answers once. On a terminal it goes turn by turn.

    \b
    Examples:
      mastermind assist --length 5
      echo "RRGB 2" | mastermind assist --json
    """
    if file is None and is_interactive() and not as_json:
        _converse(length)
        return
    board = read_board(_read(file))
    if not is_successful(board):
        raise BadInput(board.failure().cause)
    if length is None and not board.unwrap():
        raise BadInput("no turns were found: for an empty board, give --length")
    advice = _advise(tuple(board.unwrap().values()), length, lines=list(board.unwrap()))
    if as_json:
        typer.echo(json.dumps(asdict(advice)))
    else:
        say(_describe(advice))


def _read(file: Path | None) -> bytes:
    """Read just enough to know that an input is too long."""
    if file is None or str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from error


def _advise(history: History, length: int | None, lines: list[int] | None = None) -> Advice:
    """Refuse a board that nothing fits. Unless a length was given, the first turn sets it."""
    length = length or (len(history[0].guess) if history else DEFAULT_LENGTH)
    if clash := clashing_turns(history, length):
        where = ", ".join(f"line {lines[index]}" for index in clash) + ": " if lines else ""
        raise BadInput(where + explain_clash(history, length, clash))
    return advise(history, length)


def _converse(length: int | None) -> None:
    history: History = ()
    advice = _advise(history, length)
    say(f"{_HELP}\n{_describe(advice)}")
    for reply in replies():
        if tidy(reply) in ("quit", "q", "exit"):
            return
        if tidy(reply) in ("help", "?"):
            say(_HELP)
            continue
        try:
            changed = _apply(reply, history, advice)
            history, advice = changed, _advise(changed, length)
        except BadInput as error:
            warn(f"Nothing changed: {error}")
            continue
        show_board(history)
        if history and is_win(history[-1]):
            say(f"Solved {advice.next_guess} in {count(len(history), 'guess', 'guesses')}.")
            return
        say(_describe(advice))


def _apply(reply: str, history: History, advice: Advice) -> History:
    if tidy(reply) == "undo":
        if not history:
            raise BadInput("there is no turn to undo")
        return history[:-1]
    if len(history) == MAX_ROWS:
        raise BadInput(f"a board has at most {MAX_ROWS} turns")
    turn = read_turn(reply, read_code(advice.next_guess).unwrap())
    if not is_successful(turn):
        raise BadInput(turn.failure().cause)
    return (*history, turn.unwrap())


def _describe(advice: Advice) -> str:
    examples = advice.candidates[:6]
    left = "1 list left" if advice.remaining == 1 else f"{advice.remaining:,} lists left"
    lead = ", such as:" if advice.remaining > len(examples) else ":"
    return f"{left}{lead}\n  {'  '.join(examples)}\nNext guess: {advice.next_guess}"

"""`focdle assist`: help with a game that is played elsewhere."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Final

import typer

from focdle.cli.advice import Advice, advise, clashing_rows, explain_clash
from focdle.cli.boards import MAX_ROWS, read_board, read_reply
from focdle.cli.options import DEFAULT_DIFFICULTY, Difficulty, Hard, Json
from focdle.cli.terminal import BadInput, count, is_interactive, replies, say, stream, warn
from focdle.cli.text import read_text, tidy
from focdle.cli.tiles import show_board
from focdle.solver.candidates import Candidates
from focdle.spec import History
from focdle.spec.clues import guess_of, is_win

_HELP: Final = """\
Type the colours that the suggested guess got (G green, Y yellow, . grey).
Or type your own guess and its colours,
as in 1-4+7=4 G..YYG.
Type undo to take a row back, or quit to stop."""
_EXAMPLES_SHOWN: Final = 4  # As many as fit a line of 80 at any difficulty.


def assist(
    file: Annotated[
        Path | None, typer.Argument(help="One row a line. - is standard input.")
    ] = None,
    difficulty: Difficulty = None,
    hard: Hard = False,
    list_all: Annotated[
        bool, typer.Option("--all", help="List every secret that is left.")
    ] = False,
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
        _converse(difficulty, hard, list_all)
        return
    board = read_board(read_text(file), difficulty)
    if difficulty is None and not board:
        raise BadInput("no rows were found: for an empty board, give --difficulty")
    history = tuple(row for _, row in board)
    advice = _advise(history, difficulty, hard, [number for number, _ in board])
    show_board(history, stderr=as_json or list_all)  # So that the reading can be checked.
    secrets = Candidates.after(len(advice.next_guess), history) if list_all else advice.candidates
    if as_json:
        _write_json(advice, secrets)
    elif list_all:
        warn(_describe(advice))
        stream(f"{secret}\n" for secret in secrets)
    else:
        say(_describe(advice))


def _write_json(advice: Advice, secrets: Sequence[str]) -> None:
    before, after = json.dumps(asdict(advice) | {"candidates": []}).split("[]")
    stream([f'{before}["{secrets[0]}"'], (f', "{s}"' for s in secrets[1:]), [f"]{after}\n"])


def _advise(
    history: History, difficulty: int | None, hard: bool, lines: Sequence[int] = ()
) -> Advice:
    """Refuse a board that nothing fits. Unless a difficulty was given, the first row sets it."""
    length = difficulty or (len(history[0]) if history else DEFAULT_DIFFICULTY)
    if clash := clashing_rows(length, history):
        where = ", ".join(f"line {lines[index]}" for index in clash) + ": " if lines else ""
        raise BadInput(where + explain_clash(length, history, clash))
    return advise(length, history, hard=hard)


def _converse(difficulty: int | None, hard: bool, list_all: bool) -> None:
    history: History = ()
    advice = _advise(history, difficulty, hard)
    say(f"{_HELP}\n{_describe(advice)}")
    for reply in replies():
        if tidy(reply) in ("quit", "q", "exit"):
            return
        if tidy(reply) in ("help", "?"):
            say(_HELP)
            continue
        try:
            changed = _apply(reply, history, advice, difficulty)
            history, advice = changed, _advise(changed, difficulty, hard)
        except BadInput as error:
            warn(f"Nothing changed: {error}")
            continue
        show_board(history)
        if history and is_win(history[-1]):
            say(f"Solved {guess_of(history[-1])} in {count(len(history), 'guess', 'guesses')}.")
            return
        if list_all and history:
            stream(f"{secret}\n" for secret in Candidates.after(len(history[0]), history))
        say(_describe(advice))


def _apply(reply: str, history: History, advice: Advice, difficulty: int | None) -> History:
    if tidy(reply) == "undo":
        if not history:
            raise BadInput("there is no row to undo")
        return history[:-1]
    if len(history) == MAX_ROWS:
        raise BadInput(f"a board has at most {MAX_ROWS} rows")
    length = len(history[0]) if history else difficulty
    return (*history, read_reply(advice.next_guess, reply, length))


def _describe(advice: Advice) -> str:
    stride = -(-len(advice.candidates) // _EXAMPLES_SHOWN)
    examples = advice.candidates[::stride]
    lead = ", such as:" if advice.remaining > len(examples) else ":"
    left = f"{count(advice.remaining, 'secret')} left{lead}\n  {'  '.join(examples)}"
    return f"{left}\nNext guess: {advice.next_guess}"

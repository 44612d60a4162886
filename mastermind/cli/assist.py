"""`mastermind assist`: help with a game that is played elsewhere."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Final

import typer

from mastermind.cli.advice import Advice, advise, clashing_turns, explain_clash, spell_remaining
from mastermind.cli.boards import MAX_ROWS, read_board
from mastermind.cli.options import DEFAULT_LENGTH, Json, Length
from mastermind.cli.terminal import BadInput, count, is_interactive, replies, say, stream, warn
from mastermind.cli.text import read_text, tidy
from mastermind.cli.tiles import show_board
from mastermind.cli.turns import read_code, read_turn
from mastermind.game import History, is_win

_HELP: Final = """\
Type how many positions the suggested guess got right.
Or type your own guess and its number,
as in RRGB 2.
Type undo to take a turn back, or quit to stop."""
_EXAMPLES_SHOWN: Final = 6  # As many as fit a line of 80 at any length.


def assist(
    file: Annotated[
        Path | None, typer.Argument(help="One turn a line. - is standard input.")
    ] = None,
    length: Length = None,
    list_all: Annotated[
        bool, typer.Option("--all", help="List every secret that is left.")
    ] = False,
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
        _converse(length, list_all)
        return
    board = read_board(read_text(file))
    if length is None and not board:
        raise BadInput("no turns were found: for an empty board, give --length")
    history = tuple(turn for _, turn in board)
    advice = _advise(history, length, [number for number, _ in board])
    show_board(history, stderr=as_json or list_all)  # So that the reading can be checked.
    secrets = spell_remaining(history, len(advice.next_guess)) if list_all else advice.candidates
    if as_json:
        stream([json.dumps(asdict(advice) | {"candidates": list(secrets)}), "\n"])
    elif list_all:
        warn(_describe(advice))
        stream(f"{secret}\n" for secret in secrets)
    else:
        say(_describe(advice))


def _advise(history: History, length: int | None, lines: Sequence[int] = ()) -> Advice:
    """Refuse a board that nothing fits. Unless a length was given, the first turn sets it."""
    length = length or (len(history[0].guess) if history else DEFAULT_LENGTH)
    if clash := clashing_turns(history, length):
        where = ", ".join(f"line {lines[index]}" for index in clash) + ": " if lines else ""
        raise BadInput(where + explain_clash(history, length, clash))
    return advise(history, length)


def _converse(length: int | None, list_all: bool) -> None:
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
        if list_all and history:
            stream(f"{secret}\n" for secret in spell_remaining(history, len(advice.next_guess)))
        say(_describe(advice))


def _apply(reply: str, history: History, advice: Advice) -> History:
    if tidy(reply) == "undo":
        if not history:
            raise BadInput("there is no turn to undo")
        return history[:-1]
    if len(history) == MAX_ROWS:
        raise BadInput(f"a board has at most {MAX_ROWS} turns")
    return (*history, read_turn(reply, read_code(advice.next_guess)))


def _describe(advice: Advice) -> str:
    examples = advice.candidates[:_EXAMPLES_SHOWN]
    lead = ", such as:" if advice.remaining > len(examples) else ":"
    left = f"{count(advice.remaining, 'list')} left{lead}\n  {'  '.join(examples)}"
    return f"{left}\nNext guess: {advice.next_guess}"

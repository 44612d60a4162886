"""`mastermind solve` and `mastermind play`: one game, by the solver or by the user."""

from random import Random
from typing import Annotated, Final, Literal

import typer
from returns.curry import partial

from focdle.shell.assistant import probe_remark
from focdle.shell.entry import Seed
from focdle.shell.lines import typed_problem
from focdle.shell.terminal import BadInput, count, replies, say, warn
from focdle.shell.text import tidy
from mastermind import game
from mastermind.cli.advice import advise, spell
from mastermind.cli.assist import Mastermind
from mastermind.cli.options import DEFAULT_LENGTH, Length
from mastermind.cli.tiles import show_board
from mastermind.cli.turns import read_code
from mastermind.solver.player import best_guess
from mastermind.spec import Code, Colour, feedback

_HELP: Final = "Guess with R, G and B.\nOr type hint, why, or quit to give up."


def solve(
    secret: Annotated[str | None, typer.Argument(help="A list. Without one, one is drawn.")] = None,
    length: Length = None,
    seed: Seed = None,
    strategy: Annotated[
        Literal["best", "first"], typer.Option(help="The solver, or the first candidate.")
    ] = "best",
) -> None:
    """Watch the solver find a secret.

    \b
    Examples:
      mastermind solve RRGB
      mastermind solve --length 8 --seed 1
    """
    code = _draw(length, seed) if secret is None else _read(secret, length)
    chooser = best_guess if strategy == "best" else game.first_candidate
    history = game.play(partial(chooser, length=len(code)), code)
    show_board(history)
    say(f"Solved {spell(code)} in {count(len(history), 'guess', 'guesses')}.")


def play(length: Length = None, seed: Seed = None) -> None:
    """Play a game yourself.

    \b
    Examples:
      mastermind play
      mastermind play --length 6 --seed 2026
    """
    secret = _draw(length, seed)
    history: game.History = ()
    say(f"Find the list of length {len(secret)}.\nYou hear how many positions are right.\n{_HELP}")
    for reply in filter(str.strip, typed := replies()):
        command = tidy(reply)
        if command in ("quit", "q", "exit", "give up", "giveup"):
            break
        if command == "hint":
            advice = advise(len(secret), history)
            say(f"Try {advice.next_guess} ({advice.remaining:,} left).")
            if not advice.can_win:
                say(probe_remark(advice.candidates[0]))
        elif command == "why":
            say("The number counts the positions where your colour is the secret's.")
            say("It does not say which, and a right colour in a wrong place counts for nothing.")
        elif command in ("help", "?"):
            say(_HELP)
        else:
            try:
                guess = _read(reply, len(secret))
            except BadInput as error:
                warn(f"Not a guess: {typed_problem(reply, error)}. No turn was used.")
                continue
            history += (game.Turn(guess, feedback(secret, guess)),)
            show_board(history)
            if game.is_win(history[-1]):
                break
            if len(history) == game.MAX_GUESSES:
                raise BadInput(f"no win after {len(history)} guesses: it was {spell(secret)}")
    if history and game.is_win(history[-1]):
        solver = len(game.play(partial(best_guess, length=len(secret)), secret))
        say(f"You won in {count(len(history), 'guess', 'guesses')}. The solver takes {solver}.")
    else:
        say(f"The secret was {spell(secret)}.")
    Mastermind(len(secret)).offer_review(history, typed)


def _draw(length: int | None, seed: int | None) -> Code:
    return tuple(Random(seed).choices(list(Colour), k=length or DEFAULT_LENGTH))


def _read(text: str, length: int | None) -> Code:
    code = read_code(text)
    if length not in (None, len(code)):
        raise BadInput(f"the list has {len(code)} colours, but the length is {length}")
    return code

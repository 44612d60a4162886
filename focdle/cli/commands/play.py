"""`focdle play`: the user guesses."""

from random import Random
from typing import Final

from focdle import spec
from focdle.cli.advice import advise, explain_clue
from focdle.cli.boards.notation import read_guess
from focdle.cli.commands.assist import Focdle
from focdle.cli.commands.options import DEFAULT_DIFFICULTY, Difficulty
from focdle.cli.display.tiles import share_grid, show_board, symbols_line
from focdle.shell.entry import Seed
from focdle.shell.terminal import BadInput, count, replies, say, warn
from focdle.shell.text import tidy
from focdle.spec.clues import is_win
from focdle.spec.game import MAX_GUESSES
from focdle.tasks import create_better_guess, create_secret, solve_focdle

_HELP: Final = """\
Guess with digits and + - * % =.
A guess need not be an equation.
G is the right place, Y is somewhere else, and . is no more of that symbol.
Type hint for a suggestion, why to explain the last row, or quit to give up."""


def play(difficulty: Difficulty = None, seed: Seed = None) -> None:
    """Play a game yourself.

    \b
    Examples:
      focdle play
      focdle play --difficulty 7 --seed 2026
    """
    length = difficulty or DEFAULT_DIFFICULTY
    secret = create_secret(length, rng=Random(seed))
    history: spec.History = ()
    say(f"Find the equation of {length} symbols.")
    say("It has three values from 1 to 99, two operators, an equals sign and the result,")
    say(f"as in 25+4*12=73.\n{_HELP}")
    for reply in filter(str.strip, typed := replies()):
        command = tidy(reply)
        if command in ("quit", "q", "exit", "give up", "giveup"):
            break
        if command == "hint":
            advice = advise(length, history)
            left = count(advice.remaining, "secret")
            say(f"Try {advice.next_guess} ({left} left).{advice.remark}")
        elif command == "why":
            _explain(history)
        elif command in ("help", "?"):
            say(_HELP)
        else:
            try:
                history += (spec.colour_guess(secret, read_guess(length, reply)),)
            except BadInput as error:
                warn(f"Not a guess: {error}. No turn was used.")
                continue
            show_board(history)
            if is_win(history[-1]):
                break
            if len(history) == MAX_GUESSES:
                raise BadInput(f"no win after {MAX_GUESSES} guesses: the secret was {secret}")
            say(symbols_line(history))
    if history and is_win(history[-1]):
        _celebrate(secret, history)
    else:
        say(f"The secret was {secret}.")
    Focdle(length).offer_review(history, typed)


def _explain(history: spec.History) -> None:
    if not history:
        warn("There is no row to explain yet.")
        return
    say("Greens are marked first. Yellows then go to the leftmost copies that are left.")
    for clue in history[-1]:
        reason = explain_clue(history[-1], clue)
        say(f"{clue.position + 1:>2}  {clue.symbol} is {clue.colour.value}: {reason}.")


def _celebrate(secret: str, history: spec.History) -> None:
    guesses = count(len(history), "guess", "guesses")
    solver, _ = solve_focdle(secret, create_better_guess, gcount_max=0)
    say(f"You won in {guesses}. The solver takes {solver}.")
    say(f"\nFoCdle, difficulty {len(secret)}: {guesses}\n{share_grid(history)}")

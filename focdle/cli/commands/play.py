"""`focdle play`: the user guesses."""

from random import Random
from typing import Final

from returns.curry import partial

from focdle import spec
from focdle.cli.advice import advise
from focdle.cli.boards.notation import read_guess
from focdle.cli.commands.assist import Focdle
from focdle.cli.commands.options import DEFAULT_DIFFICULTY, Difficulty, Hard
from focdle.cli.display.reasons import explain_clue, why_not_hard
from focdle.cli.display.tiles import share_grid, show_board, symbols_line
from focdle.shell.assistant import probe_remark
from focdle.shell.entry import Seed
from focdle.shell.lines import typed_problem
from focdle.shell.terminal import BadInput, count, replies, say, warn
from focdle.shell.text import tidy
from focdle.spec.clues import is_win
from focdle.spec.game import MAX_GUESSES
from focdle.tasks import create_secret

_HELP: Final = """\
Guess with digits and + - * % =.
{}
G is the right place, Y is somewhere else, and . is no more of that symbol.
Type hint for a suggestion, why to explain the last row, or quit to give up."""
_ANY: Final = "A guess need not be an equation."
_HARD: Final = "In hard mode, it must be a true equation that fits every row so far."


def play(difficulty: Difficulty = None, seed: Seed = None, hard: Hard = False) -> None:
    """Play a game yourself.

    \b
    Examples:
      focdle play
      focdle play --difficulty 7 --seed 2026
      focdle play --hard
    """
    length = difficulty or DEFAULT_DIFFICULTY
    secret = create_secret(length, rng=Random(seed))
    history: spec.History = ()
    guide = _HELP.format(_HARD if hard else _ANY)
    say(f"Find the equation of {length} symbols.")
    say("It has three values from 1 to 99, two operators, an equals sign and the result,")
    say(f"as in 25+4*12=73.\n{guide}")
    for reply in filter(str.strip, typed := replies()):
        command = tidy(reply)
        if command in ("quit", "q", "exit", "give up", "giveup"):
            break
        if command == "hint":
            _hint(length, history, hard)
        elif command == "why":
            _explain(history)
        elif command in ("help", "?"):
            say(guide)
        else:
            try:
                guess = read_guess(length, reply)
            except BadInput as error:
                warn(f"Not a guess: {typed_problem(reply, error)}. No turn was used.")
                continue
            if hard and (why := why_not_hard(history, guess)):
                warn(f"Not in hard mode: {why}. No turn was used.")
                continue
            history += (spec.colour_guess(secret, guess),)
            show_board(history)
            if is_win(history[-1]):
                break
            if len(history) == MAX_GUESSES:
                raise BadInput(f"no win after {MAX_GUESSES} guesses: the secret was {secret}")
            say(symbols_line(history))
    if history and is_win(history[-1]):
        _celebrate(secret, history, hard)
    else:
        say(f"The secret was {secret}.")
    Focdle(length, hard).offer_review(history, typed)


def _hint(length: int, history: spec.History, hard: bool) -> None:
    advice = advise(length, history, hard=hard)
    say(f"Try {advice.next_guess} ({count(advice.remaining, 'secret')} left).")
    if not advice.can_win:
        say(probe_remark(advise(length, history, hard=True).next_guess))


def _explain(history: spec.History) -> None:
    if not history:
        warn("There is no row to explain yet.")
        return
    say("Greens are marked first. Yellows then go to the leftmost copies that are left.")
    for clue in history[-1]:
        reason = explain_clue(history[-1], clue)
        say(f"{clue.position + 1:>2}  {clue.symbol} is {clue.colour.value}: {reason}.")


def _celebrate(secret: str, history: spec.History, hard: bool) -> None:
    from focdle.solver.player import best_guess, hard_guess  # Only now, as it loads numpy.

    guesses, mode = count(len(history), "guess", "guesses"), " in hard mode" if hard else ""
    solver = spec.play(partial(hard_guess if hard else best_guess, len(secret)), secret)
    say(f"You won in {guesses}. The solver takes {len(solver)}{mode}.")
    say(f"\nFoCdle{mode}, difficulty {len(secret)}: {guesses}\n{share_grid(history)}")

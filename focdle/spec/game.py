"""A whole game: the lecture's solving loop, and its retries."""

from collections.abc import Callable
from typing import Final

from returns.pipeline import is_successful

from focdle.spec.clues import History, colour_guess, is_win
from focdle.spec.equation import SYMBOLS, parse
from focdle.spec.failures import InvalidEquation, InvalidGuess, TooManyGuesses
from focdle.spec.restrictions import complies

Strategy = Callable[[History], str]

GCOUNT_MAX: Final = 10
MAX_GUESSES: Final = 100


def play(strategy: Strategy, secret: str) -> History:
    """Play to the win and return every row. The strategy sees the history, never the secret.

    >>> len(play(lambda history: "1+2*3=7" if history else "1-4+7=4", "1+2*3=7"))
    2
    """
    length = len(check_secret(secret))
    history: History = ()
    for _ in range(MAX_GUESSES):
        guess = check_guess(length, strategy(history))
        history += (colour_guess(secret, guess),)
        if is_win(history[-1]):
            return history
    raise TooManyGuesses(f"no win after {MAX_GUESSES} guesses")


def with_retries(gcount_max: int, strategy: Strategy) -> Strategy:
    """Ask again while the guess does not comply, up to `gcount_max` times, then use it anyway."""

    def retrying(history: History) -> str:
        for _ in range(gcount_max):
            guess = strategy(history)
            if complies(history, guess):
                return guess
        return strategy(history)

    return retrying


def check_secret(secret: str) -> str:
    """Pass a secret through if it is a FoCdle."""
    parsed = parse(secret)
    if not is_successful(parsed):
        raise InvalidEquation(f"the secret is not a FoCdle equation: {parsed.failure()}")
    return secret


def check_guess(length: int, guess: object) -> str:
    """Pass a guess through if it is `length` symbols. It need not be an equation."""
    if not isinstance(guess, str):
        raise TypeError(f"a guess must be a str, not {guess!r}")
    if len(guess) != length:
        raise InvalidGuess(f"the guess has length {len(guess)}, the secret {length}")
    if not set(guess) <= set(SYMBOLS):
        raise InvalidGuess(f"the guess {guess!r} has a symbol that is not one of {SYMBOLS}")
    return guess

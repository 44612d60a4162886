"""A whole game: the lecture's solving loop, and its retries."""

from collections.abc import Callable
from typing import Final

from focdle.spec.clues import History, colour_guess, is_win
from focdle.spec.equation import SYMBOLS, Equation, parse
from focdle.spec.failures import TooManyGuesses, no_guess, no_secret
from focdle.spec.guards import as_guess, as_str, check_chance
from focdle.spec.guess import draw_guess
from focdle.spec.restrictions import complies
from focdle.spec.secret import Chance, length_of

Strategy = Callable[[History], str]  # It sees the rows so far, and never the secret.

GCOUNT_MAX: Final = 10
MAX_GUESSES: Final = 100


def play(strategy: Strategy, secret: Equation | str) -> History:
    """Guess and colour until a row is all green, and return every row.

    >>> len(play(lambda history: "1+2*3=7" if history else "1-4+7=4", "1+2*3=7"))
    2
    """
    answer = secret_text(secret)
    history: History = ()
    for _ in range(MAX_GUESSES):
        guess = as_guess(SYMBOLS, len(answer), strategy(history))
        history += (colour_guess(answer, guess),)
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


def random_strategy(rng: Chance, difficulty: int) -> Strategy:
    """Task 4 as a strategy.

    >>> from random import Random
    >>> len(play(with_retries(GCOUNT_MAX, random_strategy(Random(1), 7)), "1+2*3=7"))
    11
    """
    check_chance(rng)
    length = length_of(difficulty)
    return lambda history: draw_guess(rng, length, history).alt(no_guess).unwrap()


def secret_text(secret: Equation | str) -> str:
    """A game's secret must be a FoCdle."""
    text = str(secret) if isinstance(secret, Equation) else as_str("secret", secret)
    return parse(text).map(str).alt(no_secret).unwrap()

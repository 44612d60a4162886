"""A whole game: the lecture's solving loop, and what a player can work out as it goes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final

from returns.curry import partial
from toolz import groupby

from focdle.spec.clues import GAP, History, Row, as_row, colour_guess, guess_of, is_win
from focdle.spec.equation import SYMBOLS, Equation, parse
from focdle.spec.failures import InvalidGuess, TooManyGuesses, or_raise
from focdle.spec.guards import as_str, check_chance
from focdle.spec.guess import draw_guess
from focdle.spec.histories import as_history, width_of
from focdle.spec.restrictions import complies
from focdle.spec.secret import Chance, length_of

Strategy = Callable[[History], str]  # A player sees the rows so far, and never the secret.

GCOUNT_MAX: Final = 10  # How often the lecture's loop asks again for a guess that complies.
MAX_GUESSES: Final = 100  # A game that is not won by then is lost.


def play(strategy: Strategy, secret: Equation | str) -> History:
    """Guess and colour until a row is all green, and return every row.

    >>> len(play(lambda history: "1+2*3=7" if history else "1-4+7=4", "1+2*3=7"))
    2
    """
    answer = secret_text(secret)
    history: History = ()
    for _ in range(MAX_GUESSES):
        guess = as_guess(len(answer), strategy(history))
        history += (colour_guess(answer, guess),)
        if is_win(history[-1]):
            return history
    raise TooManyGuesses(f"no win after {MAX_GUESSES} guesses")


def with_retries(gcount_max: int, strategy: Strategy) -> Strategy:
    """Ask again while the guess does not comply, up to `gcount_max` times, then use it anyway."""
    return partial(_retry, gcount_max, strategy)


def _retry(gcount_max: int, strategy: Strategy, history: History) -> str:
    history = tuple(map(as_row, history))
    for _ in range(gcount_max):
        guess = _long_enough(history, strategy(history))
        if complies(history, guess):
            return guess
    return strategy(history)


def random_strategy(rng: Chance, difficulty: int) -> Strategy:
    """Task 4 as a strategy.

    >>> from random import Random
    >>> len(play(with_retries(GCOUNT_MAX, random_strategy(Random(1), 7)), "1+2*3=7"))
    11
    """
    check_chance(rng)
    return partial(_random_guess, rng, length_of(difficulty))


def _random_guess(rng: Chance, length: int, history: History) -> str:
    return or_raise(draw_guess(rng, length, history))


def fits(history: History, secret: str) -> bool:
    """A secret fits if it would have given every clue of every row.

    >>> history = (colour_guess("1+2*3=7", "1-4+7=4"),)
    >>> fits(history, "1+1*6=7"), fits(history, "1+1+1=3")
    (True, False)
    """
    length = len(as_str("secret", secret))
    return all(
        set(row) <= set(colour_guess(secret, guess_of(row).ljust(length, GAP)))
        for row in as_history(history, length)
    )


def partition(guess: str, secrets: Iterable[str]) -> Mapping[Row, tuple[str, ...]]:
    """Group secrets by the row that each would give this guess.

    >>> list(partition("1111111", ["1+2*3=7", "1+1+1=3", "1+3*2=7"]).values())
    [('1+2*3=7', '1+3*2=7'), ('1+1+1=3',)]
    """
    parts = groupby(partial(colour_guess, guess=guess), secrets)
    return {row: tuple(part) for row, part in parts.items()}


def secret_text(secret: Equation | str) -> str:
    """A game's secret must be a FoCdle."""
    text = str(secret) if isinstance(secret, Equation) else as_str("secret", secret)
    return str(or_raise(parse(text)))


def as_guess(length: int, value: object) -> str:
    """A guess is any string of the game's symbols that is as long as the secret."""
    guess = as_str("a guess", value)
    if len(guess) != length:
        raise InvalidGuess(f"the guess has length {len(guess)}, the secret {length}")
    if not set(guess) <= set(SYMBOLS):
        raise InvalidGuess(f"the guess {guess!r} has a symbol that is not one of {SYMBOLS}")
    return guess


def _long_enough(history: History, guess: str) -> str:
    """A guess reaches every clue. Rows may be cut short, so the secret may be longer still."""
    if len(as_str("a guess", guess)) < (width := width_of(history)):
        raise InvalidGuess(f"the guess has length {len(guess)}, the secret at least {width}")
    return guess

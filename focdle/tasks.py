"""The lecture's functions on the lecture's plain values, each a short pipeline over the spec."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NoReturn

from returns.pipeline import flow

from focdle import spec
from focdle.plain import Info, InfoLike, as_int, as_str, to_history, to_info, to_row
from focdle.solver.player import best_guess
from focdle.spec.clues import is_win
from focdle.spec.failures import NoSecretFits, NoSuchDifficulty
from focdle.spec.game import GCOUNT_MAX, check_guess
from focdle.spec.secret import known_difficulty

Guesser = Callable[[list[Info], int], str]  # The signature of `create_guess`.

NOT_POSSIBLE: Final = "No FoCdle found of that difficulty"


class NegativeRetries(ValueError):
    """`gcount_max` is below zero."""


def create_secret(difficulty: int = 10, *, rng: random.Random | None = None) -> str:
    """Task 1: draw a FoCdle of this length, or return `NOT_POSSIBLE`.

    >>> len(create_secret(8))
    8
    >>> create_secret(16)
    'No FoCdle found of that difficulty'
    """
    secret = spec.draw_secret(rng or random, as_int("difficulty", difficulty))
    return secret.map(str).value_or(NOT_POSSIBLE)


def set_colors(secret: str, guess: str) -> Info:
    """Task 2: colour each symbol of the guess. Any two strings of one length will do.

    >>> set_colors("1+2", "2+4")
    [(0, '2', 'yellow'), (1, '+', 'green'), (2, '4', 'grey')]
    """
    colour = partial(spec.colour_guess, as_str("secret", secret))
    return flow(as_str("guess", guess), colour, to_info)


def passes_restrictions(guess: str, all_info: Sequence[InfoLike]) -> bool:
    """Task 3: tell whether a guess complies with every row so far.

    >>> passes_restrictions("1+2*3=7", [set_colors("1+2*3=7", "1-4+7=4")])
    True
    """
    return spec.complies(to_history(all_info), as_str("guess", guess))


def create_guess(
    all_info: Sequence[InfoLike], difficulty: int = 10, *, rng: random.Random | None = None
) -> str:
    """Task 4: pick at random, at each position, a symbol that the clues allow there.

    >>> create_guess([[(0, "3", "green"), (1, "+", "grey")]], 10)[0]
    '3'
    """
    draw = partial(spec.draw_guess, rng or random, as_int("difficulty", difficulty))
    return flow(all_info, to_history, draw).alt(_raise).unwrap()


def create_better_guess(all_info: Sequence[InfoLike], difficulty: int = 10) -> str:
    """The bonus task: choose a guess, seldom an equation, that leaves few guesses to go.

    It depends on its arguments alone. Clues that no secret fits raise a `ValueError`.

    >>> create_better_guess([set_colors("1+2*3=7", "1+3*2=7")], 7)
    '1+2*3=7'
    """
    length = known_difficulty(as_int("difficulty", difficulty)).alt(_raise).unwrap()
    return flow(all_info, to_history, partial(best_guess, length))


def all_green(info: InfoLike) -> bool:
    """Tell whether a row wins the game.

    >>> all_green(set_colors("1+2*3=7", "1+3*2=7"))
    False
    """
    return flow(info, to_row, is_win)


def solve_focdle(
    secret: str, guesser: Guesser = create_guess, *, gcount_max: int = GCOUNT_MAX
) -> tuple[int, str]:
    """Run the lecture's loop, and return the number of guesses and the winning guess.

    A guess that does not comply is drawn again, up to `gcount_max` times. The bonus contest takes
    each guess as it comes, which is `gcount_max=0`.

    >>> solve_focdle("25+4*12=73")[1]
    '25+4*12=73'
    """
    if as_int("gcount_max", gcount_max) < 0:
        raise NegativeRetries(f"gcount_max must be 0 or more, not {gcount_max}")
    strategy = as_strategy(guesser, len(as_str("secret", secret)))
    return len(spec.play(spec.with_retries(gcount_max, strategy), secret)), secret


def as_strategy(guesser: Guesser, difficulty: int) -> spec.Strategy:
    """Adapt a function with the lecture's signature. Each call hands it a new `all_info`."""
    return lambda history: check_guess(difficulty, guesser(list(map(to_info, history)), difficulty))


def _raise(broken: spec.BrokenRule) -> NoReturn:
    error = NoSuchDifficulty if broken.rule is spec.Rule.DIFFICULTY else NoSecretFits
    raise error(str(broken))

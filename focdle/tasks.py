"""The lecture's functions, on its plain values. Each hands the work to the spec, or the solver."""

import random
from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Final

from returns.curry import partial
from returns.pipeline import flow

from focdle import spec
from focdle.plain import Guesser, Info, InfoLike, Rows, to_cells, to_history, to_row, to_strategy
from focdle.spec.clues import colours
from focdle.spec.failures import NegativeRetries, or_raise
from focdle.spec.game import GCOUNT_MAX, secret_text
from focdle.spec.guards import as_int
from focdle.spec.secret import length_of

NOT_POSSIBLE: Final = "No FoCdle found of that difficulty"  # What Task 1 says when it gives up.


def create_secret(difficulty: int = 10, *, rng: random.Random | None = None) -> str:
    """Task 1: draw a FoCdle of this length, or return `NOT_POSSIBLE`.

    >>> len(create_secret(8))
    8
    >>> create_secret(16)
    'No FoCdle found of that difficulty'
    """
    return spec.draw_secret(_chance(rng), difficulty).map(str).value_or(NOT_POSSIBLE)


def set_colors(secret: str, guess: str) -> Info:
    """Task 2: colour each symbol of the guess. Any two strings of one length will do.

    >>> set_colors("1+2", "2+4")
    [(0, '2', 'yellow'), (1, '+', 'green'), (2, '4', 'grey')]
    """
    return to_cells(guess, colours(secret, guess))


def passes_restrictions(guess: str, all_info: Rows) -> bool:
    """Task 3: tell whether a guess complies with every row so far.

    >>> passes_restrictions("1+2*3=7", [set_colors("1+2*3=7", "1-4+7=4")])
    True
    """
    return flow(all_info, to_history, partial(spec.complies, guess=guess))


def create_guess(
    all_info: Rows,
    difficulty: int | EllipsisType = ...,
    *,
    rng: random.Random | None = None,
) -> str:
    """Task 4: pick at random, at each position, a symbol that the clues allow there.

    >>> create_guess([[(0, "3", "green"), (1, "+", "grey")]], 10)[0]
    '3'
    """
    length, history = _board(all_info, difficulty)
    return or_raise(spec.draw_guess(_chance(rng), length, history))


def all_green(info: InfoLike | spec.Row) -> bool:
    """Tell whether a row wins the game.

    >>> all_green(set_colors("1+2*3=7", "1+3*2=7"))
    False
    """
    return flow(info, to_row, spec.is_win)


def solve_focdle(
    secret: str, guesser: Guesser = create_guess, *, gcount_max: int = GCOUNT_MAX
) -> tuple[int, str]:
    """Run the lecture's loop, and return the number of guesses and the winning guess.

    A guess that does not comply is drawn again, up to `gcount_max` times. The bonus contest takes
    each guess as it comes, which is `gcount_max=0`.

    >>> solve_focdle("25+4*12=73", create_better_guess)
    (3, '25+4*12=73')
    """
    strategy = to_strategy(guesser, len(secret_text(secret)))
    if as_int("gcount_max", gcount_max) < 0:
        raise NegativeRetries(f"gcount_max must be 0 or more, not {gcount_max}")
    history = spec.play(spec.with_retries(gcount_max, strategy), secret)
    return len(history), spec.guess_of(history[-1])


def create_better_guess(all_info: Rows, difficulty: int | EllipsisType = ...) -> str:
    """The bonus task: choose the guess that should finish the game soonest.

    It is often not an equation. It depends on the arguments alone.

    >>> create_better_guess([set_colors("1+2*3=7", "1+3*2=7")], 7)
    '1+2*3=7'
    """
    from focdle.solver.player import best_guess  # Only now, because it loads numpy.

    return best_guess(*_board(all_info, difficulty))


def candidates(all_info: Rows, difficulty: int | EllipsisType = ...) -> Sequence[str]:
    """List the secrets that would give these rows. A string is built only when it is read.

    >>> left = candidates([set_colors("1+2*3=7", "1-4+7=4")])
    >>> len(left), left[0], "1+2*3=7" in left
    (14, '1+1*6=7', True)
    """
    from focdle.solver.candidates import Candidates  # Only now, because it loads numpy.

    return Candidates.after(*_board(all_info, difficulty))


def partition(guess: str, secrets: Iterable[str]) -> Mapping[spec.Row, Sequence[str]]:
    """Group secrets by the row that each would give this guess, fastest for `candidates`.

    >>> groups = partition("1-4+7=4", candidates([], 7))
    >>> len(groups), len(groups[spec.colour_guess("1+2*3=7", "1-4+7=4")])
    (304, 14)
    """
    from focdle.solver.groups import group  # Only now, because it loads numpy.

    return group(guess, secrets)


def _board(all_info: Rows, difficulty: int | EllipsisType) -> tuple[int, spec.History]:
    """If no difficulty is given, it is the length of the rows where all are full, or else 10."""
    history = to_history(all_info)
    if difficulty is not ...:
        return length_of(difficulty), history
    width = max(map(len, history), default=0)
    are_full = all({clue.position for clue in row} == set(range(width)) for row in history)
    return (width if are_full and width in spec.DIFFICULTIES else 10), history


def _chance(rng: random.Random | None) -> spec.Chance:
    return random if rng is None else rng

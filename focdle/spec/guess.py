"""Task 4: draw a guess that obeys the clues at each position, one position at a time.

Counts are ignored, so the guess need not pass Task 3, nor be an equation.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from returns.result import Failure, Result, Success
from toolz import groupby

from focdle.spec.clues import Clue, Colour, History, check_positions
from focdle.spec.equation import SYMBOLS
from focdle.spec.failures import BrokenRule, Rule
from focdle.spec.secret import Chance, known_difficulty

Options = tuple[str, ...]  # For each position, the symbols that it may still hold.


def draw_guess(rng: Chance, difficulty: int, history: History) -> Result[str, BrokenRule]:
    """Tabulate each position's options, and pick one of them at random.

    >>> from random import Random
    >>> draw_guess(Random(1), 7, ((Clue(0, "3", Colour.GREEN),),)).unwrap()[0]
    '3'
    """
    return (
        known_difficulty(difficulty)
        .map(partial(_options, history))
        .bind(_none_empty)
        .map(partial(_pick, rng))
    )


def _options(history: History, length: int) -> Options:
    """List the symbols that the clues at each position allow there."""
    clues_at = groupby(lambda clue: clue.position, chain(*check_positions(history, length)))
    return tuple(_allowed(clues_at.get(position, ())) for position in range(length))


def _allowed(clues: Sequence[Clue]) -> str:
    fixed = {clue.symbol for clue in clues if clue.colour is Colour.GREEN}
    banned = {clue.symbol for clue in clues if clue.colour is not Colour.GREEN}
    return "".join(symbol for symbol in SYMBOLS if fixed <= {symbol} and symbol not in banned)


def _none_empty(table: Options) -> Result[Options, BrokenRule]:
    if all(table):
        return Success(table)
    cause = f"no symbol is left for position {table.index('')}"
    return Failure(BrokenRule(Rule.SOME_SYMBOL_FITS, cause))


def _pick(rng: Chance, table: Options) -> str:
    return "".join(map(rng.choice, table))

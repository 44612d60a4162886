"""Task 4: draw a guess that obeys the clues at each position, one position at a time.

Counts are ignored, so the guess need not pass Task 3, nor be an equation.
"""

from functools import partial
from itertools import chain

from returns.result import Result, Success
from toolz import groupby

from focdle.spec.clues import Clue, Colour, History
from focdle.spec.equation import SYMBOLS
from focdle.spec.failures import BrokenRule, Rule, broken
from focdle.spec.guards import check_chance, check_positions
from focdle.spec.secret import Chance, known_difficulty

Options = tuple[str, ...]  # For each position, the symbols that it may still hold.


def draw_guess(rng: Chance, difficulty: int, history: History) -> Result[str, BrokenRule]:
    """Tabulate each position's options, and pick one of them at random.

    >>> from random import Random
    >>> draw_guess(Random(1), 7, ((Clue(0, "3", Colour.GREEN),),)).unwrap()[0]
    '3'
    """
    check_chance(rng)
    return (
        known_difficulty(difficulty)
        .map(partial(options, history))
        .bind(_none_empty)
        .map(partial(_pick_one_of_each, rng))
    )


def options(history: History, length: int) -> Options:
    """A position may hold the symbols that all of its clues permit."""
    check_positions(history, length)
    clues_at = groupby(lambda clue: clue.position, chain(*history))
    return tuple(_permitted_by_all(clues_at.get(position, [])) for position in range(length))


def _permitted_by_all(clues: list[Clue]) -> str:
    permitted = set(SYMBOLS).intersection(*map(_permitted_by, clues))
    return "".join(symbol for symbol in SYMBOLS if symbol in permitted)


def _permitted_by(clue: Clue) -> str:
    """A green permits only its symbol, and any other clue permits all but its symbol."""
    return clue.symbol if clue.colour is Colour.GREEN else SYMBOLS.replace(clue.symbol, "")


def _none_empty(table: Options) -> Result[Options, BrokenRule]:
    if "" in table:
        return broken(Rule.SOME_SYMBOL_FITS, f"no symbol is left for position {table.index('')}")
    return Success(table)


def _pick_one_of_each(rng: Chance, table: Options) -> str:
    return "".join(map(rng.choice, table))

"""Task 4: draw a guess that obeys the clues at each position, one position at a time.

Counts are ignored, so the guess need not pass Task 3, nor be an equation.
"""

from functools import reduce
from itertools import chain

from returns.curry import partial
from returns.result import Result, Success
from toolz import groupby

from focdle.spec.clues import GREEN, Clue, History
from focdle.spec.equation import SYMBOLS
from focdle.spec.failures import BrokenRule, NoSuchDifficulty, Rule, broken
from focdle.spec.guards import MAX_LENGTH, as_int, check_chance
from focdle.spec.histories import as_history
from focdle.spec.secret import Chance, known_difficulty

Options = tuple[str, ...]  # For each position, the symbols that it may still hold.


def draw_guess(rng: Chance, difficulty: int, history: History) -> Result[str, BrokenRule]:
    """Tabulate each position's options, and pick one of them at random.

    >>> from random import Random
    >>> draw_guess(Random(1), 7, ((Clue(0, "3", GREEN),),)).unwrap()[0]
    '3'
    """
    check_chance(rng)
    return (
        known_difficulty(difficulty)
        .map(partial(options, history))
        .bind(_none_empty)
        .map(partial(_pick_one_of_each, rng))
    )


def options(history: History, length: int) -> tuple[str, ...]:
    """Make Task 4's table: for each position, a string of the symbols that all its clues permit.

    >>> options(((Clue(0, "3", "green"), Clue(1, "+", "grey")),), 3)
    ('3', '0123456789-*%=', '0123456789+-*%=')
    """
    if not 0 <= as_int("length", length) <= MAX_LENGTH:
        raise NoSuchDifficulty(f"a length is from 0 to {MAX_LENGTH:,}, not {length}")
    clues_at = groupby(lambda clue: clue.position, chain(*as_history(history, length)))
    return tuple(reduce(_narrow, clues_at.get(position, []), SYMBOLS) for position in range(length))


def _narrow(symbols: str, clue: Clue) -> str:
    """A green permits only its symbol, and any other clue permits all but its symbol."""
    if clue.colour is GREEN:
        return clue.symbol if clue.symbol in symbols else ""
    return symbols.replace(clue.symbol, "")


def _none_empty(table: Options) -> Result[Options, BrokenRule]:
    if "" in table:
        return broken(Rule.SOME_SYMBOL_FITS, f"no symbol is left for position {table.index('')}")
    return Success(table)


def _pick_one_of_each(rng: Chance, table: Options) -> str:
    return "".join(map(rng.choice, table))

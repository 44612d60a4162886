"""A whole game of Mastermind: guess, hear the feedback, and go on until every position is right."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from returns.curry import partial
from toolz import groupby

from mastermind.guards import as_int, as_tuple_of, check_lists_of
from mastermind.spec import Code, Colour, SizeMismatch, feedback, generate_lists

MAX_GUESSES: Final = 100  # A game that is not won by then is lost.


@dataclass(frozen=True, order=True)
class Turn:
    """A guess, and the number of positions that it got right."""

    guess: Code
    matches: int

    def __init__(self, guess: Sequence[Colour], matches: int) -> None:
        # Written out so that a caller may pass a list, and the record still holds a tuple.
        object.__setattr__(self, "guess", as_tuple_of(Colour, guess))
        object.__setattr__(self, "matches", as_int(matches))


History = tuple[Turn, ...]  # The turns so far.
Strategy = Callable[[History], Sequence[Colour]]  # A player sees the turns, and never the secret.


class NoListFits(ValueError):
    """The turns contradict each other."""

    def __str__(self) -> str:
        return "no list fits these turns"


class TooManyGuesses(ValueError):
    """A strategy has not won after `MAX_GUESSES` turns."""


def play(strategy: Strategy, secret: Sequence[Colour]) -> History:
    """Guess and hear the feedback until every position is right, and return every turn.

    >>> play(lambda history: first_candidate(history, 1), [Colour.GREEN])
    (Turn(guess=(RED,), matches=0), Turn(guess=(GREEN,), matches=1))
    """
    history: History = ()
    for _ in range(MAX_GUESSES):
        guess = strategy(history)
        history += (Turn(guess, feedback(secret, guess)),)
        if is_win(history[-1]):
            return history
    raise TooManyGuesses(f"no win after {MAX_GUESSES} guesses")


def is_win(turn: Turn) -> bool:
    """A turn wins if every position was right."""
    check_lists_of(Turn, [turn])
    return turn.matches == len(turn.guess)


def candidates(history: Sequence[Turn], length: int) -> tuple[Code, ...]:
    """List the secrets that would have given every turn its feedback.

    >>> candidates([Turn([Colour.RED], 0)], 1)
    ((GREEN,), (BLUE,))
    """
    return tuple(filter(partial(fits, of_length(history, length)), generate_lists(length)))


def fits(history: Sequence[Turn], secret: Sequence[Colour]) -> bool:
    """A secret fits if it would have given every turn its feedback."""
    secret = as_tuple_of(Colour, secret)
    turns = of_length(history, len(secret))
    return all(feedback(secret, turn.guess) == turn.matches for turn in turns)


def partition(
    guess: Sequence[Colour], secrets: Iterable[Sequence[Colour]]
) -> Mapping[int, tuple[Code, ...]]:
    """Group secrets by the feedback that each would give this guess.

    >>> dict(partition([Colour.RED], generate_lists(1)))
    {1: ((RED,),), 0: ((GREEN,), (BLUE,))}
    """
    parts = groupby(partial(feedback, b=guess), secrets)
    return {x: tuple(map(tuple, part)) for x, part in parts.items()}


def of_length(turns: Sequence[Turn], length: int) -> History:
    """Every guess in a game is as long as its secret."""
    history = as_tuple_of(Turn, tuple(turns))
    if others := [len(turn.guess) for turn in history if len(turn.guess) != as_int(length)]:
        raise SizeMismatch(f"a guess has length {others[0]} in a game of length {length}")
    return history


def first_candidate(history: Sequence[Turn], length: int) -> Code:
    """The plain strategy: guess the first list that could still be the secret.

    >>> first_candidate([Turn([Colour.RED, Colour.RED], 1)], 2)
    (RED, GREEN)
    """
    if remaining := candidates(history, length):
        return remaining[0]
    raise NoListFits

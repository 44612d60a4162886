"""A whole game of Mastermind: guess, hear the feedback, and go on until every position is right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from mastermind.spec import Code, Colour, SizeMismatch, as_code, as_int, feedback, generate_lists

MAX_GUESSES: Final = 100


@dataclass(frozen=True, init=False)
class Turn:
    """A guess, and the number of positions that it got right."""

    guess: Code
    matches: int

    def __init__(self, guess: Sequence[Colour], matches: int) -> None:
        # Written out so that a caller may pass a list, and the record still holds a tuple.
        object.__setattr__(self, "guess", as_code(guess))
        object.__setattr__(self, "matches", as_int(matches))


History = tuple[Turn, ...]
Strategy = Callable[[History], Sequence[Colour]]


class NoListFits(ValueError):
    """The turns contradict each other."""

    def __str__(self) -> str:
        return "no list fits these turns"


class TooManyGuesses(ValueError):
    """A strategy has not won after `MAX_GUESSES` turns."""


def play(strategy: Strategy, secret: Sequence[Colour]) -> History:
    """Play to the win and return every turn. The strategy sees the history, never the secret.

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
    """Tell whether every position was right."""
    return turn.matches == len(turn.guess)


def candidates(history: Sequence[Turn], length: int) -> tuple[Code, ...]:
    """List the secrets that would have given every turn its feedback.

    >>> candidates([Turn([Colour.RED], 0)], 1)
    ((GREEN,), (BLUE,))
    """
    turns = as_history(history, length)
    return tuple(
        secret
        for secret in generate_lists(length)
        if all(feedback(secret, turn.guess) == turn.matches for turn in turns)
    )


def first_candidate(history: Sequence[Turn], length: int) -> Code:
    """The plain strategy: guess the first list that could still be the secret.

    >>> first_candidate([Turn([Colour.RED, Colour.RED], 1)], 2)
    (RED, GREEN)
    """
    remaining = candidates(history, length)
    if not remaining:
        raise NoListFits
    return remaining[0]


def as_history(turns: Sequence[Turn], length: int) -> History:
    """Freeze the turns of a game of this length, or raise what is wrong with them."""
    history = tuple(turns)
    for turn in history:
        if not isinstance(turn, Turn):
            raise TypeError(f"expected a Turn, not {turn!r}")
        if len(turn.guess) != as_int(length):
            raise SizeMismatch(f"a guess has length {len(turn.guess)} in a game of length {length}")
    return history

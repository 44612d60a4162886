"""Generators and `assert_agrees`, for testing your own answer to the exercise.

It needs Hypothesis.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from mastermind.game import History, Turn
from mastermind.guards import LengthOutOfRange, as_int
from mastermind.judge import laws
from mastermind.judge.in_process import first_fault
from mastermind.spec import Code, Colour, feedback

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ModuleNotFoundError(
        "mastermind.testing needs Hypothesis. "
        'In the project\'s folder, run: pip install ".[testing]"',
        name="hypothesis",
    ) from error

__all__ = ["Game", "assert_agrees", "codes", "games"]

# Each position triples the time of `valid_lists`, and a game of 8 misses Hypothesis's deadline.
_LONGEST: Final = 6


@dataclass(frozen=True)
class Game:
    """A secret, and the turns that it has given so far. None of them is a win."""

    secret: Code
    history: History


def codes(length: int | None = None) -> st.SearchStrategy[Code]:
    """Generate lists of colours of one length, or of any from 0 to 6."""
    least, most = (0, _LONGEST) if length is None else (as_int(length), as_int(length))
    if least < 0:
        raise LengthOutOfRange(f"the length must be 0 or more, not {least}")
    return st.lists(st.sampled_from(Colour), min_size=least, max_size=most).map(tuple)


def games(length: int | None = None) -> st.SearchStrategy[Game]:
    """Generate games in progress, with up to 15 turns. They shrink toward the fewest turns."""
    return _games(codes(length), codes(_LONGEST if length is None else length))


@st.composite
def _games(
    draw: st.DrawFn, secrets: st.SearchStrategy[Code], guesses: st.SearchStrategy[Code]
) -> Game:
    """A guess is cut to fit and made to miss, so that no turn is lost as the secret shrinks."""
    secret = draw(secrets)
    drawn = draw(st.lists(guesses, max_size=15)) if secret else []
    played = [_as_a_miss(secret, guess[: len(secret)]) for guess in drawn]
    return Game(secret, tuple(Turn(guess, feedback(secret, guess)) for guess in played))


def _as_a_miss(secret: Code, guess: Code) -> Code:
    other = min(colour for colour in Colour if colour != secret[0])
    return (other, *guess[1:]) if guess == secret else guess


@st.composite
def _turns(draw: st.DrawFn) -> Turn:
    secret = draw(codes())
    guess = draw(codes(len(secret)))
    return Turn(guess, feedback(secret, guess))


st.register_type_strategy(Turn, _turns())
st.register_type_strategy(Game, games())


def assert_agrees(
    *,
    feedback: Callable[[list[Colour], list[Colour]], object]
    | Callable[[Code, Code], object]
    | None = None,
    test: Callable[[list[Colour]], object] | Callable[[Code], object] | None = None,
    generate_lists: Callable[[int], object] | None = None,
    valid_lists: Callable[[list[Colour], int], object]
    | Callable[[Code, int], object]
    | None = None,
    seed: int = 0,
) -> None:
    """Raise `AssertionError` unless each function that is named agrees with the exercise.

    A function may work on lists or on tuples, and may raise a `SizeMismatch` class of its own.
    One that never returns is not interrupted: `pytest-timeout` can stop that.

    >>> from mastermind import generate_lists
    >>> assert_agrees(generate_lists=lambda n: generate_lists(n)[::-1])
    """
    __tracebackhide__ = True  # So that pytest points at the caller's test.
    given = zip(laws.FUNCTIONS, (feedback, test, generate_lists, valid_lists), strict=True)
    functions = {name: function for name, function in given if function is not None}
    if not functions:
        raise TypeError(f"name at least one function to check: {', '.join(laws.FUNCTIONS)}")
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {function!r}")
    faults = [first_fault(as_int(seed), name, function) for name, function in functions.items()]
    if any(faults):
        raise AssertionError("\n".join(filter(None, faults)))

"""The shipped generators, seen as the specs' records, and expressions of any value."""

from random import Random

from hypothesis import strategies as st

import mastermind
from focdle.plain import to_history
from focdle.spec import Expression, Operator
from focdle.testing import games
from mastermind.testing import codes


def positions(difficulty=None, min_rows=0, max_rows=15):
    """A FoCdle secret, and the history that it gave."""
    long_enough = games(difficulty).filter(lambda game: len(game.all_info) >= min_rows)
    return long_enough.map(lambda game: (game.secret, to_history(game.all_info[:max_rows])))


@st.composite
def mastermind_games(draw, max_length, min_turns=0):
    """A Mastermind secret, and the turns that it gave."""
    secret = draw(st.integers(1, max_length).flatmap(codes))
    guesses = draw(st.lists(codes(len(secret)), min_size=min_turns, max_size=5))
    return secret, tuple(mastermind.Turn(g, mastermind.feedback(secret, g)) for g in guesses)


_values, _operators = st.integers(1, 99), st.sampled_from(Operator)
expressions = st.builds(Expression, _values, _operators, _values, _operators, _values)
rngs = st.integers(0, 2**32).map(Random)

"""Games with a given number of rows or turns, and expressions of any value."""

from random import Random

from hypothesis import strategies as st

import mastermind
from focdle.spec import Expression, Operator
from focdle.testing import Game, games
from mastermind.testing import codes


def focdle_games(difficulty=None, min_rows=0, max_rows=15):
    long_enough = games(difficulty).filter(lambda game: len(game.all_info) >= min_rows)
    return long_enough.map(lambda game: Game(game.secret, game.all_info[:max_rows]))


@st.composite
def mastermind_games(draw, max_length, min_turns=0):
    """Unlike the shipped games, these may hold a turn that won."""
    secret = draw(st.integers(1, max_length).flatmap(codes))
    guesses = draw(st.lists(codes(len(secret)), min_size=min_turns, max_size=5))
    turns = (mastermind.Turn(guess, mastermind.feedback(secret, guess)) for guess in guesses)
    return mastermind.testing.Game(secret, tuple(turns))


_values, _operators = st.integers(1, 99), st.sampled_from(Operator)
expressions = st.builds(Expression, _values, _operators, _values, _operators, _values)
rngs = st.integers(0, 2**32).map(Random)

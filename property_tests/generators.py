"""Inputs for the laws. Uniform strings seldom reach the hard cases, so these aim for them."""

from random import Random

from hypothesis import strategies as st

import mastermind
from focdle.solver.table import secret_at, secret_count
from focdle.spec import Clue, Colour, Expression, Operator, colour_guess
from focdle.spec.equation import SYMBOLS

difficulties = st.integers(7, 15)
rngs = st.integers(0, 2**32).map(Random)
_values = st.integers(1, 99)
_operators = st.sampled_from(Operator)
expressions = st.builds(Expression, _values, _operators, _values, _operators, _values)


def secrets(lengths=difficulties):
    return lengths.flatmap(
        lambda n: st.integers(0, secret_count(n) - 1).map(lambda index: secret_at(n, index))
    )


@st.composite
def _edited(draw, text):
    symbols = list(text)
    for _ in range(draw(st.integers(1, 3))):
        symbols[draw(st.integers(0, len(text) - 1))] = draw(st.sampled_from(text + SYMBOLS))
    return "".join(symbols)


def near(text):
    """Near misses, anagrams, strings of repeated symbols, equations, and anything at all."""
    size = {"min_size": len(text), "max_size": len(text)}
    return st.one_of(
        _edited(text),
        st.permutations(text).map("".join),
        st.text(sorted(set(text))[:3], **size),
        secrets(st.just(len(text))),
        st.text(SYMBOLS, **size),
    )


@st.composite
def games(draw, lengths=difficulties, min_rows=0):
    """A secret and the full rows that it gave."""
    secret = draw(secrets(lengths))
    guesses = draw(st.lists(near(secret), min_size=min_rows, max_size=4))
    return secret, tuple(colour_guess(secret, guess) for guess in guesses)


def loose_histories(length):
    """Short rows in any order, with colours that need not be true of any secret."""
    clue = st.builds(
        Clue, st.integers(0, length - 1), st.sampled_from("12+=9x"), st.sampled_from(Colour)
    )
    row = st.lists(clue, max_size=4, unique_by=lambda c: c.position).map(tuple)
    return st.lists(row, max_size=3).map(tuple)


def codes(length):
    return st.tuples(*[st.sampled_from(mastermind.Colour)] * length)


@st.composite
def mastermind_games(draw, max_length, min_turns=0):
    """A secret and the turns that it gave."""
    secret = draw(st.integers(1, max_length).flatmap(codes))
    guesses = draw(st.lists(codes(len(secret)), min_size=min_turns, max_size=5))
    return secret, tuple(mastermind.Turn(g, mastermind.feedback(secret, g)) for g in guesses)

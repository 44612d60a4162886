"""Tell Hypothesis how to make each public record, so that `st.from_type` gives valid ones."""

from hypothesis import strategies as st

from focdle import spec
from focdle.spec import At, AtLeast, Clue, Equation, Exactly, Expression, NotAt
from focdle.testing.strategies import Game, games, secrets


def register() -> None:
    values, operators = st.sampled_from(spec.VALUES), st.sampled_from(spec.Operator)
    symbols, positions = st.sampled_from(spec.SYMBOLS), st.integers(0, spec.DIFFICULTIES[-1] - 1)
    expressions = st.builds(Expression, values, operators, values, operators, values)
    st.register_type_strategy(Expression, expressions)
    st.register_type_strategy(Equation, secrets().map(lambda text: spec.parse(text).unwrap()))
    st.register_type_strategy(Clue, st.builds(Clue, positions, symbols, st.from_type(spec.Colour)))
    st.register_type_strategy(Game, games())
    for kind in (At, NotAt, AtLeast, Exactly):  # A count has the same limits as a position.
        st.register_type_strategy(kind, st.builds(kind, symbols, positions))

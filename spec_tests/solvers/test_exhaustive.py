"""Every expression there is. Run on demand, with `pytest -m exhaustive`."""

from array import array
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from focdle import spec
from focdle.solver.packed import pack
from focdle.solver.table import all_secrets
from focdle.spec import Equation, Expression, Operator, evaluate


@pytest.mark.exhaustive
def test_evaluation_is_pythons_and_the_table_is_exactly_the_secrets():
    values, expressions = range(1, 100), 0
    secrets = defaultdict(lambda: array("Q"))
    for elements in product(values, Operator, values, Operator, values):
        expression = Expression(*elements)
        result = eval(str(expression))
        assert evaluate(expression) == result
        expressions += 1
        if result > 0:
            secret = str(Equation(expression, result))
            secrets[len(secret)].append(pack(secret))

    assert expressions == 15_524_784
    assert sum(map(len, secrets.values())) == 12_200_503
    assert sorted(secrets) == list(range(7, 16))
    for difficulty, expected in secrets.items():
        assert np.array_equal(all_secrets(difficulty), np.sort(expected))


@pytest.mark.exhaustive
@pytest.mark.parametrize("difficulty", spec.DIFFICULTIES)
def test_the_table_is_exactly_what_the_spec_lists(difficulty):
    listed = array("Q", map(pack, spec.all_secrets(difficulty)))
    assert np.array_equal(all_secrets(difficulty), np.sort(listed))

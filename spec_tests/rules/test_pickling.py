"""What a public function returns can be sent to another process, if its arguments can."""

import inspect
import pickle
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

import pytest

import focdle
import mastermind
from focdle import spec

SECRET, CODE = "1+2*3=7", tuple(mastermind.Colour)
ROW, TURN = spec.colour_guess(SECRET, "1-4+7=4"), mastermind.Turn(CODE, 1)
# An argument for each name that a parameter has.
FOCDLE = {
    "all_info": focdle.to_all_info([ROW]),
    "expression": spec.Expression(1, "+", 2, "*", 3),
    "gcount_max": 3,
    "guesser": focdle.create_better_guess,
    "history": (ROW,),
    "secrets": [SECRET, "1+1+1=3"],
    "strategy": spec.with_retries(1, focdle.to_strategy(focdle.create_better_guess, 7)),
    **dict.fromkeys(["difficulty", "length"], 7),
    **dict.fromkeys(["info", "row"], ROW),
    **dict.fromkeys(["guess", "secret", "text"], SECRET),
}
MASTERMIND = {
    "history": [TURN],
    "secrets": [CODE],
    "strategy": partial(mastermind.first_candidate, length=3),
    "turn": TURN,
    **dict.fromkeys(["length", "n", "x"], 3),
    **dict.fromkeys(["a", "b", "guess", "secret"], CODE),
}
CALLS = [
    pytest.param(function, arguments, id=f"{module.__name__}.{name}")
    for module, arguments in [(focdle, FOCDLE), (spec, FOCDLE), (mastermind, MASTERMIND)]
    for name in module.__all__
    if isinstance(function := getattr(module, name), partial) or inspect.isfunction(function)
    if inspect.signature(function).return_annotation not in (bool, int, str)  # These always can.
]


def behaviour(value):
    if isinstance(value, Iterator):
        return list(islice(value, 3))
    return value((ROW,)) if callable(value) else value


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_a_public_functions_record_or_collection_survives_pickling(function, arguments):
    arguments = arguments | {"rng": Random(1)}
    result = function(**{name: arguments[name] for name in inspect.signature(function).parameters})
    assert behaviour(pickle.loads(pickle.dumps(result))) == behaviour(result)


def test_a_failure_survives_pickling():
    assert pickle.loads(pickle.dumps(spec.parse("1"))) == spec.parse("1")


def test_the_secrets_go_on_from_where_they_were_pickled():
    secrets = spec.all_secrets(7)
    first = list(islice(secrets, 3))
    rest = list(pickle.loads(pickle.dumps(secrets)))
    assert first + rest == [*first, *secrets] == list(spec.all_secrets(7))

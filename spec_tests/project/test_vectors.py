"""The published vectors are the spec's answers, and what their script writes."""

import json

import focdle
import mastermind
from docs.scripts import vectors
from focdle.plain import to_history
from focdle.spec.guess import options


def load(game):
    found = json.loads((vectors.FOLDER / f"{game}.json").read_text())
    assert len(found) > 250
    return found


def test_the_script_writes_the_published_files():
    assert {path: path.read_text() for path in vectors.FOLDER.iterdir()} == vectors.files()


def test_each_focdle_vector_is_what_the_spec_answers():
    functions = vars(focdle) | {
        "broken_rule": lambda text: (
            focdle.spec.parse(text).swap().map(lambda f: f.rule.name).value_or(None)
        ),
        "permitted_symbols": lambda all_info, length: options(to_history(all_info), length),
    }
    for vector in load("focdle"):
        answer = functions[vector["function"]](*vector["arguments"])
        assert json.loads(json.dumps(answer)) == vector["returns"]


def colours(value):
    if isinstance(value, list):
        return tuple(map(colours, value))
    return mastermind.Colour[value.upper()] if isinstance(value, str) else value


def test_each_mastermind_vector_is_what_the_spec_answers():
    for vector in load("mastermind"):
        try:
            answer = getattr(mastermind, vector["function"])(*colours(vector["arguments"]))
        except mastermind.SizeMismatch:
            answer = "SizeMismatch"
        assert answer == vector.get("raises", colours(vector.get("returns")))

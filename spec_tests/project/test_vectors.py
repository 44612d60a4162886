"""The published vectors are the spec's answers, and no wrong answer gets past them."""

import json
import random
import re
from functools import cache
from itertools import combinations

import pytest

import mastermind
from docs.scripts import vectors
from spec_tests.helpers import ROOT
from spec_tests.judge import corpus, family


@cache
def load(game):
    return json.loads((vectors.FOLDER / f"{game}.json").read_text())


def failed(function, name, game="focdle", only_real_boards=False):
    """Count the vectors of one name that a function gets wrong."""
    read = colours if game == "mastermind" else lambda value: json.loads(json.dumps(value))
    calls = [vector for vector in load(game) if vector["function"] == name]
    if only_real_boards:  # On any other, a guesser has no symbol to choose.
        calls = [
            vector for vector in calls if name != "permitted_symbols" or all(vector["returns"])
        ]
    assert calls
    wrong = 0
    for vector in calls:
        try:
            answer = {"returns": function(*read(vector["arguments"]))}
        except Exception as error:
            answer = {"raises": type(error).__name__}
        plain = json.loads(json.dumps(answer, default=lambda colour: colour.name.title()))
        wrong += not plain.items() <= vector.items()
    return wrong


def colours(value):
    if isinstance(value, list):
        return tuple(map(colours, value))
    return mastermind.Colour[value.upper()] if isinstance(value, str) else value


def test_the_script_writes_the_published_files():
    assert {path: path.read_text() for path in vectors.FOLDER.iterdir()} == vectors.files()


@pytest.mark.parametrize(
    ("game", "functions"), [("focdle", vectors.FOCDLE), ("mastermind", vectors.MASTERMIND)]
)
def test_the_spec_answers_each_vector(game, functions):
    assert {vector["function"] for vector in load(game)} == set(functions)
    assert 250 < len(load(game)) < 500
    assert [name for name in functions if failed(functions[name], name, game)] == []


# A port of `parse` as another language might have it, with its rules in a list.
PORT = r"""
def value(a, first, b, second, c):
    if first in "+-" and second in "*%":
        return eval(f"{a}{first}({b}{second}{c})")
    return eval(f"({a}{first}{b}){second}{c}")

def broken_rule(text):
    shape = re.match(r"(\d+)([-+*%])(\d+)([-+*%])(\d+)=(-?\d+)\Z", text)
    a, first, b, second, c, result = shape.groups() if shape else "1+1+13"
    rules = {
        "SYMBOLS": lambda: set(text) - set("0123456789+-*%="),
        "SHAPE": lambda: not shape,
        "NO_LEADING_ZERO": lambda: any(re.match("0.", n) for n in (a, b, c, result)),
        "VALUE_RANGE": lambda: any(not 1 <= int(n) <= 99 for n in (a, b, c)),
        "ARITHMETIC": lambda: str(value(int(a), first, int(b), second, int(c))) != result,
        "POSITIVE_RESULT": lambda: int(result) <= 0,
    }
    return next((name for name in ORDER if rules[name]()), None)
"""
ORDER = re.findall(r'"([A-Z_]+)": lambda', PORT)
SLIPS = [
    ('first in "+-"', 'first in "+"'),
    ('first in "+-"', 'first in "-"'),
    ('second in "*%"', 'second in "*"'),
    ('second in "*%"', 'second in "%"'),
    *(
        (' and second in "*%"', f' and second in "*%" or first + second == "{pair}"')
        for pair in ["-+", "--", "*+", "*-", "%+", "%-", "*%", "%*", "%%"]
    ),
    (r"\Z", ""),
    ("re.match(r", "re.search(r"),
    ("-?", ""),
    ("-?", "[-+]?"),
    *(
        ("(a, b, c, result)", f"{rest}".replace("'", ""))
        for rest in combinations([*"abc", "result"], 3)
    ),
    *(("in (a, b, c))", f"in {rest})".replace("'", "")) for rest in combinations("abc", 2)),
    ("in (a, b, c))", "in (a, b, c, result))"),
    ('"0."', '"0"'),
    *(
        ("1 <= int(n) <= 99", f"{low} <= int(n) <= {high}")
        for low, high in [(0, 99), (2, 99), (1, 98), (1, 100)]
    ),
    ("<= 0", "< 0"),
    ("<= 0", "<= 1"),
    ("<= 0", "== 0"),
    ('%=")', '%= ")'),
    ('%=")', '%=/")'),
    ("set(text)", "set(text.strip())"),
]


def port(old="", new="", order=ORDER):
    assert not old or PORT.count(old) == 1
    names = {"re": re, "ORDER": order}
    exec(PORT.replace(old, new), names)
    return names["broken_rule"]


def test_a_right_port_passes_and_its_order_is_the_manuals():
    assert failed(port(), "broken_rule") == 0
    assert re.findall(r"(?m)^\| \d \| `(\w+)`", (ROOT / "docs" / "testing.md").read_text()) == ORDER


@pytest.mark.parametrize(("old", "new"), SLIPS)
def test_a_port_with_one_slip_fails(old, new):
    assert failed(port(old, new), "broken_rule")


@pytest.mark.parametrize("place", [0, 2, 3, 4])  # With the wrong shape, there are no numbers.
def test_a_port_with_two_rules_the_other_way_round_fails(place):
    order = [*ORDER[:place], ORDER[place + 1], ORDER[place], *ORDER[place + 2 :]]
    assert failed(port(order=order), "broken_rule")


def test_a_port_that_takes_every_row_to_be_full_or_any_board_to_have_one_fails():
    right = vectors.FOCDLE["passes_restrictions"]
    for wrong in (
        lambda guess, rows: right(guess, [[row[i] for i in range(len(guess))] for row in rows]),
        lambda guess, rows: bool(rows) and right(guess, rows),
    ):
        assert failed(wrong, "passes_restrictions")


def test_a_port_that_slips_in_pooling_the_rows_fails():
    calls = [
        v["arguments"]
        for v in load("focdle")
        if v.get("returns") is False and v["function"] == "passes_restrictions"
    ]
    calls.sort(key=lambda call: -len(call[1]))
    assert not any(family.pooled(None, None, *call) for call in calls)
    assert [t for t, port in family.POOLED.items() if not any(port(*c) for c in calls)] == []


@pytest.mark.parametrize("cut", [slice(3), slice(-3, None)])
def test_a_port_that_cuts_a_long_guess_short_fails(cut):
    assert failed(lambda guess: mastermind.test(guess[cut]), "test", "mastermind")


def options_of(create_guess, monkeypatch):
    """Turn a guesser into `permitted_symbols`, by noting what it asks chance to choose from."""

    def permitted_symbols(all_info, difficulty):
        offers = []
        monkeypatch.setattr(random, "choice", lambda some: offers.append("".join(some)) or some[0])
        random.seed(len(all_info))
        create_guess(all_info, difficulty)
        return offers

    return permitted_symbols


# A vector holds only what is returned, so none can show that the arguments were changed.
EXPRESSIBLE = [
    title
    for title, (name, words, *_) in corpus.WRONG.items()
    if name in (corpus.C, corpus.P, corpus.G) and words != "not change its arguments"
]


@pytest.mark.parametrize("title", EXPRESSIBLE)
def test_each_wrong_answer_of_the_corpus_fails_where_its_right_twin_passes(title, monkeypatch):
    name = corpus.WRONG[title][0]
    pair = [corpus.load(title)[name], corpus.RIGHT[f"plain_style.{name}"][1]]
    if name == corpus.G:
        name, pair = "permitted_symbols", [options_of(function, monkeypatch) for function in pair]
    assert [bool(failed(function, name, only_real_boards=True)) for function in pair] == [
        True,
        False,
    ]

"""Two laws that make it fair to give each group of like cells one mark, on pairs made by rule."""

import re
from functools import cache

import pytest

from focdle.judge.report import Report, report_lines
from focdle.marking.cells import cell
from spec_tests.judge.corpus import PLAIN, WRONG, C, G, P, S, wrong_source
from spec_tests.judge.helpers import findings

pytestmark = pytest.mark.usefixtures("few_cases")


def judged(name, source, slip=lambda value: value, seed=0):
    exec(compile(source, "program.py", "exec"), names := {})
    return Report("program.py", findings(name, lambda *a: slip(names[name](*a)), seed))


def each_cell(change):
    return lambda row: [change(*cell) for cell in row]


SLIPS = {
    "lists for tuples": (C, each_cell(lambda *cell: list(cell))),
    "a tuple of cells": (C, tuple),
    "capitals": (C, each_cell(lambda i, s, c: (i, s, c.title()))),
    "a space after a colour": (C, each_cell(lambda i, s, c: (i, s, c + " "))),
    "gray": (C, each_cell(lambda i, s, c: (i, s, c.replace("ey", "ay")))),
    "positions from 1": (C, each_cell(lambda i, s, c: (i + 1, s, c))),
    "from 1, backwards": (C, lambda row: [(i + 1, *rest) for i, *rest in reversed(row)]),
    "positions as text": (C, each_cell(lambda i, s, c: (str(i), s, c))),
    "digits as numbers": (C, each_cell(lambda i, s, c: (i, int(s) if s.isdigit() else s, c))),
    "no positions": (C, each_cell(lambda i, s, c: (s, c))),
    "only colours": (C, each_cell(lambda i, s, c: c)),
    "another order of fields": (C, each_cell(lambda i, s, c: (c, s, i))),
    "greens first": (C, lambda row: sorted(row, key=lambda cell: cell[2])),
    "a word": (P, str),
    "yes or no": (P, lambda truth: "yes" if truth else "no"),
    "a reason too": (P, lambda truth: (truth, "because")),
    "no return False": (P, lambda truth: truth or None),
    "no return True": (P, lambda truth: None if truth else False),
    "no join": (G, list),
    "str for join": (G, lambda guess: str(list(guess))),
    "joined by spaces": (G, " ".join),
}
OF_FORM = ("gray", "positions sort as text", "its arguments are swapped", "it takes no difficulty")
SOURCES = {t: (WRONG[t][0], wrong_source(t)) for t in WRONG if t not in OF_FORM}
SOURCES |= {
    "never a yellow": (C, PLAIN.replace("elif symbol in spare", "elif False")),
}
QUICK = ("never a yellow", "a yellow need not appear", "it never draws")
PAIRS = [
    pytest.param(slip, title, marks=[pytest.mark.exhaustive] * (title not in QUICK))
    for slip in SLIPS
    for title in SOURCES
    if SLIPS[slip][0] == SOURCES[title][0]
]


@cache
def unslipped(title, is_exhaustive):
    return judged(*SOURCES[title]).findings


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_of_form_over_a_right_answer_says_that_it_is_right(slip):
    name, change = SLIPS[slip]
    report = judged(name, PLAIN, change)
    right = "the colours are right" if name == C else "the logic is right"
    assert (report.verdict, len(report.findings.faults), cell(report)[-1]) == ("differs", 1, right)
    assert right in str(list(report_lines(name, report)))


@pytest.mark.parametrize(("slip", "title"), PAIRS)
def test_a_slip_of_form_hides_no_logic(slip, title):
    (name, change), plain = SLIPS[slip], unslipped(title, title not in QUICK)
    report = judged(*SOURCES[title], change)
    words, feedback = "; ".join(cell(report)), "\n".join(dict(report_lines(name, report)))
    assert not re.search("(colours are|logic is) right", words + feedback)
    assert len(words) < 160
    if "judged" not in words and len(plain.faults) == 1 == len(report.findings.faults) - 1:
        assert plain.faults[0].words in words
        (same,) = (fault for fault in report.findings.faults if fault.law is plain.faults[0].law)
        assert same.rule in feedback
    else:
        assert title not in QUICK
        assert "judged" in words or len(report.findings.faults) > 1


# We read none of these, as we cannot tell whether the difficulty was meant to count the slip.
SPELLINGS = {
    "spaces": "f'{left} = {result}'",
    "the slides' space": "f'{left[:-2]} {left[-2:]}={result}'",
    "==": "f'{left}=={result}'",
    "a line end": "f'{left}={result}' + chr(10)",
    "a float": "f'{left}={float(result)}'",
    "the result first": "f'{result}={left}'",
    "a list": "[left, '=', result]",
    "a tuple as text": "str((left, '=', result))",
    "x for times": "f'{left}={result}'.replace('*', 'x')",
    "the slides' dash": "f'{left}={result}'.replace('-', chr(0x2013))",
}
SUMS = {title: source for title, (name, source) in SOURCES.items() if name == S}
SUMS |= {"right": PLAIN, "false": PLAIN.replace("eval(left)", "eval(left) + 1")}


@pytest.mark.parametrize("slip", SPELLINGS)
@pytest.mark.parametrize(
    "title",
    [pytest.param(t, marks=[pytest.mark.exhaustive] * (t not in ("right", "false"))) for t in SUMS],
)
def test_a_slip_of_form_in_task_1_says_that_the_logic_was_not_judged(slip, title):
    source = SUMS[title].replace('return f"{left}={result}"', f"return {SPELLINGS[slip]}")
    report = judged(S, source.replace("= 5000", "= 200"))
    endings = ["the logic was not judged"]
    if "replace" in SPELLINGS[slip]:  # Some secrets lack that sign, and they may show the mistake.
        endings.append("the logic was not fully judged")
        endings += [unslipped(title, True).faults[0].words] if title in SOURCES else []
    assert cell(report)[-1] in endings
    assert len("; ".join(cell(report))) < 160


def test_spaces_get_one_cell_whether_or_not_the_difficulty_counts_them(monkeypatch):
    monkeypatch.setattr("focdle.judge.check_create_secret._PATIENCE", 20)
    spaced = PLAIN.replace("= 5000", "= 200").replace("{left}={result}", "{left} = {result}")
    after = spaced.replace('len(f"{left} = ', 'len(f"{left}=')
    said = "makes a secret with ' ', which is no symbol of the game"
    assert cell(judged(S, spaced))[0] == cell(judged(S, after))[0] == said


def test_reading_changes_no_count_and_makes_no_call():
    calls = []
    report = judged(*SOURCES["never a yellow"], lambda row: calls.append(row) or tuple(row))
    assert len(calls) == report.findings.calls_made == report.findings.calls_failed
    assert report.findings.faults[1].rule.startswith("Even with its form mended, this would be")


def test_two_mistakes_behind_one_slip_of_form_keep_their_own_shares():
    for title in ("never a yellow", "one yellow a symbol"):
        share = re.search(r"\d+%", cell(judged(*SOURCES[title]))[0])[0]
        slipped = cell(judged(*SOURCES[title], tuple))[0]
        assert slipped == f"right on 0% of calls, or {share} but for its form"


@pytest.mark.parametrize("name", [C, P, G])
@pytest.mark.parametrize("slip", [print, lambda value: {"answer": value}, lambda value: 1 / 0])
def test_if_no_answer_can_be_read_the_cell_says_so(name, slip):
    assert cell(judged(name, PLAIN, slip))[-1] == "the logic was not judged"


@pytest.mark.parametrize(
    "slip",
    [
        each_cell(lambda i, s, c: (i, s, c[0])),  # A g may be green or grey.
        lambda row: (
            [(s, c) for _, s, c in row if c == "green"]
            + [(s, c) for _, s, c in row if c != "green"]
        ),
    ],
)
def test_a_row_that_has_two_readings_is_not_judged(slip):
    assert cell(judged(C, PLAIN, slip))[-1].endswith("judged")


def test_a_missing_symbol_is_named_beside_the_error_that_it_causes():
    assert cell(judged(G, PLAIN.replace("*%=", "*%"))) == [
        "raised IndexError: Cannot choose from an empty sequence",
        "never opens with a guess that has =",
    ]


# Each mistake in several spellings, which meet different values. TEXT is a secret or a guess.
MISTAKES = {
    "raised KeyError": ["{}[TEXT[0]]", "{}[TEXT[1]]", "{}[len(TEXT)]", "{}[0, TEXT[-1], 'grey']"],
    "raised ValueError: invalid literal for int() with base ...": ["int(TEXT)", "int(TEXT[:5])"],
    "raised ValueError: could not convert string to float: ...": ["float(TEXT)", "float('+')"],
    "raised ValueError: list.remove(x): x not in list": ["[].remove(TEXT)"],
    "raised ValueError: bad guess ...": ["raise ValueError(f'bad guess {TEXT}')"],
    "raised TypeError: sequence item ...: expected str instance, int found": [
        "''.join([1])",
        "''.join([*TEXT, 1])",
    ],
    "raised TypeError: unsupported operand type(s) for +: 'int' and 'str'": ["1 + TEXT"],
    "raised SyntaxError": ["eval(TEXT)", "eval('0' + TEXT)"],
    "raised NameError: name 'spare2' is not defined": ["spare2", "print(spare2)"],
    "raised NameError: name 'Counter' is not defined": ["Counter(TEXT)"],
    "raised EOFError: (there is no input to read)": ["raise EOFError"],
    "raised Oops": ["raise Oops", "raise Oops(list(TEXT))"],
    "returns the wrong kind of value": ["return set(TEXT)", "return len(TEXT) / 2"],
}


@pytest.mark.parametrize("words", MISTAKES)
def test_one_error_has_one_cell_and_no_other_error_has_it(words):
    for blank, line in enumerate(MISTAKES[words]):
        source = "class Oops(Exception): pass\n" + "\n" * blank
        source += f"def set_colors(secret, guess):\n    {line.replace('TEXT', 'guess')}"
        assert cell(judged(C, source))[1] == words


# The cell of a mistake, a line that makes it, and what Python 3.12 to 3.15 make of that line.
HINTED = [
    (
        "raised NameError: name 'string' is not defined",
        "string.digits",
        "name 'string' is not defined. Did you forget to import 'string'?",
        "name 'string' is not defined. Did you mean: 'str'? Or did you forget to import 'string'?",
    ),
    (
        "raised AttributeError: module 'random' has no attribute 'choise'",
        "__import__('random').choise",
        "module 'random' has no attribute 'choise'. Did you mean: 'choice'?",
        "module 'random' has no attribute 'choise'. Did you mean '.choice' instead of '.choise'?",
    ),
    (
        "raised NameError: name 'gues' is not defined",
        "gues",
        "name 'gues' is not defined. Did you mean: 'guess'?",
    ),
    (
        "raised ImportError: cannot import name 'sqr' from 'math'",
        "from math import sqr",
        "cannot import name 'sqr' from 'math' (unknown location). Did you mean: 'sqrt'?",
        r"cannot import name 'sqr' from 'math' (C:\Python (new)\math.pyd)",
    ),
    ("raised UnboundLocalError about 'total'", "total += 1"),
]


@pytest.mark.parametrize(("words", "line", "messages"), [(w, c, m) for w, c, *m in HINTED])
def test_a_cell_is_the_same_with_any_pythons_hint_and_the_feedback_keeps_it(words, line, messages):
    """Each message is also raised by hand, so that this can fail on a Python with no hints."""
    kind = re.match(r"raised (\w+)", words)[1]
    assert cell(judged(C, f"def set_colors(secret, guess): {line}"))[1] == words
    for message in messages:
        report = judged(C, f"def set_colors(secret, guess): raise {kind}({message!r})")
        assert (cell(report)[1], message in report.findings.faults[0].returned) == (words, True)


def test_a_message_that_a_newer_python_makes_long_keeps_its_names():
    message = "cannot use 'list' as a set element (unhashable type: 'list')"
    source = f"def set_colors(secret, guess): raise TypeError({message!r})"
    assert cell(judged(C, source))[1] == "raised TypeError about 'list'"


@pytest.mark.parametrize(
    "title", [pytest.param(t, marks=[pytest.mark.exhaustive] * (t not in QUICK)) for t in SOURCES]
)
def test_other_names_and_other_draws_change_no_word_of_the_gravest_fault(title):
    name, source = SOURCES[title]
    respelt = "\n\n" + re.sub(r"\b(row|options|spare|symbol|left)\b", r"my_\1", source)
    reports = judged(name, source), judged(name, respelt), judged(name, source, seed=1)
    assert cell(reports[0]) == cell(reports[1])
    assert reports[0].findings.faults[0].words == reports[2].findings.faults[0].words

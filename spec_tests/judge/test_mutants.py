"""Every mutant of a right answer that differs from the spec on a played game is caught.

mutmut's operators make the mutants, with four more: drop a statement, or use another of the
function's variables, a smaller number or any other operator.
"""

import random
import signal
from functools import cache
from inspect import isfunction

import pytest

import focdle
from focdle.judge import cases
from focdle.judge.laws import TASKS
from focdle.testing import assert_agrees
from spec_tests.judge import played
from spec_tests.judge.corpus import RIGHT, SOLUTIONS

pytestmark = [pytest.mark.exhaustive, pytest.mark.filterwarnings("ignore")]
CASES = {
    "set_colors": cases.colouring_cases,
    "passes_restrictions": cases.restriction_cases,
    "create_guess": cases.guess_cases,
}
OPERATORS = [
    "Add Subtract Multiply BitAnd BitOr BitXor",
    "AddAssign SubtractAssign BitAndAssign BitOrAssign BitXorAssign",
    "Equal NotEqual LessThan LessThanEqual GreaterThan GreaterThanEqual",
]


def mutants(style, name):
    pytest.importorskip("mutmut", reason='it needs mutmut: pip install -e ".[dev,mutants]"')
    import libcst as cst
    from libcst import matchers
    from mutmut.mutation.mutators import mutation_operators

    module = cst.parse_module((SOLUTIONS / f"{style}.py").read_text())
    for function in matchers.findall(module, matchers.FunctionDef(matchers.Name(name))):
        own = RIGHT[f"{style}.{name}"][1].__code__
        for node in matchers.findall(function.body, matchers.MatchIfTrue(lambda _: True)):
            others = [
                new
                for kind, _, op in mutation_operators
                if isinstance(node, kind)
                for new in op(node)
            ]
            if isinstance(node, cst.SimpleStatementLine):
                others.append(cst.parse_statement("pass"))
            if isinstance(node, cst.Name) and node.value in (
                names := own.co_varnames + own.co_cellvars
            ):
                others += [cst.Name(n) for n in dict.fromkeys(names) if n != node.value]
            if isinstance(node, cst.Integer):
                others += [cst.Integer(str(n)) for n in range(int(node.value))]
            for family in map(str.split, OPERATORS):
                others += [getattr(cst, n)() for n in family if type(node).__name__ in family]
            yield from (module.deep_replace(node, other).code for other in others)


def is_wrong(function, arguments, answer):
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)  # A mutant may add to the list that it loops over.
    try:
        value = function(*(list(map(list, a)) if isinstance(a, list) else a for a in arguments))
        if answer is not None:
            return value != answer
        cells = (cell for row in arguments[0] for cell in row)
        return len(value) != arguments[1] or any(
            (value[i] == s) != (c == "green") for i, s, c in cells
        )
    except Exception:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@cache
def judges_calls(name, seed):
    arguments = map(TASKS[name].arguments, CASES[name](seed))
    return [(a, None if name == "create_guess" else getattr(focdle, name)(*a)) for a in arguments]


@pytest.mark.parametrize(
    "title", [title for title in RIGHT if RIGHT[title][0] in CASES and isfunction(RIGHT[title][1])]
)
def test_no_mutant_that_differs_on_a_played_game_passes(title):
    name, (style, own_name) = RIGHT[title][0], title.split(".")
    signal.signal(signal.SIGVTALRM, lambda *_: 1 / 0)
    made = differing = 0
    for source in dict.fromkeys(mutants(style, own_name)):
        try:
            exec(source, names := {"__name__": "__main__", "print": lambda *_: None})
        except SyntaxError:
            continue
        function, made = names[own_name], made + 1
        random.seed(0)
        if any(is_wrong(function, *call) for call in played.calls(name)):
            differing += 1
            for seed in range(5):  # The whole judge is slow, so first see if its cases show it.
                if not any(is_wrong(function, *call) for call in judges_calls(name, seed)):
                    with pytest.raises(AssertionError):
                        assert_agrees(**{name: function}, seed=seed)
    print(f"{title}: {made} mutants, of which {differing} differ")
    assert differing

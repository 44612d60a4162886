"""mypy rejects a pipeline whose steps do not fit, and checks what the manual says that it does."""

import ast
import re
import subprocess
import sys
from copy import deepcopy
from functools import cache

import pytest

from spec_tests.helpers import ROOT, write_files
from spec_tests.project.pages import blocks

MANUAL = ROOT / "docs" / "testing.md"
SPECS = [
    *(f"focdle/spec/{path.name}" for path in sorted(ROOT.glob("focdle/spec/*.py"))),
    *(f"mastermind/{name}.py" for name in ("spec", "game", "guards")),
]
EDITS = [
    (".map(partial(options, history)).bind(_none_empty)", ""),
    (".bind(partial(_first_of_length, rng))", ".map(str).bind(partial(_first_of_length, rng))"),
    ("guess), restrictions(history)))\n", "guess), history))\n"),
    ("partial(_retry, gcount_max, strategy)", "partial(_retry, gcount_max)"),
    ("test: Callable[[Sequence[Colour]], int]", "test: Callable[[int], int]"),
    ("Expression(pick(VALUES)", "Expression(pick(operators)"),
    ("pick(operators), pick(VALUES))", "pick(VALUES), pick(VALUES))"),
]
USER = """from random import Random
from returns.pipeline import flow
from focdle.spec import colour_guess, draw_secret
from mastermind.spec import feedback
rng, numbers = Random(), [1, 2]
"""
# What the manual says below its table, and whether mypy notices each with the plugin.
BELOW = {
    "partial(feedback, tuple(numbers))": False,
    "partial(feedback, numbers)": True,
    "flow(7, str, abs)": True,
    "flow(7, str, lambda n: abs(n))": False,
}


def text(path):
    return (ROOT / path).read_text("utf-8")


def with_an_argument_dropped(statement):
    for place, node in enumerate(ast.walk(statement)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "partial":
            call = list(ast.walk(spoilt := deepcopy(statement)))[place]
            (call.keywords or call.args).pop()
            yield f"{ast.unparse(spoilt)}\n"


def with_an_edit(statement):
    whole = f"{ast.unparse(statement)}\n"
    return (whole.replace(old, new) for old, new in EDITS if old in whole)


@cache
def copies(spoil):
    """List changed copies of the specs' statements, each after the name of its file."""
    return [(path, copy) for path in SPECS for s in ast.parse(text(path)).body for copy in spoil(s)]


def table():
    rows = re.findall(r"(?m)^\|[^|]+\| `(.*)` \| (\w+) \| (\w+) \| (\w+) \|$", text(MANUAL))
    assert len(rows) == 4
    return {code: [answer == "yes" for answer in answers] for code, *answers in rows}


def rejected(folder, settings, pieces):
    """Put each piece of code at the end of its file, and give those in which mypy finds a fault.

    One run does for all. It reads only the specs, as the solvers would take far longer.
    """
    files = {path: text(path) for path in [*SPECS, "stubs/toolz/__init__.pyi"]}
    files |= {"focdle/__init__.py": "", "mastermind/__init__.py": ""}
    files["plain.py"] = f"from functools import partial\n{USER}"
    files["checked.py"] = f"from returns.curry import partial\n{USER}"
    owners = {}
    for number, (path, code) in enumerate(pieces):
        first = files[path].count("\n") + 1
        files[path] += re.sub(r"\A(def \w+|\w+(?=:))", rf"\1_{number}", code)
        owners |= {(path, first + n): (path, code) for n in range(code.count("\n"))}
    write_files(folder, files | {"mypy.ini": f"{settings}\nmypy_path = stubs"})
    command = [sys.executable, "-m", "mypy", "--strict", "plain.py", "checked.py", "mastermind"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    places = re.findall(r"(?m)^(\S+):(\d+): error", said.replace("\\", "/"))
    found = {owners.get((path, int(line))) for path, line in places}
    assert None not in found, said  # What was not spoilt must pass.
    return found


def as_a_user(lines):
    return [(path, f"{line}\n") for path in ("plain.py", "checked.py") for line in lines]


@pytest.fixture(scope="module")
def with_the_plugin(tmp_path_factory):
    pieces = [*copies(with_an_argument_dropped), *copies(with_an_edit)]
    (settings,) = blocks(MANUAL, "ini")
    assert set(settings.splitlines()) <= set(text("mypy.ini").splitlines())
    return rejected(tmp_path_factory.mktemp("types"), settings, pieces + as_a_user(table() | BELOW))


def test_each_partial_of_the_specs_is_checked(with_the_plugin):
    spoilt = copies(with_an_argument_dropped)
    assert len(spoilt) > 10
    assert set(spoilt) - with_the_plugin == set()


def test_a_step_that_does_not_fit_is_rejected(with_the_plugin):
    spoilt = copies(with_an_edit)
    assert len(spoilt) == len(EDITS)
    assert set(spoilt) - with_the_plugin == set()


def test_the_manual_says_what_is_checked_with_the_plugin(with_the_plugin):
    for code, (plain, checked, _) in table().items():
        assert [piece in with_the_plugin for piece in as_a_user([code])] == [plain, checked], code
    assert {code: ("checked.py", f"{code}\n") in with_the_plugin for code in BELOW} == BELOW


def test_the_manual_says_what_is_checked_without_it(tmp_path):
    found = rejected(tmp_path, "[mypy]", as_a_user(table()))
    for code, (plain, _, checked) in table().items():
        assert [piece in found for piece in as_a_user([code])] == [plain, checked], code

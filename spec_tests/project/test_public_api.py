"""The public names, and their types as a user's own `mypy --strict` sees them."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

import focdle
import focdle.spec
import focdle.testing
import mastermind
import mastermind.testing
from docs.scripts import reference
from spec_tests.helpers import ROOT, write_files
from spec_tests.project.pages import PAGES, blocks

# These are promised for good. Add to them, but never take one away.
PUBLIC = {
    mastermind: """Code Colour History LengthOutOfRange MAX_GUESSES NoListFits SizeMismatch
        Strategy TooManyGuesses Turn best_guess candidates feedback first_candidate fits
        generate_lists is_win partition play test valid_lists""",
    focdle: """GCOUNT_MAX Guesser Info InfoLike InvalidClue InvalidEquation InvalidGuess
        LengthMismatch MAX_TRIALS NOT_POSSIBLE NegativeRetries NoSecretFits NoSuchDifficulty
        Rows TooManyGuesses all_green candidates create_better_guess create_guess create_secret
        partition passes_restrictions set_colors solve_focdle to_all_info to_history to_strategy""",
    focdle.spec: """At AtLeast BrokenRule Chance Clue Colour DIFFICULTIES Equation Exactly
        Expression History InvalidClue InvalidEquation InvalidGuess LengthMismatch MAX_GUESSES
        NoSecretFits NoSuchDifficulty NotAt Operator Restriction Row Rule SYMBOLS Strategy
        TooManyGuesses VALUES all_secrets colour_guess complies
        draw_guess draw_secret equate evaluate fits guess_of is_win meets options parse parse_row
        partition play random_strategy restrictions_of show unmet with_retries""",
    focdle.testing: "AgreementWarning Game assert_agrees games guesses secrets",
    mastermind.testing: "Game assert_agrees codes games",
}

USER = """
import random
from collections.abc import Callable, Sequence
from typing import assert_type

from returns.curry import partial
from returns.result import Result

import focdle, focdle.testing, mastermind, mastermind.testing
from focdle import spec
from mastermind import Code, Colour, Turn

assert_type(mastermind.test, Callable[[Sequence[Colour]], int])  # Part (c).
assert_type(Turn([Colour.RED], 1).guess, Code)
strategy = partial(mastermind.best_guess, length=1)
assert_type(mastermind.play(strategy, [Colour.RED]), tuple[Turn, ...])
row = assert_type(focdle.set_colors("1", "1"), list[tuple[int, str, str]])
all_info = [row]
assert_type(focdle.passes_restrictions("1", all_info), bool)
assert_type(focdle.create_guess([[[0, "1", "green"]]], rng=random.Random()), str)
assert_type(focdle.solve_focdle("", focdle.create_better_guess), tuple[int, str])
parsed = spec.draw_secret(random, 7).map(str).bind(spec.parse)
assert_type(parsed, Result[spec.Equation, spec.BrokenRule])
assert_type(parsed.unwrap(), spec.Equation)
rng = random.Random()
retrying = spec.with_retries(10, spec.random_strategy(rng, 9))
game = spec.draw_secret(rng, 9).map(partial(spec.play, retrying))
assert_type(game, Result[spec.History, spec.BrokenRule])
assert_type(focdle.candidates(all_info, 7), Sequence[str])
proved = assert_type(spec.restrictions_of(()), tuple[spec.Restriction, ...])
assert_type(spec.meets("1", proved[0]), bool)
assert_type(spec.options((), 7), tuple[str, ...])
guesser: focdle.Guesser = focdle.create_guess
chooser: mastermind.Strategy = strategy
chance: focdle.spec.Chance = random
# Strict mode reports an ignore that is not needed, so these must be errors.
spec.partition("1", ["1"])[()] = ()  # type: ignore[index]
mastermind.partition([], [])[0] = ()  # type: ignore[index]
mastermind.test("RGB")  # type: ignore[arg-type]
focdle.create_secret("10")  # type: ignore[arg-type]
"""


def test_the_public_names_are_those_promised():
    for module, names in PUBLIC.items():
        assert sorted(module.__all__) == names.split()


def our_names_in(module, name):
    """List the names in a public signature that the project itself defines."""
    path, node = reference._definition(module.__name__, name)
    home = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for word in re.findall(r"(?<![.\w])[A-Z_]\w*", reference._signature(node)):
        with suppress(LookupError, OSError):  # It is from Python or from a package.
            reference._definition(home, word)
            yield word


@pytest.mark.parametrize("game", [focdle, mastermind])
def test_each_name_in_a_public_signature_is_public(game):
    modules = [module for module in PUBLIC if module.__name__.startswith(game.__name__)]
    public = {(module, name) for module in modules for name in module.__all__}
    used = {word for module, name in public for word in our_names_in(module, name)}
    assert "History" in used
    assert used - {name for _, name in public} == set()


@pytest.mark.parametrize(
    "statement",
    [
        "from focdle.spec import *; partition('1' * 7, [next(all_secrets(7))])",
        "from focdle import *; solve_focdle(create_secret())",
        "from mastermind import *; valid_lists([], feedback([], []))",
    ],
)
def test_the_rules_load_no_heavy_package(statement):
    program = f"{statement}; import sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded & {"numpy", "rich", "typer", "hypothesis"} == set()
    assert loaded & {"focdle.spec", "mastermind.spec"}


@pytest.mark.parametrize(("game", "source"), [(focdle, "spec/*.py"), (mastermind, "*.py")])
def test_every_error_of_the_rules_is_exported(game, source):
    texts = [path.read_text("utf-8") for path in (ROOT / game.__name__).glob(source)]
    errors = re.findall(r"class (\w+)\(ValueError\)", "".join(texts))
    assert len(errors) > 3
    assert set(errors) <= set(game.__all__)


def test_with_no_plugin_the_manuals_programs_pass_and_every_public_name_has_a_precise_type(
    tmp_path,
):
    pages = [page for page in PAGES if page.name != "mastermind.md"]  # That only quotes the spec.
    for number, source in enumerate(block for page in pages for block in blocks(page, "python")):
        (tmp_path / f"program_{number}.py").write_text(source)
    names = [f"{module.__name__}.{name}" for module in PUBLIC for name in module.__all__]
    (tmp_path / "user.py").write_text(USER + "".join(f"reveal_type({name})\n" for name in names))
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--config-file=", "."],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},  # There, it counts as an installed package.
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert "no issues found in 5 source files" in done.stdout
    assert done.stdout.count("Revealed type") == len(names)
    assert not re.search(r"\bAny\b", done.stdout), done.stdout


WITH_TOOLZ = """
from typing import assert_type
from toolz import frequencies, groupby, pipe, valmap

assert_type(frequencies("1+1+1=3"), dict[str, int])
assert_type(valmap(len, groupby(str.isdigit, "1+1+1=3")), dict[bool, int])
assert_type(pipe("1+1+1=3 ", str.strip, len), int)
"""


def test_with_the_lines_that_the_manual_adds_our_stubs_check_a_users_toolz_code(tmp_path):
    (added,) = blocks(ROOT / "docs" / "testing.md", "pyi")
    ours = (ROOT / (stub := "stubs/toolz/__init__.pyi")).read_text("utf-8")
    files = {stub: ours + added, "mine.py": WITH_TOOLZ, "mypy.ini": "[mypy]\nmypy_path = stubs"}
    write_files(tmp_path, files)
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

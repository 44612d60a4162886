"""`focdle check` passes correct solutions, and finds and explains each fault that we put in one."""

import pytest

from focdle.check.examiner import examine
from focdle.runner.program import Program
from spec_tests.helpers import ROOT

SOLUTIONS = ROOT / "spec_tests" / "check" / "solutions"
PLAIN = (SOLUTIONS / "plain_style.py").read_text()


def altered(*changes):
    source = PLAIN
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


@pytest.fixture
def report(tmp_path):
    def examine_source(name, source):
        (tmp_path / "program.py").write_text(source)
        with Program(tmp_path / "program.py") as program:
            return examine(0, [program], name)

    return examine_source


def paste(source, call):
    """Run a reported call as a prompt would, and give the `repr` of its value."""
    names = {}
    setup, _, expression = call.rpartition("; ")
    exec(f"{source}\n{setup}", names)
    return repr(eval(expression, names))


@pytest.mark.parametrize("name", ["set_colors", "passes_restrictions", "create_guess"])
def test_a_correct_solution_in_another_style_agrees(report, name):
    assert report(name, (SOLUTIONS / "other_style.py").read_text()).verdict == "agrees"


GREEN_AND_GREY = 'if colour == "grey" and guess.count(symbol) > found:'
DIFFERENCES = {
    "every miss that occurs is yellow": (
        "set_colors",
        ("elif symbol in spare:\n            spare.remove(symbol)", "elif symbol in secret:"),
        "each copy in the secret",
    ),
    "yellows are never used up": (
        "set_colors",
        ("spare.remove(symbol)", "pass"),
        "each copy in the secret",
    ),
    "greens claim no copy": (
        "set_colors",
        ("strict=True) if s != g]", "strict=True)]"),
        "greens come first",
    ),
    "one yellow a symbol": (
        "set_colors",
        ("spare.remove(symbol)", "spare = [s for s in spare if s != symbol]"),
        "each copy",
    ),
    "the rightmost is yellow": (
        "set_colors",
        ("in enumerate(guess):", "in reversed(list(enumerate(guess))):"),
        "leftmost",
    ),
    "gray": ("set_colors", ('symbol, "grey"))', 'symbol, "gray"))'), "'green', 'yellow' or 'grey'"),
    "a yellow need not appear": (
        "passes_restrictions",
        ("if guess.count(symbol) < found:", "if False:"),
        "at least 1",
    ),
    "two yellows need only one copy": (
        "passes_restrictions",
        ("< found:", "< found - (found == 2):"),
        "at least 2",
    ),
    "green and grey is absent": (
        "passes_restrictions",
        (GREEN_AND_GREY, 'if colour == "grey" and symbol in guess:'),
        "meets every",
    ),
    "green and grey sets no limit": (
        "passes_restrictions",
        ("symbol) > found:", "symbol) > found == 0:"),
        "exactly",
    ),
    "it empties all_info": (
        "passes_restrictions",
        ("    return True", "    all_info.clear()\n    return True"),
        "not change its arguments",
    ),
    "the value 100": ("create_secret", ("(1, 99)", "(1, 100)"), "100 is over 99"),
    "a result of 0": ("create_secret", ("result > 0", "result >= 0"), "must be positive"),
    "too short": ("create_secret", ("== difficulty", "<= difficulty"), "length is its difficulty"),
    "another message": (
        "create_secret",
        ("that difficulty", "that length"),
        "No FoCdle found of that difficulty",
    ),
    "it always gives up at one difficulty": (
        "create_secret",
        ("    for _ in range(MAX_TRIALS):", "    for _ in range(MAX_TRIALS * (difficulty != 9)):"),
        "gave up in all",
    ),
    "it always gives up": ("create_secret", ("= 5000", "= 0"), "gave up in all"),
    "a yellow now and then goes back": (
        "create_guess",
        (
            "elif symbol in options[i]:",
            'elif symbol in options[i] and (colour == "grey" or random.random() > 0.05):',
        ),
        "bans its symbol there",
    ),
    "greens are not kept": ("create_guess", ("options[i] = [symbol]", "pass"), "A green fixes"),
    "a list for a guess": (
        "create_better_guess",
        ("    return guess\n", "    return list(guess)\n"),
        "is a string",
    ),
}


@pytest.mark.parametrize("fault", DIFFERENCES)
def test_a_difference_comes_with_its_rule_and_a_call_that_shows_it(report, fault):
    name, changes, rule = DIFFERENCES[fault]
    found = report(name, altered(*changes))
    assert (found.verdict, found.only_on_non_equations) == ("differs", False)
    assert rule in found.rule
    assert paste(altered(*changes), found.call) == found.returned != found.expected
    assert found.call.count("(0, ") <= 1  # Shrunk to one row at most.


def test_a_fault_that_needs_a_non_equation_says_so(report):
    source = altered("    return True", '    return guess.count("=") == 1')
    found = report("passes_restrictions", source)
    assert (found.verdict, found.only_on_non_equations) == ("differs", True)


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        (
            ("[random.randint(1, 99) for _ in range(3)]", "random.sample(range(1, 99), 3)"),
            ["never used the value 99", "never repeated a value"],
        ),
        (("= 5000", "= 20"), ["It often gives up: ", "% at 7, "]),
    ],
)
def test_a_poor_but_valid_generator_agrees_with_warnings(report, changes, warnings):
    found = report("create_secret", altered(*changes))
    assert found.verdict == "agrees"
    assert all(warning in " ".join(found.warnings) for warning in warnings)


def test_a_crash_on_someone_elses_history_is_an_error(report):
    found = report("create_guess", altered("elif symbol in options[i]:", "else:"))
    assert found.verdict == "error"
    assert found.returned.startswith("raised ValueError")
    assert "(program.py, line " in found.returned


def test_a_strategy_that_never_wins_differs(report):
    found = report("create_better_guess", "def create_better_guess(all_info, n): return '1' * n")
    assert (found.verdict, found.returned) == ("differs", "no win after 100 guesses")
    assert found.mean_guesses == 100


def test_our_own_strategy_has_our_own_mean(report):
    found = report("create_better_guess", "from focdle import create_better_guess")
    assert found.verdict == "agrees"
    assert found.mean_guesses == found.reference_mean_guesses < 4

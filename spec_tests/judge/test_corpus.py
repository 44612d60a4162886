"""The laws catch every wrong answer of the corpus, and no right one."""

import re

import pytest

from focdle.testing import assert_agrees
from spec_tests.judge.corpus import RIGHT, WRONG, G, load

pytestmark = pytest.mark.filterwarnings("ignore::focdle.testing.AgreementWarning")
seeds = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 5))]
)


@seeds
@pytest.mark.parametrize("title", WRONG)
def test_a_wrong_answer_is_caught_with_its_rule_and_calls_that_show_it(title, seed):
    name, words = WRONG[title][:2]
    assert words in checked_by_pasting(name, lambda: load(title), seed)


@pytest.mark.parametrize("title", ["it never draws", "greens are not kept"])
def test_behind_a_slip_of_form_each_fault_shows_what_was_really_returned(title):
    def unjoined():
        function = load(title)[G]
        return {G: lambda *board: list(function(*board))}

    assert checked_by_pasting(G, unjoined, 0).count("returned: [") == 2


def checked_by_pasting(name, loaded, seed):
    """Give the report, once each fault's call has given what the report says that it returned."""
    with pytest.raises(AssertionError) as caught:
        assert_agrees(**{name: loaded()[name]}, seed=seed)
    faults = str(caught.value).split("call: ")[1:]
    assert faults
    for fault in faults:
        call, returned = re.match(r" *(.*)\n +returned: (.*)", fault).groups()
        if "the calls that came before it" not in fault:
            assert re.fullmatch(rf"{re.escape(paste(loaded(), call))}(: .*)?", returned)
    return str(caught.value)


def paste(names, call):
    """Run a reported call as a prompt would."""
    setup, _, expression = call.rpartition("; ")
    exec(setup, names)
    try:
        return repr(eval(expression, names))
    except Exception as error:
        return f"raised {type(error).__name__}"


@seeds
@pytest.mark.parametrize("title", RIGHT)
def test_a_right_answer_agrees_in_silence(title, seed, capfd):
    name, function = RIGHT[title]
    assert assert_agrees(**{name: function}, seed=seed) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("title", "rows"), [("a yellow need not appear", 1), ("it reads three rows", 4)]
)
def test_a_fault_has_no_more_rows_than_it_needs(title, rows):
    with pytest.raises(AssertionError) as caught:
        assert_agrees(passes_restrictions=load(title)["passes_restrictions"])
    assert {call.count("(0, ") for call in re.findall("call:.*", str(caught.value))} == {rows}

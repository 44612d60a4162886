"""How the two guessers are judged: only on what the course asks of each."""

import random

import pytest

from focdle import spec, to_history
from focdle.judge.check_calls import Trial
from focdle.testing import assert_agrees
from spec_tests.judge.corpus import RIGHT, wrong_source
from spec_tests.judge.helpers import findings, report, warnings_on


def test_a_guesser_that_fails_only_on_other_players_boards_gets_a_warning_with_the_call():
    function = RIGHT["many_styles.create_guess_by_removing"][1]
    said = warnings_on(create_guess=function)
    assert "no Task 4 player could have made" in said
    with pytest.raises(ValueError, match="not in list"):
        exec(said.partition("on this call: ")[2], {"create_guess": function})


def test_the_bonus_must_handle_those_boards():
    with pytest.raises(AssertionError, match="raised ValueError"):
        assert_agrees(create_better_guess=RIGHT["many_styles.create_guess_by_removing"][1])


def test_state_that_does_no_harm_yet_is_a_warning_and_a_table_built_by_chance_is_not():
    calls, tables, right = [], {}, RIGHT["plain_style.create_guess"][1]

    def counting(all_info, difficulty):
        calls.append(None)
        if len(calls) > 200:
            random.random()
        return right(all_info, difficulty)

    def building(all_info, difficulty):
        if difficulty not in tables:
            tables[difficulty] = random.random()
        return right(all_info, difficulty)

    assert "It may keep state" in warnings_on(create_guess=counting)
    assert warnings_on(create_guess=building) == ""


def test_a_short_row_is_named_only_if_full_ones_do_no_harm(tmp_path):
    short, _ = report(
        tmp_path, "create_guess", wrong_source("it needs full rows").split("def create_b")[0]
    )
    assert "a row is cut short, as in the lecture's example" in short["rule"]
    assert (short["only_on_non_equations"], "real game" in short["rule"]) == (False, False)
    any_row, _ = report(
        tmp_path, "create_guess", "def create_guess(a, n): return 1 / 0 if a else '1' * n"
    )
    assert "cut short" not in any_row["rule"]


def table(all_info, difficulty):
    return spec.options(to_history(all_info), difficulty)


@pytest.mark.parametrize(
    "pick",
    [min, lambda symbols: set(symbols).pop(), lambda symbols: random.Random(1).choice(symbols)],
)
def test_a_task_4_that_never_chooses_at_random_differs(pick):
    with pytest.raises(AssertionError, match="It must choose at random"):
        assert_agrees(create_guess=lambda *board: "".join(map(pick, table(*board))))


@pytest.mark.parametrize(("openings", "rng"), [(3, random.SystemRandom()), (13, random)])
def test_one_that_draws_agrees_however_many_of_its_first_guesses_are_fixed(openings, rng):
    def create_guess(all_info, difficulty):
        pick = min if len(all_info) < openings else rng.choice
        return "".join(map(pick, table(all_info, difficulty)))

    assert "always opens with the same guess" in warnings_on(create_guess=create_guess)


def test_one_that_draws_in_just_one_position_agrees():
    def create_guess(all_info, difficulty):
        *others, last = table(all_info, difficulty)
        return "".join(map(min, others)) + (random.choice(last) if all_info else "1")

    assert "always opens with the same guess" in warnings_on(create_guess=create_guess)


def test_the_bonus_guesser_need_not_draw():
    assert warnings_on(create_better_guess=lambda *board: "".join(map(min, table(*board)))) == ""


def test_one_that_breaks_after_a_fixed_opening_is_not_said_never_to_draw():
    with pytest.raises(AssertionError, match="ZeroDivisionError") as caught:
        warnings_on(create_guess=lambda rows, n: 1 / 0 if rows else "1" * n)
    assert "at random" not in str(caught.value)


def test_one_that_draws_only_its_openings_at_other_difficulties_agrees():
    def create_guess(all_info, difficulty):
        pick = min if all_info or difficulty == 10 else random.choice
        return "".join(map(pick, table(all_info, difficulty)))

    said = warnings_on(create_guess=create_guess)
    assert said.endswith("It always opens with the same guess at difficulty 10, which is allowed.")


def test_one_that_is_seeded_by_the_clock_is_told_what_we_saw(monkeypatch):
    """The clock ticks once, just before the first calls are made again."""
    now, replay = [0], Trial._replay
    monkeypatch.setattr(Trial, "_replay", lambda trial: now.append(1) or replay(trial))

    def create_guess(all_info, difficulty):
        random.seed(now[-1])
        return "".join(map(random.choice, table(all_info, difficulty)))

    found = findings("create_guess", create_guess)
    assert [fault.words for fault in found.faults] == ["never chooses at random"]
    ((warning, words),) = found.warnings.items()
    assert (words, "the clock" in warning) == ("gives another answer to the same call", True)

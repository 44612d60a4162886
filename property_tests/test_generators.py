"""The shipped generators, as a user's suite meets them: at Hypothesis's default health checks."""

import re
from copy import deepcopy
from dataclasses import is_dataclass
from random import Random

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import focdle
import mastermind.testing
from focdle import set_colors, spec
from focdle.solver.table import secret_at, secret_count
from focdle.testing import Game, games, guesses, secrets
from focdle.testing.parts import secret_from
from spec_tests.judge.corpus import WRONG, load
from spec_tests.judge.family import JOINT, Known, facts_of

USERS = settings(settings.get_profile("default"), database=None, deadline=None)
every_difficulty = pytest.mark.parametrize("difficulty", spec.DIFFICULTIES)


def examples(strategy, count=100, number=0):
    drawn = []

    @seed(number)
    @settings(USERS, max_examples=count)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


def played(game):
    return ["".join(symbol for _, symbol, _ in row) for row in game.all_info]


def games_and_guesses(game):
    return st.tuples(st.just(game), guesses(game.secret))


@every_difficulty
def test_200_secrets_are_focdles_and_at_least_100_are_different(difficulty):
    drawn = set(examples(secrets(difficulty), 200))
    assert {len(str(spec.parse(secret).unwrap())) for secret in drawn} == {difficulty}
    assert len(drawn) >= 100


@every_difficulty
def test_every_secret_is_made_by_its_own_parts(difficulty):
    for index in range(0, secret_count(difficulty), secret_count(difficulty) // 200):
        e = spec.parse(secret := secret_at(difficulty, index)).unwrap().expression
        for length in (difficulty, None):
            assert secret_from(length, [e.a, e.b, e.c], (e.first, e.second)) == secret


def test_with_no_difficulty_given_all_come_up():
    assert set(map(len, examples(secrets(), 300))) == set(spec.DIFFICULTIES)


@pytest.mark.parametrize("difficulty", [None, 7, 15])
def test_a_generated_game_is_a_real_one(difficulty):
    for game in examples(games(difficulty)):
        assert len(str(spec.parse(game.secret).unwrap())) == (difficulty or len(game.secret))
        assert game == Game(game.secret, [set_colors(game.secret, g) for g in played(game)])
        assert game.history == tuple(spec.colour_guess(game.secret, g) for g in played(game))
        assert game.secret not in played(game)
        assert set("".join(played(game))) <= set(spec.SYMBOLS)


def test_guesses_are_for_a_focdle():
    with pytest.raises(focdle.InvalidEquation):
        guesses("1+1+1=4")


def test_repeats_near_wins_and_long_boards_are_common():
    drawn = examples(games(), 500)
    pairs = [(game.secret, guess) for game in drawn for guess in played(game)]
    assert sum(len(game.all_info) > 10 for game in drawn) > len(drawn) / 10
    assert sum(sum(map(str.__ne__, *pair)) <= 2 for pair in pairs) > len(pairs) / 10
    assert sum(max(map(guess.count, guess)) > 3 for _, guess in pairs) > len(pairs) / 10


def smallest(strategy, fails, number=0):
    return find(strategy, fails, settings=settings(USERS, max_examples=500), random=Random(number))


def test_a_secret_shrinks_to_the_smallest_that_fails():
    assert smallest(secrets(), lambda secret: True) == "1+1+1=3"
    assert smallest(secrets(), lambda secret: "%" in secret) in ("1+1%1=1", "1%1+1=1")
    assert smallest(secrets(10), lambda secret: True) == "1+1+98=100"


@pytest.mark.parametrize("piece", ["99", "45", "7%", "=7"])
@pytest.mark.parametrize(
    "number", [1, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in [0, *range(2, 100)])]
)
def test_a_secret_that_needs_two_symbols_shrinks_to_nine_or_fewer(piece, number):
    assert len(smallest(secrets(), lambda secret: piece in secret, number)) <= 9


def test_games_reach_what_rows_say_together():
    """Each slip of the judge's own tests has, on some board, a fact that it would lose."""
    lacking = {title for title in JOINT if not re.search(r"\b([89]|1\d) in a place", title)}
    for game in examples(games(), 300):
        said = facts_of(game.all_info)
        for known in (Known(game.all_info, said, fact) for fact in said):
            lacking -= {title for title in lacking if JOINT[title][1](known)}
    assert lacking == set()


def test_a_guess_shrinks_to_the_edits_that_the_failure_needs():
    guess = smallest(guesses("25+4*12=73"), lambda guess: guess.count("%") > 1)
    assert [new for old, new in zip("25+4*12=73", guess, strict=True) if new != old] == ["%", "%"]


def test_a_game_shrinks_to_the_fewest_rows():
    game = smallest(games(), lambda game: len(game.all_info) > 1)
    assert (game.secret, played(game)) == ("1+1+1=3", ["1+1+1=1"] * 2)


def test_a_failure_prints_values_that_can_be_pasted():
    @seed(0)
    @settings(USERS, phases=[Phase.generate, Phase.shrink])
    @given(games().flatmap(games_and_guesses))
    def example(drawn):
        assert not drawn[0].all_info

    with pytest.raises(AssertionError) as caught:
        example()
    call = next(note for note in caught.value.__notes__ if "example(" in note)
    game, guess = eval(call.partition(": ")[2], {"Game": Game, "example": lambda drawn: drawn})
    assert (game, guess) == (Game("1+1+1=3", [set_colors("1+1+1=3", "1+1+1=1")]), "1+1+1=3")


@pytest.mark.parametrize("length", [None, 0, 1, 10])
def test_a_mastermind_game_has_only_true_turns_that_missed(length):
    drawn = examples(mastermind.testing.games(length), 40)
    assert any(game.history for game in drawn) == (length != 0)
    for game in drawn:
        assert length in (None, len(game.secret))
        assert mastermind.fits(game.history, game.secret)
        assert not any(map(mastermind.is_win, game.history))


def test_with_no_length_given_masterminds_lists_go_up_to_6():
    testing = mastermind.testing
    secrets = testing.games().map(lambda game: game.secret)
    for lists in (testing.codes(), secrets, st.from_type(mastermind.Turn).map(lambda t: t.guess)):
        lengths = set(map(len, examples(lists)))
        assert (min(lengths), max(lengths)) == (0, 6)


@pytest.mark.parametrize(
    "game", [games(), mastermind.testing.games()], ids=["focdle", "mastermind"]
)
def test_games_can_be_kept_in_a_set_where_equal_ones_are_one(game):
    drawn = max(examples(st.lists(game, unique=True, max_size=5), 15), key=len)
    assert len({*drawn, *deepcopy(drawn)}) == len(set(map(hash, drawn))) == len(drawn) > 1


@pytest.mark.parametrize("number", range(6))
def test_a_mastermind_game_shrinks_to_the_fewest_turns_and_can_be_pasted(number):
    @seed(number)
    @settings(USERS, phases=[Phase.generate, Phase.shrink])
    @given(mastermind.testing.games())
    def example(game):
        assert not game.history

    with pytest.raises(AssertionError) as caught:
        example()
    call = next(note for note in caught.value.__notes__ if "example(" in note)
    names = {**vars(mastermind.testing), **mastermind.Colour.__members__, "example": dict}
    game = eval(call.partition(": ")[2], names)["game"]
    assert (type(game), len(game.secret), len(game.history)) == (mastermind.testing.Game, 1, 1)


def calls_in(name, game):
    """List the calls that the lecture's loop made in a game, and one that the secret must pass."""
    if name == "set_colors":
        return [(game.secret, guess) for guess in played(game)]
    return [
        (guess, game.all_info[:turn]) for turn, guess in enumerate([*played(game), game.secret])
    ]


def differs(function, call, answer):
    try:
        return function(*(list(a) if isinstance(a, list) else a for a in call)) != answer
    except Exception:
        return True


@pytest.mark.exhaustive
@pytest.mark.parametrize(("name", "floor"), [("set_colors", 10.3), ("passes_restrictions", 7.7)])
def test_a_plain_test_of_100_games_finds_as_many_wrong_answers_as_it_ever_did(name, floor):
    """Over these 60 seeds, it finds 10.8 of 11 wrong `set_colors`, and 7.9 of the other 14."""
    titles, found = [title for title in WRONG if WRONG[title][0] == name], 0
    for number in range(100, 160):
        calls = [call for game in examples(games(), 100, number) for call in calls_in(name, game)]
        answers = [(call, getattr(focdle, name)(*call)) for call in calls]
        for function in (load(title)[name] for title in titles):
            found += any(differs(function, *known) for known in answers)
    print(f"{name}: {found / 60:.1f} of {len(titles)}")
    assert found / 60 >= floor


def is_a_cell(symbol, number):
    return symbol in list(spec.SYMBOLS) and number in range(15)


VALID = {
    spec.Expression: lambda expression: eval(str(expression)) == spec.evaluate(expression),
    spec.Equation: lambda equation: spec.parse(str(equation)).unwrap() == equation,
    spec.Clue: lambda clue: is_a_cell(clue.symbol, clue.position),
    spec.At: lambda each: is_a_cell(each.symbol, each.position),
    spec.NotAt: lambda each: is_a_cell(each.symbol, each.position),
    spec.AtLeast: lambda each: is_a_cell(each.symbol, each.count),
    spec.Exactly: lambda each: is_a_cell(each.symbol, each.count),
    spec.BrokenRule: lambda broken: broken.rule in spec.Rule,
    Game: lambda game: (
        spec.parse(game.secret).unwrap() and focdle.passes_restrictions(game.secret, game.all_info)
    ),
    mastermind.Turn: lambda turn: turn.matches in range(len(turn.guess) + 1),
    mastermind.testing.Game: lambda game: mastermind.fits(game.history, game.secret),
}


def test_from_type_gives_valid_values_of_every_public_record():
    modules = focdle, spec, focdle.testing, mastermind, mastermind.testing
    public = [getattr(module, name) for module in modules for name in module.__all__]
    assert set(filter(is_dataclass, public)) == set(VALID)
    for record, is_valid in VALID.items():
        drawn = examples(st.from_type(record), 20)
        assert (all(map(is_valid, drawn)), len(set(map(repr, drawn))) > 5) == (True, True), record


@settings(USERS, max_examples=20, derandomize=True)
@given(...)
def test_annotations_are_enough(equation: spec.Equation, turn: mastermind.Turn):
    assert VALID[spec.Equation](equation)
    assert VALID[mastermind.Turn](turn)

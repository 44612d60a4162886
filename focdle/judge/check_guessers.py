"""Try the two guessers: in whole games of their own, and then on other players' boards."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Final

from focdle.judge.cases import Case, guess_cases, other_players_cases
from focdle.judge.check_calls import Trial, judge
from focdle.judge.draws import absent_from, any_secret
from focdle.judge.evidence import pasteable
from focdle.judge.laws import Breach, Law
from focdle.judge.runner.calls import Outcome
from focdle.spec import History, TooManyGuesses, draw_secret, play, with_retries
from focdle.spec.equation import DIFFICULTIES
from focdle.spec.game import GCOUNT_MAX, MAX_GUESSES

SCORED_DIFFICULTY: Final = 10
_SCORED_GAMES: Final = 40
_LOST: Final = 0  # In place of a game's length.
_ENOUGH_LOSSES: Final = 3
_GAME_SECONDS: Final = 30
_OPENINGS: Final = 100  # A fair guesser misses a symbol in this many less than once in 10²⁵ checks.
_REPEATS: Final = 4  # Calls on each of about 200 boards, to see whether it ever draws.


class _IllegalGuess(Exception):
    """The game cannot go on. The trial has the fault."""


def try_create_guess(seed: int, trial: Trial) -> None:
    rng = Random(seed)
    trial.allow(4)
    for secret in _one_at_each_difficulty(seed, 0):
        if trial.has_time():  # A retry only asks for the same board again, so one game has them.
            _play(rng, trial, secret, GCOUNT_MAX if len(secret) == 10 else 0)
    trial.allow(4)
    trial.ask_all(guess_cases(seed))
    trial.allow(2)
    _try_variety(rng, trial, guess_cases(seed))
    if not trial.has_faults:
        trial.allow(1)
        _try_other_players(trial, other_players_cases(seed))


def _try_other_players(trial: Trial, cases: list[Case]) -> None:
    """The course never gives Task 4 a board that it could not have made, so that only warns."""
    for case, outcome in trial.outcomes(cases):
        if (breach := judge(trial.task, case, outcome)) and case.is_task_4s:
            trial.blame(breach, case, outcome)
        elif breach:
            call = pasteable(trial.task.written(case), case.seed, outcome)
            result = f"returned {outcome.shown}" if outcome.ending == "returned" else outcome.shown
            trial.warn(
                "It goes wrong on a board that no Task 4 player could have made, which the course "
                f"does not ask of it. It {result} on this call: {call}",
                "fails on other players' boards",
            )
            return


def _try_variety(rng: Random, trial: Trial, boards: list[Case]) -> None:
    """It must draw somewhere. How it opens, and which symbols it prefers, are its own choice."""
    openings = trial.ask_for_meanings(_afresh(rng, Case(10), _OPENINGS))
    if len(openings) < _OPENINGS or None in openings:
        return
    example, is_fixed = trial.answers[-1], len(set(openings)) == 1
    later = list(dict.fromkeys(replace(case, seed=None) for case in boards if case.history))
    seen = f"it gave each of {len(later)} boards one guess, whatever the random numbers were"
    if is_fixed and _shows_no_chance(rng, trial, [*later, *map(Case, DIFFICULTIES)]):
        rule = f"It must choose at random among the permitted symbols. But {seen}."
        expected, words = "a guess that may differ from call to call", "never chooses at random"
        trial.blame(Breach(Law.VARIES, expected, rule, words), *example)
    elif is_fixed:
        words = "always opens with the same guess"
        trial.warn(f"It {words} at difficulty 10, which is allowed.", words)
    elif _shows_no_chance(rng, trial, later):
        words = "chooses at random only in its first guess"
        trial.warn(f"It {words}, which is allowed. After that, {seen}.", words)
    if not is_fixed and (unused := " or ".join(absent_from("".join(map(str, openings))))):
        allowed = "That is allowed, if it can use any symbol when the clues leave no other."
        warning = f"Its {_OPENINGS} guesses on an empty board never had {unused}. {allowed}"
        trial.warn(warning, f"never opens with a guess that has {unused}")


def _shows_no_chance(rng: Random, trial: Trial, boards: list[Case]) -> bool:
    """Tell whether each board gets only one guess. At any doubt, the answer is no."""
    trial.allow(4)
    answers = (trial.ask_for_meanings(_afresh(rng, board, _REPEATS)) for board in boards)
    return all(len(a) == _REPEATS and None not in a and len(set(a)) == 1 for a in answers)


def _afresh(rng: Random, case: Case, times: int) -> list[Case]:
    return [replace(case, seed=rng.getrandbits(24)) for _ in range(times)]


@lru_cache(maxsize=1)
def scored_secrets(seed: int) -> list[str]:
    """Draw the secrets for the bonus guesser's mean, all equally likely."""
    rng = Random(seed)
    return [str(draw_secret(rng, SCORED_DIFFICULTY).unwrap()) for _ in range(_SCORED_GAMES)]


@lru_cache(maxsize=3)
def _one_at_each_difficulty(seed: int, number: int) -> list[str]:
    rng = Random(f"games {seed} {number}")
    return [any_secret(rng, difficulty) for difficulty in DIFFICULTIES]


def try_create_better_guess(seed: int, trial: Trial) -> Counter[int] | None:
    """Also count the scored games of each length, if it won them all."""
    rng = Random(f"guesses {seed}")
    trial.allow(6)
    scored: list[int] = []
    for secret in scored_secrets(seed):
        if trial.has_time() and scored.count(_LOST) < _ENOUGH_LOSSES:
            scored.append(_play(rng, trial, secret, 0))
    # In its first game at a difficulty, it may have a table to build.
    for number, seconds in enumerate([30, 1, 1]):
        trial.allow(seconds)
        for secret in _one_at_each_difficulty(seed, number):
            if trial.has_time() and not trial.has_faults:
                _play(rng, trial, secret, 0)
    trial.allow(3)
    trial.ask_all(other_players_cases(seed))
    return None if _LOST in scored else Counter(scored)


def _play(rng: Random, trial: Trial, secret: str, gcount_max: int) -> int:
    """Play one game in the lecture's loop, and count its guesses if it is won."""
    deadline = trial.seconds + _GAME_SECONDS

    def strategy(history: History) -> str:
        case = Case(len(secret), secret, history, seed=rng.getrandbits(24))
        if trial.seconds > deadline:
            trial.give_up(case, f"hung: its game was not over in {_GAME_SECONDS} s")
        guess = trial.ask(case)
        if not isinstance(guess, str):
            raise _IllegalGuess
        return guess

    try:
        return len(play(with_retries(gcount_max, strategy), secret))
    except TooManyGuesses as error:
        call = f"__import__('focdle').solve_focdle({secret!r}, {trial.task.name}, gcount_max=0)"
        rule = f"It must find the secret in {MAX_GUESSES} guesses."
        breach = Breach(Law.WINS, "a win", rule, f"does not win a game in {MAX_GUESSES} guesses")
        outcome = Outcome("raised", f"raised TooManyGuesses: {error}")
        trial.blame(breach, Case(len(secret), secret), outcome, call)
    except _IllegalGuess:
        pass
    return _LOST

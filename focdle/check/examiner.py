"""Give one function its verdict."""

from dataclasses import replace
from functools import partial
from typing import Final

from focdle.check import laws
from focdle.check.contest import contest, with_means
from focdle.check.draws import examine_secrets
from focdle.check.games import Game
from focdle.check.hunt import Hunt
from focdle.check.report import Fault, Report, Verdict
from focdle.check.subject import Subject
from focdle.runner.program import Program

_DRAWS_PER_GAME: Final = 12  # A fault in a random function may show only now and then.


def examine(seed: int, programs: list[Program], name: str) -> Report:
    """Examine each file's version of a function, and report the first that fails, if any does."""
    holders = [p for p in programs if name in p.defined] or [
        p for p in programs if name in p.functions
    ]
    agreeing = []
    for program in holders:
        report = replace(_examine_version(seed, program, name), file=str(program.path))
        if report.verdict is not Verdict.AGREES:
            return report
        agreeing.append(report)
    return max(agreeing, key=lambda report: len(report.warnings), default=Report(Verdict.MISSING))


def _examine_version(seed: int, program: Program, name: str) -> Report:
    if name not in program.functions:
        cause = program.problems[-1] if program.problems else "It is gone once its file has run"
        return Report(Verdict.ERROR, rule=f"It must load. {cause}.")
    subject = Subject(program, name)
    report = contest(seed, subject) if name == "create_better_guess" else Report(Verdict.AGREES)
    try:
        if report.verdict is Verdict.AGREES:
            _EXAMINATIONS[name](seed, subject)
    except Fault as fault:
        report = with_means(report, fault.report)
    return replace(report, warnings=tuple(subject.warnings))


def _try_colours(subject: Subject, game: Game) -> None:
    for guess in (*game.guesses, game.secret):
        subject.ask(partial(laws.colours_law, game.secret, guess), game.secret, guess)


def _try_restrictions(subject: Subject, game: Game) -> None:
    history, all_info = game.history, game.all_info
    for guess in game.probes():
        subject.ask(partial(laws.restrictions_law, history, guess), guess, all_info)


def _try_guess(subject: Subject, game: Game) -> None:
    length, all_info = len(game.secret), game.all_info
    law = partial(laws.guess_law, game.history, length)
    for seed in range(game.seed, game.seed + _DRAWS_PER_GAME):
        if subject.has_time():
            subject.ask(law, all_info, length, seed=seed)


def _try_better_guess(subject: Subject, game: Game) -> None:
    length = len(game.secret)
    subject.ask(partial(laws.any_guess_law, length), game.all_info, length, seed=game.seed)


_EXAMINATIONS: Final = {
    "create_secret": examine_secrets,
    "set_colors": Hunt(_try_colours, examples=200, max_guesses=4).run,
    "passes_restrictions": Hunt(_try_restrictions, examples=200, max_guesses=3).run,
    "create_guess": Hunt(_try_guess, examples=150, max_guesses=8).run,
    "create_better_guess": Hunt(_try_better_guess, examples=25, max_guesses=4).run,
}

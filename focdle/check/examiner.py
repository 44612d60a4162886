"""Give one function its verdict."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from focdle.check import laws
from focdle.check.draws import examine_secrets
from focdle.check.games import Game
from focdle.check.hunt import Hunt
from focdle.check.program import Program
from focdle.check.report import Fault, Report, Verdict
from focdle.check.subject import Subject
from focdle.plain import Info
from focdle.solver.player import best_guess
from focdle.spec.game import MAX_GUESSES
from focdle.tasks import as_strategy
from focdle.tournament import compete, draw_secrets

_DRAWS_PER_GAME: Final = 8  # A fault in a random function may show only now and then.
_TOURNAMENT_GAMES: Final = 50
_TOURNAMENT_DIFFICULTY: Final = 10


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
    report = (
        _play_tournament(seed, subject) if name == "create_better_guess" else Report(Verdict.AGREES)
    )
    try:
        if report.verdict is Verdict.AGREES:
            _EXAMINATIONS[name](seed, subject)
    except Fault as fault:
        report = _with_means(report, fault.report)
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
    "set_colors": Hunt(_try_colours, examples=300, max_guesses=4).run,
    "passes_restrictions": Hunt(_try_restrictions, examples=200, max_guesses=3).run,
    "create_guess": Hunt(_try_guess, examples=150, max_guesses=8).run,
    "create_better_guess": Hunt(_try_better_guess, examples=25, max_guesses=4).run,
}


def _play_tournament(seed: int, subject: Subject) -> Report:
    """Play it, and our solver, on the same secrets."""
    rng, length = Random(f"guesses {seed}"), _TOURNAMENT_DIFFICULTY
    secrets = draw_secrets(seed, length, _TOURNAMENT_GAMES)
    faults: list[Report] = []

    def guesser(all_info: list[Info], difficulty: int) -> str:
        law = partial(laws.any_guess_law, difficulty)
        try:
            return str(subject.ask(law, all_info, difficulty, seed=rng.getrandbits(24)))
        except Fault as fault:
            faults.append(fault.report)
            raise

    def while_there_is_time() -> Iterator[str]:
        subject.start_stage(share=1.5)
        return (secret for secret in secrets if subject.has_time())

    theirs = compete(as_strategy(guesser, length), while_there_is_time())
    ours = compete(partial(best_guess, length), secrets[: theirs.games])
    means = Report(
        Verdict.AGREES,
        games=theirs.games,
        mean_guesses=theirs.mean,
        reference_mean_guesses=ours.mean,
    )
    if faults:
        return _with_means(means, min(faults, key=lambda fault: len(fault.call or "")))
    if theirs.losses:
        play = f"focdle.solve_focdle({theirs.losses[0].secret!r}, {subject.name}, gcount_max=0)"
        return replace(
            means,
            verdict=Verdict.DIFFERS,
            call=f"import focdle; {play}",
            returned=theirs.losses[0].reason,
            expected="a win",
            rule=f"A strategy must find the secret within {MAX_GUESSES} guesses.",
        )
    return means


def _with_means(means: Report, report: Report) -> Report:
    return replace(
        report,
        games=means.games,
        mean_guesses=means.mean_guesses,
        reference_mean_guesses=means.reference_mean_guesses,
    )

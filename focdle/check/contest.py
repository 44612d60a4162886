"""Play a user's `create_better_guess`, and our solver, on the same secrets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from focdle.check import laws
from focdle.check.report import Fault, Report, Verdict
from focdle.check.subject import Subject
from focdle.plain import Info, to_strategy
from focdle.solver.player import best_guess
from focdle.spec.game import MAX_GUESSES
from focdle.tournament import compete, draw_secrets

DIFFICULTY: Final = 10
_GAMES: Final = 40


def contest(seed: int, subject: Subject) -> Report:
    """Report both means, and the simplest fault if any game was lost."""
    rng, length = Random(f"guesses {seed}"), DIFFICULTY
    secrets = draw_secrets(seed, length, _GAMES)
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

    theirs = compete(to_strategy(guesser, length), while_there_is_time())
    ours = compete(partial(best_guess, length), secrets[: theirs.games])
    means = Report(
        Verdict.AGREES,
        games=theirs.games,
        mean_guesses=theirs.mean,
        reference_mean_guesses=ours.mean,
    )
    if faults:
        return with_means(means, min(faults, key=lambda fault: len(fault.call or "")))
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


def with_means(means: Report, report: Report) -> Report:
    """Carry the figures of a contest over to another report."""
    return replace(
        report,
        games=means.games,
        mean_guesses=means.mean_guesses,
        reference_mean_guesses=means.reference_mean_guesses,
    )

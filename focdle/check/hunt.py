"""Search games for a fault with Hypothesis, and shrink the one that it finds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample
from returns.pipeline import is_successful

from focdle.check.games import Game, games
from focdle.check.report import Fault, Report
from focdle.check.subject import Subject
from focdle.spec import parse


@dataclass(frozen=True)
class Hunt:
    trial: Callable[[Subject, Game], None]  # Raises a `Fault` if the subject fails on this game.
    examples: int
    max_guesses: int

    def run(self, seed: int, subject: Subject) -> None:
        """Try equations first and then any strings, and raise the smallest fault that shows."""
        search = partial(self._search, seed, subject)
        report = search(equations_only=True) or search(equations_only=False)
        if report and report.only_on_non_equations:  # Or is it just rare? Look again, for longer.
            longer = replace(self, examples=4 * self.examples)
            report = longer._search(seed + 1, subject, equations_only=True) or report
        if report:
            raise Fault(report)

    def _search(self, seed: int, subject: Subject, *, equations_only: bool) -> Report | None:
        # Each game is tried once, so Hypothesis sees steady results even from unsteady code.
        reports: dict[Game, Report | None] = {}

        def fails(game: Game) -> bool:
            if game not in reports:
                reports[game] = self._try(subject, game) if subject.has_time() else None
            return reports[game] is not None

        subject.start_stage()
        options = settings(
            max_examples=self.examples,
            phases=[Phase.generate, Phase.shrink],
            database=None,
            deadline=None,
            derandomize=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        drawn = games(equations_only=equations_only, max_guesses=self.max_guesses)
        with TemporaryDirectory() as scratch:
            set_hypothesis_home_dir(scratch)  # Or it leaves a cache in the user's folder.
            try:
                return reports[find(drawn, fails, settings=options, random=Random(seed))]
            except NoSuchExample:
                return None
            finally:
                set_hypothesis_home_dir(None)

    def _try(self, subject: Subject, game: Game) -> Report | None:
        try:
            self.trial(subject, game)
        except Fault as fault:
            return replace(fault.report, only_on_non_equations=_has_non_equation(game, fault))
        return None


def _has_non_equation(game: Game, fault: Fault) -> bool:
    given = [argument for argument in fault.arguments if isinstance(argument, str)]
    return not all(is_successful(parse(text)) for text in [*given, *game.guesses])

"""One function under examination, held to the laws that all five share."""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from focdle.check.report import Fault, Report, Verdict
from focdle.runner.program import GUESS_SECONDS, CallFailed, Program

CALL_SECONDS: Final = 5
_STAGE_SECONDS: Final = 4  # A slow function gets fewer cases, so that the check stays short.

Breach = tuple[str, str]  # What was expected, and the rule in words.
Law = Callable[[object], Breach | None]  # Judges a returned value.


class Subject:
    def __init__(self, program: Program, name: str) -> None:
        self.name = name
        self.warnings: list[str] = []
        self.hung = False
        self.call_seconds: int = GUESS_SECONDS if name == "create_better_guess" else CALL_SECONDS
        self._program = program
        self._seconds_left = float(_STAGE_SECONDS)

    def ask(self, law: Law, *arguments: object, seed: int | None = None) -> object:
        """Make one call and return its value, or raise the `Fault` that it shows."""
        start = perf_counter()
        try:
            answer = self._program.call(self.name, arguments, seed or 0, self.call_seconds)
        except (CallFailed, TimeoutError) as error:
            self.hung = isinstance(error, TimeoutError)
            rule = "It must return an answer for any position of a real game."
            expected, _ = law(None) or (None, None)
            call = self._pasteable(arguments, seed)
            report = Report(Verdict.ERROR, None, call, str(error), expected, rule)
            raise Fault(report, arguments) from error
        finally:
            self._seconds_left -= perf_counter() - start

        if answer.printed:
            self.warn("It prints while it runs.")
        breach = law(answer.value)
        if answer.changed_arguments and not breach:
            rule = f"It must not change its arguments, which became {answer.changed_arguments}."
            breach = ("the same arguments afterwards", rule)
        if breach:
            call = self._pasteable(arguments, seed)
            raise Fault(Report(Verdict.DIFFERS, None, call, answer.shown, *breach), arguments)
        return answer.value

    def _pasteable(self, arguments: tuple[object, ...], seed: int | None) -> str:
        call = f"{self.name}({', '.join(map(repr, arguments))})"
        return call if seed is None else f"import random; random.seed({seed}); {call}"

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def start_stage(self, share: float = 1.0) -> None:
        """Renew the allowance of time, or grant a share of it."""
        self._seconds_left = _STAGE_SECONDS * share

    def has_time(self) -> bool:
        """Tell whether this stage may make more calls."""
        if self._seconds_left < 0 and not self.hung:
            self.warn("It is slow, so it met fewer cases, and a run may not repeat exactly.")
        return self._seconds_left >= 0 and not self.hung

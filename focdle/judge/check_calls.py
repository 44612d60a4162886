"""One function on trial: the calls made so far, and the smallest fault found for each law."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, Protocol

from focdle.judge.cases import Case
from focdle.judge.evidence import Fault, pasteable
from focdle.judge.laws import Breach, Law, Task
from focdle.judge.logic import Logic
from focdle.judge.runner.calls import Call, Outcome, Parameters
from focdle.judge.wording import what_it_did
from focdle.spec import DIFFICULTIES
from focdle.tasks import NOT_POSSIBLE

_BATCH: Final = 100
_REPLAYED: Final = 30  # The first calls that pass are made again at the end.
_REPEATS: Final = 20  # A generator of its own seldom changes an answer so often running.
_TABLES: Final = 3  # Among those calls, so many may have drawn numbers to build a table.
_CUT_SHORT: Final = " Here a row is cut short, as in the lecture's example for Task 4."
_CHANGES: Final = "gives another answer to the same call"
_WHY_IT_CHANGES: Final = f"It {_CHANGES}. It may keep state between calls, or read the clock."
_FORM_ASIDE: Final = "Even with its form mended, this would be wrong."
SLOW: Final = "is slow, so met fewer cases"


class Implementation(Protocol):
    """A function to be tried, wherever it runs."""

    @property
    def parameters(self) -> Parameters: ...

    def run(self, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        """Make the first call and perhaps more, each within the time limit."""


def judge(task: Task, case: Case, outcome: Outcome) -> Breach | None:
    """Apply the function's own law, and those that all five share."""
    breach = task.law(case, outcome.value)
    if outcome.ending != "returned":
        rule = "It must return an answer."
        return Breach(Law.ANSWERS, breach.expected if breach else "an answer", rule)
    if outcome.changed and not breach:
        rule = f"It must not change its arguments, which became {outcome.changed}."
        words = "changes its arguments"
        return Breach(Law.KEEPS_ARGUMENTS, "the same arguments afterwards", rule, words)
    return breach


class Trial:
    def __init__(self, task: Task, implementation: Implementation) -> None:
        self.task = task
        self.warnings: dict[str, str] = {}  # Each with its short form.
        self.failed_on_equations = False
        self.answers: list[tuple[Case, Outcome]] = []  # All that were judged.
        self.calls_failed = 0
        self.logic = Logic(task)
        self.seconds = 0.0  # That its calls have taken.
        self._implementation = implementation
        self._faults: dict[Law, Fault] = {}
        self._passed: list[tuple[Case, Outcome]] = []
        self._stage_ends = 0.0
        self.is_over = False  # After a hang or a crash, another call would cost as much again.

    def allow(self, seconds: float) -> None:
        """Start a stage. A slow function meets fewer cases, so that a trial stays short."""
        self._stage_ends = self.seconds + seconds

    def has_time(self) -> bool:
        if self.seconds > self._stage_ends and not self.is_over:
            self.warn("It is slow, so it met fewer cases, and a run may not repeat exactly.", SLOW)
        return self.seconds <= self._stage_ends and not self.is_over

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    def give_up(self, case: Case, why: str) -> None:
        """End the trial as a hang would."""
        self.is_over = True
        self._record(case, Outcome("hung", why))

    def warn(self, warning: str, words: str) -> None:
        self.warnings[warning] = words

    def ask_all(self, cases: Sequence[Case]) -> list[object]:
        """Try cases while there is time, and give each one's value, or None for a fault."""
        return [self._record(case, outcome) for case, outcome in self.outcomes(cases)]

    def ask_for_meanings(self, cases: Sequence[Case]) -> list[object]:
        """The same, but give what each answer stands for, whatever its form."""
        answers = self.outcomes(cases)
        return [self._record(*answer) or self.logic.meaning(*answer) for answer in answers]

    def ask(self, case: Case, seconds: float | None = None) -> object:
        """Try one case, whether or not the stage has time."""
        return None if self.is_over else self._record(case, self._run([case], seconds)[0])

    def outcomes(self, cases: Sequence[Case]) -> Iterator[tuple[Case, Outcome]]:
        """Make calls while there is time, without judging them."""
        done, size = 0, _BATCH
        while done < len(cases) and self.has_time():
            outcomes = self._run(cases[done : done + size])
            yield from zip(cases[done : done + len(outcomes)], outcomes, strict=True)
            done, size = done + len(outcomes), min(_BATCH, 2 * len(outcomes))

    def _run(self, cases: Sequence[Case], seconds: float | None = None) -> list[Outcome]:
        calls = list(map(self.task.call, cases))
        outcomes = self._implementation.run(calls, seconds or self.task.seconds)
        self.seconds += sum(outcome.seconds for outcome in outcomes)
        self.is_over = outcomes[-1].ending in ("hung", "crashed")
        return outcomes

    def _record(self, case: Case, outcome: Outcome) -> object:
        self.answers.append((case, outcome))
        if outcome.printed:
            self.warn("It prints while it runs.", "prints")
        breach = judge(self.task, case, outcome)
        self.logic.note(case, outcome, breach.law if breach else None)
        if breach:
            self.calls_failed += 1
            self.blame(breach, case, outcome)
            return outcome.value if breach.law is Law.KEEPS_ARGUMENTS else None
        if len(self._passed) < _REPLAYED:
            self._passed.append((case, outcome))
        return outcome.value

    def judge_what_was_meant(self) -> int:
        """Put misshapen answers to the task's own law, and count those that keep it."""
        kept = 0
        for case, meant in self.logic.read():
            if breach := judge(self.task, case, meant):
                self.blame(breach._replace(rule=f"{_FORM_ASIDE} {breach.rule}"), case, meant)
            kept += not breach
        return kept

    def blame(self, breach: Breach, case: Case, outcome: Outcome, call: str | None = None) -> None:
        """Keep a fault, unless a simpler one is known for its law."""
        self.failed_on_equations = self.failed_on_equations or not case.has_non_equation
        known = self._faults.get(breach.law)
        # Task 1 may give up at any difficulty, but at 16 it must. So that best shows a slip there.
        is_giving_up = breach.law is Law.SHAPE and case.difficulty not in DIFFICULTIES
        is_preferred = self.is_over or (is_giving_up and self._passed)
        if known and known.case and not is_preferred and _size(known.case) <= _size(case):
            return
        call = pasteable(call or self.task.written(case), case.seed, outcome)
        needs = "the same luck, if it draws random numbers" if breach.law is Law.WINS else None
        rule = breach.rule + _CUT_SHORT if case.is_cut_short else breach.rule
        words = what_it_did(self.task, breach, case, outcome)
        self._faults[breach.law] = Fault(
            breach.law, words, rule, call, outcome, breach.expected, case, needs
        )

    def faults(self) -> list[Fault]:
        """End the trial, and list its faults, each as small as may be and the gravest first."""
        changes = self._replay()
        for law in list(self._faults):
            self.allow(1)
            self._drop_rows(law)
        faults = [self._faults[law] for law in Law if law in self._faults]
        if faults and (hint := self._signature_hint()):
            words = f"does not take the arguments ({', '.join(self.task.parameters)})"
            faults[0] = replace(faults[0], words=words, rule=f"{hint} {faults[0].rule}")
        # The other faults would only be more of its symptoms. A lack of chance is not one of them.
        if changes and faults and faults[0].law is not Law.VARIES:
            rule = f"{_WHY_IT_CHANGES} {faults[0].rule}"
            needs = "the calls that came before it, or the clock"
            state = replace(faults[0], law=Law.NO_STATE, words=_CHANGES)
            return [replace(state, rule=rule, depends_on=needs)]
        if changes:
            self.warn(_WHY_IT_CHANGES, _CHANGES)
        return faults

    def _replay(self) -> bool:
        """Make the first calls again, last first, and tell whether their answers have changed."""
        self.allow(2)
        changes = 0
        for case, first in self._passed[::-1]:
            again: list[Outcome] = []
            while len(again) < _REPEATS and self.has_time() and first.shown not in _shown(again):
                again += self._run([case])
            if len(again) < _REPEATS or first.shown in _shown(again):
                continue
            if all(judge(self.task, case, outcome) for outcome in again):
                self._record(case, again[0])
                return True
            if all(outcome.value == NOT_POSSIBLE for outcome in again):
                rule = "This call found a secret at first, but now it always gives up."
                self.blame(Breach(Law.FINDS_SECRETS, first.shown, rule), case, again[0])
                return True
            changes += len(_shown(again)) == 1
            if changes > _TABLES:
                return True
        return False

    def _drop_rows(self, law: Law) -> None:
        """Take out each row in turn, and leave it out if the law is still broken."""
        case = self._faults[law].case
        for index in reversed(range(len(case.history) if case else 0)):
            assert case
            for smaller, outcome in self.outcomes([case.without_row(index)]):
                breach = judge(self.task, smaller, outcome)
                if breach and breach.law is law and not self.is_over:
                    self.blame(breach, case := smaller, outcome)

    def _signature_hint(self) -> str | None:
        (names, counts), wanted = self._implementation.parameters, self.task.parameters
        misplaced = any(
            name in names and names.index(name) != wanted.index(name) for name in wanted
        )
        if len(wanted) in counts and not misplaced:
            return None
        name = self.task.name
        return (
            f"Check its signature: the lecture calls {name}({', '.join(wanted)}), "
            f"and this takes the arguments ({', '.join(names)})."
        )


def _shown(outcomes: list[Outcome]) -> set[str]:
    return {outcome.shown for outcome in outcomes}


def _size(case: Case) -> tuple[int, ...]:
    return case.is_cut_short, case.has_non_equation, case.difficulty, len(case.history)

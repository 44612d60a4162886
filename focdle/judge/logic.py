"""How much of a function's logic was seen, behind its errors and its slips of form."""

from collections.abc import Collection, Iterator
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.laws import OF_FORM, Law, Task
from focdle.judge.runner.calls import Outcome
from focdle.tasks import NOT_POSSIBLE

UNJUDGED: Final = "the logic was not judged"


class Logic:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._unread: list[tuple[Case, Outcome]] = []
        self._truths: set[bool] = set()  # The well-formed answers of Task 3.
        self._is_judged = False  # On at least one call.

    def note(self, case: Case, outcome: Outcome, broken: Law | None) -> None:
        if broken in OF_FORM:
            self._unread.append((case, outcome))
        elif outcome.ending == "returned" and outcome.value != NOT_POSSIBLE:
            self._is_judged = True
            if isinstance(outcome.value, int):
                self._truths.add(bool(outcome.value))

    def meaning(self, case: Case, outcome: Outcome) -> object:
        """Give what an answer stands for, or None."""
        if outcome.shown == "None" and len(self._truths) == 1:  # It lacks one of its two `return`s.
            return True not in self._truths
        return self._task.meant(case, outcome.value) if self._task.meant else None

    def read(self) -> Iterator[tuple[Case, Outcome]]:
        """Yield each misshapen answer that can be read, once, with its meaning for its value."""
        answers, self._unread = self._unread, []
        for case, outcome in answers:
            if (value := self.meaning(case, outcome)) is None:
                self._unread.append((case, outcome))
            else:
                self._is_judged = True
                yield case, outcome._replace(value=value)

    def in_words(self, broken: Collection[Law]) -> str:
        """Say what the faults leave unsaid, if anything."""
        if broken and not self._is_judged:
            return UNJUDGED
        if Law.SPELLING not in broken and not (Law.SHAPE in broken and self._task.meant):
            return ""
        if self._unread:
            return "the logic was not fully judged"
        what = "the colours are" if self._task.name == "set_colors" else "the logic is"
        return f"{what} right" if len(broken) == 1 else ""

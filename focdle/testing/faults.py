"""A broken law, with the evidence that a student needs."""

from collections.abc import Iterator
from dataclasses import dataclass

from focdle.calls import Outcome
from focdle.spec import show
from focdle.testing.cases import Case
from focdle.testing.laws import Law


@dataclass(frozen=True)
class Fault:
    law: Law
    rule: str
    call: str | None = None  # Ready to paste at a prompt.
    returned: str | None = None
    expected: str | None = None
    case: Case | None = None
    depends_on: str | None = None  # What the call needs, besides itself, to show the fault.

    @property
    def is_hang(self) -> bool:
        return self.law is Law.ANSWERS and str(self.returned).startswith("hung")

    @property
    def secret(self) -> str | None:
        return self.case.secret if self.case else None

    @property
    def board(self) -> list[str]:
        """Write the full rows as people do. A row with gaps is clearer in the call itself."""
        if self.case is None or any(len(row) != self.case.difficulty for row in self.case.history):
            return []
        return list(map(show, self.case.history))

    def evidence(self) -> Iterator[tuple[str, str]]:
        """Yield labelled lines."""
        lines = [("call:", self.call), ("returned:", self.returned), ("expected:", self.expected)]
        lines += [("rule:", self.rule), ("needs:", self.depends_on)]
        if self.board or self.law is Law.WINS:
            lines += [("secret:", self.secret)]
        lines += [("" if index else "board:", row) for index, row in enumerate(self.board)]
        return ((label, text) for label, text in lines if text)


def pasteable(call: str, seed: int | None, outcome: Outcome) -> str:
    """Put before a call whatever seeding it had."""
    if seed is None:
        return call
    seeding = f"import random; random.seed({seed}); "
    if outcome.used_numpy:
        seeding += f"import numpy; numpy.random.seed({seed}); "
    return seeding + call

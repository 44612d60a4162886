"""A broken law, with the evidence that a student needs."""

from collections.abc import Iterator
from dataclasses import dataclass

from focdle.judge.cases import Case
from focdle.judge.laws import Law
from focdle.judge.runner.calls import Outcome
from focdle.spec import show

Line = tuple[str, bool]  # Some text, and whether it may be pasted and so must not be wrapped.


@dataclass(frozen=True)
class Fault:
    law: Law
    words: str  # What the function did, for a tutor.
    rule: str
    call: str | None = None  # Ready to paste at a prompt.
    outcome: Outcome | None = None
    expected: str | None = None
    case: Case | None = None
    depends_on: str | None = None  # What the call needs, besides itself, to show the fault.

    @property
    def returned(self) -> str | None:
        return self.outcome.shown if self.outcome else None

    @property
    def secret(self) -> str | None:
        return self.case.secret if self.case else None

    @property
    def board(self) -> list[str]:
        """Write the full rows as people do. A row with gaps is clearer in the call itself."""
        if self.case is None or self.case.is_cut_short:
            return []
        return list(map(show, self.case.history))

    def evidence(self) -> Iterator[Line]:
        values = [("call:", self.call), ("returned:", self.returned), ("expected:", self.expected)]
        prose = [("rule:", self.rule), ("needs:", self.depends_on)]
        game = [("secret:", self.secret if self.board or self.law is Law.WINS else None)]
        game += [("" if index else "board:", row) for index, row in enumerate(self.board)]
        for lines in (values, prose, game):
            yield from (
                (f"  {label:<9} {text}", lines is not prose) for label, text in lines if text
            )


def pasteable(call: str, seed: int | None, outcome: Outcome) -> str:
    """Put before a call whatever seeding it had. An `import` would hide one that was forgotten."""
    if seed is None:
        return call
    seeding = f"__import__('random').seed({seed}); "
    if outcome.used_numpy:
        seeding += f"__import__('numpy').random.seed({seed}); "
    return seeding + call

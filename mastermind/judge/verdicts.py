"""Give each function of an OCaml answer its verdict."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from mastermind.judge import laws
from mastermind.judge.session import Session
from mastermind.spec import Code

TYPES: Final = {
    "feedback": "colour list -> colour list -> int",
    "test": "colour list -> int",
    "generate_lists": "int -> colour list list",
    "valid_lists": "colour list -> int -> colour list list",
}


class Verdict(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    ERROR = "error"  # It raised, hung or failed to load.
    MISSING = "missing"


@dataclass(frozen=True)
class Report:
    """A verdict and its evidence. The fields are keys of `mastermind check --json`."""

    verdict: Verdict
    type: str | None = None
    call: str | None = None
    returned: str | None = None
    expected: str | None = None
    rule: str | None = None


def judge(session: Session, name: str) -> Report:
    """Report the smallest call that goes wrong, if any does."""
    if name in session.failures:
        return Report(Verdict.ERROR, rule=f"It must load. {session.failures[name]}")
    if name not in session.types:
        return Report(Verdict.MISSING)
    inferred = session.types[name]
    if name not in session.answers:
        return Report(Verdict.ERROR, inferred, rule=f"Its type must be {TYPES[name]}.")
    for arguments, answer in zip(laws.calls(name, seed=0), session.answers[name], strict=True):
        if breach := laws.breach(name, arguments, answer):
            return Report(
                Verdict.ERROR if isinstance(answer, laws.Raised) else Verdict.DIFFERS,
                inferred,
                f"{name} {' '.join(map(_in_ocaml, arguments))}",
                "a list with another colour" if answer is None else _show(answer),
                _show(breach.expected),
                breach.rule.format(_in_ocaml(breach.about or ())),
            )
    return Report(Verdict.AGREES, inferred)


def _in_ocaml(argument: Code | int) -> str:
    if isinstance(argument, int):
        return str(argument) if argument >= 0 else f"({argument})"
    return f"[{'; '.join(colour.name.title() for colour in argument)}]"


def _show(answer: laws.Answer) -> str:
    return laws.show(answer, _in_ocaml, "; ")

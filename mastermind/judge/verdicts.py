"""Give each function of an OCaml answer its verdict."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from difflib import get_close_matches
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
class Evidence:
    call: str
    returned: str
    expected: str


@dataclass(frozen=True)
class Report:
    """A verdict and its evidence. The fields are keys of `mastermind check --json`."""

    verdict: Verdict
    type: str | None = None
    call: str | None = None  # The smallest that fails.
    returned: str | None = None
    expected: str | None = None
    rule: str | None = None
    calls_made: int = 0
    calls_failed: int = 0
    fails_only_on: tuple[str, ...] = ()  # The edge cases that fail, if no ordinary call does.
    ordinary: Evidence | None = None  # Another call that fails, and is no edge case.
    warnings: tuple[str, ...] = ()


def judge(session: Session, name: str) -> Report:
    if name in session.failures:
        return Report(Verdict.ERROR, rule=f"It must load. {session.failures[name]}")
    if name not in session.types:
        return Report(Verdict.MISSING, warnings=tuple(_hints(session, name)))
    if name not in session.answers:
        return Report(Verdict.ERROR, session.types[name], rule=_type_rule(session, name))
    answers, calls = session.answers[name], laws.calls(name, seed=0)
    made = sorted(answers)
    failed = {n: breach for n in made if (breach := laws.breach(name, calls[n], answers[n]))}
    if not failed:
        return Report(Verdict.AGREES, session.types[name], calls_made=len(made))

    def evidence(n: int) -> Evidence:
        returned = "a list with another colour" if answers[n] is None else _show(answers[n])
        written = f"{name} {' '.join(map(_in_ocaml, calls[n]))}"
        return Evidence(written, returned, _show(failed[n].expected))

    smallest, *others = failed
    edges = dict.fromkeys(laws.edge(name, calls[n]) for n in failed)
    # One colour says little, so the call to show is the first on a longer list, if there is one.
    ordinary = [n for n in others if not laws.edge(name, calls[n])]
    ordinary.sort(key=lambda n: _length(calls[n][0]) < 2)
    unmade = f"It hung or recursed without end, so {len(calls) - len(made):,} calls were not made."
    return Report(
        Verdict.ERROR if isinstance(answers[smallest], laws.Raised) else Verdict.DIFFERS,
        session.types[name],
        **asdict(evidence(smallest)),
        rule=failed[smallest].rule.format(_in_ocaml(failed[smallest].about or ())),
        calls_made=len(made),
        calls_failed=len(failed),
        fails_only_on=() if None in edges else tuple(filter(None, edges)),
        ordinary=evidence(ordinary[0]) if ordinary else None,
        warnings=(unmade,) if len(made) < len(calls) else (),
    )


def _type_rule(session: Session, name: str) -> str:
    """A type of the file's own may have the name of the one that is wanted, and so look right."""
    if own := [kind for kind in ("list", "int") if f"type:{kind}" in session.defined]:
        return f"Its {own[0]} is not OCaml's. Delete the file's own type {own[0]}."
    if session.types[name] == TYPES[name]:
        return "Its colour must be the exercise's: type colour = Red | Green | Blue."
    return f"Its type must be {TYPES[name]}."


def _length(argument: Code | int) -> int:
    return argument if isinstance(argument, int) else len(argument)


def _hints(session: Session, name: str) -> Iterator[str]:
    """Point out the names that look like this one, whatever their capitals and underscores."""
    for found in dict.fromkeys(session.defined):
        if get_close_matches(found.lower().replace("_", ""), [name.replace("_", "")], cutoff=0.85):
            yield f"The file has {found}. Did you mean {name}?"


def _in_ocaml(argument: Code | int) -> str:
    if isinstance(argument, int):
        return str(argument) if argument >= 0 else f"({argument})"
    return f"[{'; '.join(colour.name.title() for colour in argument)}]"


def _show(answer: laws.Answer) -> str:
    return laws.show(answer, _in_ocaml, "; ")

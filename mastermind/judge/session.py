"""Load an answer phrase by phrase, so that a bad one costs no more, and call its functions."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from mastermind.judge import laws
from mastermind.judge.ocaml import STEP_SECONDS, run_harness
from mastermind.judge.phrases import BadSyntax, Phrase, Splitter, in_words
from mastermind.spec import Colour

_MAX_PHRASES: Final = 1000
_MAX_HANGS: Final = 8
_CODE: Final = "(Harness__.code Red Green Blue {})"
_LISTS: Final = """Harness__.lists (function Red -> "R" | Green -> "G" | Blue -> "B" | _ -> "?")"""
_PROBES: Final = {
    "feedback": f"Harness__.count (feedback {_CODE.format('a')} {_CODE.format('b')})",
    "test": f"Harness__.count (test {_CODE.format('a')})",
    "generate_lists": f"{_LISTS} (generate_lists (Harness__.number a))",
    "valid_lists": f"{_LISTS} (valid_lists {_CODE.format('a')} (Harness__.number b))",
}


@dataclass
class Session:
    """What came of running an answer."""

    problems: list[str] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # Why a name did not load.
    types: dict[str, str] = field(default_factory=dict)
    answers: dict[str, dict[int, laws.Answer]] = field(default_factory=dict)  # By call's number.


@dataclass
class _Step:
    finished: bool = False
    said: str = ""
    answers: list[str] = field(default_factory=list)


def run_answer(path: Path, read: Callable[[Path], str]) -> Session:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (folder := Path(scratch, "answer")).mkdir()
        splitter = Splitter(path, read, folder)
        try:
            phrases = list(islice(splitter.phrases(path), _MAX_PHRASES + 1))
        except BadSyntax as error:
            problem, names = error.args
            return Session([problem], names, dict.fromkeys(names, problem))
        if len(phrases) > _MAX_PHRASES:
            raise ValueError(f"{path} has over {_MAX_PHRASES:,} phrases")
        return _sum_up(splitter.skipped, phrases, _run(folder, _plan(folder, phrases)))


@cache
def _script(name: str) -> tuple[list[int], bytes]:
    """Write a function's calls for the harness, and give their numbers in `laws.calls`.

    The edge cases go last, so that the others are still made if one of those hangs.
    """
    calls = laws.calls(name, seed=0)
    order = sorted(range(len(calls)), key=lambda number: bool(laws.edge(name, calls[number])))
    return order, "".join(",".join(map(_encode, calls[n])) + ",\n" for n in order).encode()


def _plan(folder: Path, phrases: list[Phrase]) -> dict[str, bytes]:
    """Name the steps in order, each with its code.

    A function is looked at straight after its last definition, in case the colours are declared
    again below it. It is called only once the whole file has run.
    """
    last = {name: index for index, phrase in enumerate(phrases) for name in phrase.names}
    steps = {}
    for index, phrase in enumerate(phrases):
        steps[f"phrase_{index}"] = phrase.text
        for name in (name for name in laws.FUNCTIONS if last.get(name, len(phrases) - 1) == index):
            steps[f"type_{name}"] = f'Harness__.type_of "{name}"'.encode()
            probe = f'Harness__.register "{name}" (fun a b -> {_PROBES[name]})'
            steps[f"probe_{name}"] = probe.encode()
    for name in laws.FUNCTIONS:
        (folder / f"{name}.calls").write_bytes(_script(name)[1])
        steps[f"calls_{name}"] = f'Harness__.probe "{name}"'.encode()
    return steps


def _encode(argument: tuple[Colour, ...] | int) -> str:
    return str(argument) if isinstance(argument, int) else "".join([c._value_ for c in argument])


def _run(folder: Path, plan: dict[str, bytes]) -> dict[str, _Step]:
    """Run the steps, starting again without any that hangs or ends the process."""
    for name, code in plan.items():
        (folder / f"{name}.ml").write_bytes(code + b'\n;; let () = Harness__.say "done" ""')
    stopped: dict[str, _Step] = {}
    while len(stopped) < _MAX_HANGS + sum(b"assert" in code for code in plan.values()):
        (folder / "steps").write_bytes("".join(f"{s}\n" for s in plan if s not in stopped).encode())
        events, hung = run_harness(folder)
        steps, name = dict[str, _Step](), ""
        for kind, text in events:
            if kind == "step":
                steps[name := text] = _Step()
            elif kind == "answer":
                steps[name].answers.append(text)
            elif kind == "said":
                steps[name].said = text
            else:
                steps[name].finished = True
        if name == "end":
            return steps | stopped
        trouble = f"hung: no answer in {STEP_SECONDS} s" if hung else "ended the process"
        stopped[name] = _Step(False, trouble, steps[name].answers)
        if hung and b"assert" in plan[name]:  # The exercise's other tests might hang as well.
            tests = (s for s in plan if re.match(rb"\s*let *\(\) *=(?s:.*)\bassert\b", plan[s]))
            stopped = dict.fromkeys(tests, _Step(finished=True)) | stopped
    raise ValueError(f"the file hung or ended its process over {_MAX_HANGS} times")


def _sum_up(skipped: list[str], phrases: list[Phrase], steps: dict[str, _Step]) -> Session:
    session = Session(skipped, [name for phrase in phrases for name in phrase.names])
    for index, phrase in enumerate(phrases):
        step, words = steps[f"phrase_{index}"], re.findall(r"\w+", phrase.text.decode("latin-1"))
        needs = [word for word in words if word in session.failures and word not in phrase.names]
        for name in phrase.names:
            session.failures.pop(name, None)
        if not step.finished:
            problem = in_words(phrase.file, step.said)
            if needs and "Unbound value" in problem:
                problem = f"it needs {needs[0]}, which did not load"
            if phrase.file not in problem:
                problem = f"{phrase.file}, line {phrase.line}: {problem}"
            session.problems.append(problem)
            session.failures |= dict.fromkeys(phrase.names, problem)
    for name in laws.FUNCTIONS:
        typed = re.match(r"\s*- :(.*?)=\s", "".join(steps.get(f"type_{name}", _Step()).answers))
        if typed and name not in session.failures:
            session.types[name] = " ".join(typed[1].split())
            if steps[f"probe_{name}"].finished:
                calls = steps[f"calls_{name}"]
                cut_short = [] if calls.finished else [laws.Raised("", calls.said)]
                answers = [*map(_decode, calls.answers), *cut_short]
                session.answers[name] = dict(zip(_script(name)[0], answers, strict=False))
    return session


def _decode(answer: str) -> laws.Answer:
    if answer.startswith("!"):
        name, _, description = answer[1:].partition(" ")
        return laws.Raised(name, f"raised {description[:200]}")
    if "?" in answer:
        return None
    if answer.startswith("="):
        return tuple(tuple(map(Colour, code)) for code in re.findall(r"\[(\w*)\]", answer))
    return int(answer)

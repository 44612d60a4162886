"""`mastermind check`: an OCaml answer against the spec."""

import json
import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated, Final

import typer

from focdle.shell.entry import Json
from focdle.shell.exit_status import Require, conclude, required
from focdle.shell.terminal import count, say, say_verbatim, warn
from focdle.shell.text import read_text
from mastermind.judge.laws import FUNCTIONS
from mastermind.judge.session import Session, run_answer
from mastermind.judge.verdicts import Evidence, Report, Verdict, judge

_TAKES_OCAML: Final = (
    "looks like Python, and this command takes OCaml. "
    "To test a Python answer, call mastermind.testing.assert_agrees"
)


def check(
    file: Annotated[Path, typer.Argument(help="Your answer, in OCaml.")],
    as_json: Json = False,
    require: Require = None,
) -> None:
    """Test an OCaml answer to the exercise.

    It looks for feedback, test, generate_lists and valid_lists, and tries every call on lists of up
    to 4 colours. The exit status is 0 if all that it finds agree, and 1 if not.

    This runs a temporary copy of the file, with your permissions. It is not a sandbox.

    \b
    Examples:
      mastermind check answer.ml
      mastermind check answer.ml --require all --json
    """
    needed = required(require, FUNCTIONS)
    read = cache(read_text)
    is_python = _is_python(file, read(file))
    session = Session([f"{file} {_TAKES_OCAML}"]) if is_python else run_answer(file, read)
    reports = {name: judge(session, name) for name in FUNCTIONS}
    for problem in session.problems:
        warn(problem)
    verdicts = {name: report.verdict for name, report in reports.items()}
    if as_json:
        functions = {
            name: asdict(report)
            | {"file": None if report.verdict is Verdict.MISSING else str(file)}
            for name, report in reports.items()
        }
        say_verbatim(json.dumps({"functions": functions, "loading": session.problems}, indent=2))
    elif needed or set(verdicts.values()) != {Verdict.MISSING}:
        for name, report in reports.items():
            _show(name, report)
    hints = [hint for report in reports.values() for hint in report.warnings]
    if_none = "\n".join([f"{file} defines none of {', '.join(FUNCTIONS)}", *hints])
    conclude(verdicts, needed, "nothing was checked" if is_python else if_none)


def _is_python(file: Path, text: str) -> bool:
    """OCaml under another name, or with Python in a comment, still has a `let` or a `#use`."""
    has_python = re.search(r"(?m)^(def \w+\(|(from [\w.]+ )?import \w)", text)
    has_ocaml = re.search(r'(?m)(^|;;)[ \t]*(let\s|#use ")', text)
    return bool(has_python or file.suffix.lower() in (".py", ".ipynb")) and not has_ocaml


def _show(name: str, report: Report) -> None:
    say(f"{name}: {report.verdict}")
    if report.type and (name == "test" or (report.rule and not report.call)):
        say_verbatim(f"  type:     {report.type}")
    if report.ordinary:  # It says more than the smallest, which is often an edge case.
        _show_call(report.ordinary)
        say("  A smaller call fails too:")
    if report.call:
        _show_call(report)
    if report.rule:
        say(f"  rule:     {report.rule}")
    if report.calls_failed:
        edges = " or ".join(report.fails_only_on)
        only = f", and only with {edges}. Ordinary calls are right" if edges else ""
        say(f"  failed:   {report.calls_failed:,} of {count(report.calls_made, 'call')}{only}.")
    for warning in report.warnings:
        say(f"  warning:  {warning}")


def _show_call(shown: Report | Evidence) -> None:
    say_verbatim(
        f"  call:     {shown.call}\n  returned: {shown.returned}\n  expected: {shown.expected}"
    )

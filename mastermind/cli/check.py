"""`mastermind check`: an OCaml answer against the spec."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from focdle.shell.entry import Json
from focdle.shell.terminal import BadInput, say, say_verbatim, warn
from focdle.shell.text import read_text
from mastermind.judge.laws import FUNCTIONS


def check(
    file: Annotated[Path, typer.Argument(help="Your answer, in OCaml.")], as_json: Json = False
) -> None:
    """Test an OCaml answer to the exercise.

    It looks for feedback, test, generate_lists and valid_lists, and tries every call on lists of up
    to 4 colours. The exit status is 0 if all that it finds agree, and 1 if not.

    This runs a temporary copy of the file, with your permissions. It is not a sandbox.

    \b
    Examples:
      mastermind check answer.ml
      mastermind check answer.ml --json
    """
    # Only now, so that other commands start sooner.
    from mastermind.judge.session import run_answer
    from mastermind.judge.verdicts import Verdict, judge

    session = run_answer(file, read_text)
    reports = {name: judge(session, name) for name in FUNCTIONS}
    for problem in session.problems:
        warn(problem)
    verdicts = {report.verdict for report in reports.values()} - {Verdict.MISSING}
    if not verdicts:
        raise BadInput(f"{file} defines none of {', '.join(FUNCTIONS)}")
    if as_json:
        functions = {
            name: asdict(report)
            | {"file": None if report.verdict is Verdict.MISSING else str(file)}
            for name, report in reports.items()
        }
        say_verbatim(json.dumps({"functions": functions, "loading": session.problems}, indent=2))
    else:
        for name, report in reports.items():
            say(f"{name}: {report.verdict}")
            if report.type and (name == "test" or (report.rule and not report.call)):
                say_verbatim(f"  type:     {report.type}")
            for label in ("call", "returned", "expected", "rule"):
                if text := getattr(report, label):
                    (say if label == "rule" else say_verbatim)(f"  {label + ':':<9} {text}")
    raise typer.Exit(0 if verdicts == {Verdict.AGREES} else 1)

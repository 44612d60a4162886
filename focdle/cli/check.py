"""`focdle check`: someone's own functions against the reference."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from focdle.check.contest import DIFFICULTY
from focdle.check.report import FUNCTIONS, Report, Verdict
from focdle.cli.options import FixedSeed, Json
from focdle.cli.terminal import BadInput, count, progress, say, say_verbatim, warn
from focdle.runner.program import Program


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Python files.")],
    seed: FixedSeed = 0,
    as_json: Json = False,
) -> None:
    """Test your own functions against the reference.

    It looks for create_secret, set_colors, passes_restrictions, create_guess and
    create_better_guess. The exit status is 0 if all that it finds agree, and 1 if not.

    This runs the code in the files, with your permissions. It is not a sandbox: check only files
    that you would run yourself.

    \b
    Examples:
      focdle check program.py
      focdle check program.py "program (1).py" --json
    """
    if find_spec("hypothesis") is None:
        raise BadInput(
            'check needs Hypothesis. In the project\'s folder, run: pip install ".[check]"'
        )
    from focdle.check.examiner import examine  # Only now, as it imports Hypothesis.

    paths = list(dict.fromkeys(files))
    programs, reports = [], {}
    with ExitStack() as stack, progress(len(paths) + len(FUNCTIONS)) as advance:
        for path in paths:
            advance(f"loading {path.name}", 0)
            programs.append(stack.enter_context(Program(path)))
            advance("", 1)
        for name in FUNCTIONS:
            advance(name, 0)
            reports[name] = examine(seed, programs, name)
            advance(name, 1)

    problems = [problem for program in programs for problem in program.problems]
    for problem in problems:
        warn(problem)
    verdicts = {report.verdict for report in reports.values()} - {Verdict.MISSING}
    if not verdicts:
        raise BadInput(f"the files define none of {', '.join(FUNCTIONS)}")
    if as_json:
        functions = {name: asdict(report) for name, report in reports.items()}
        say_verbatim(
            json.dumps({"functions": functions, "loading": problems, "seed": seed}, indent=2)
        )
    else:
        for name, report in reports.items():
            _show(name, report)
    raise typer.Exit(0 if verdicts == {Verdict.AGREES} else 1)


def _show(name: str, report: Report) -> None:
    say(f"{name}: {report.verdict}" + (f" ({report.file})" if report.file else ""))
    for label in ("call", "returned", "expected"):
        if value := getattr(report, label):
            say_verbatim(f"  {label + ':':<9} {value}")
    for remark in _remarks(report):
        say(f"  {remark}")


def _remarks(report: Report) -> Iterator[str]:
    if report.rule:
        yield f"rule:     {report.rule}"
    if report.only_on_non_equations:
        yield "This showed only on strings that are not equations."
    if report.games:
        yield (
            f"Mean guesses over {count(report.games, 'game')} at difficulty {DIFFICULTY}: "
            f"{report.mean_guesses:.2f}, and ours {report.reference_mean_guesses:.2f}."
        )
    for warning in report.warnings:
        yield f"warning:  {warning}"

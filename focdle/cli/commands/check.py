"""`focdle check`: someone's own functions against the reference."""

import json
from pathlib import Path
from typing import Annotated

import typer

from focdle.cli.commands.options import FixedSeed
from focdle.judge.runner.files import programs_in
from focdle.judge.runner.workspace import Source
from focdle.shell.entry import Json
from focdle.shell.terminal import BadInput, progress, say, say_verbatim, warn


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Python files, or a folder of them.")
    ],
    seed: FixedSeed = 0,
    as_json: Json = False,
) -> None:
    """Test your own functions against the reference.

    It looks for create_secret, set_colors, passes_restrictions, create_guess and
    create_better_guess. The exit status is 0 if all that it finds agree, and 1 if not.

    This runs a temporary copy of the code, with your permissions. It is not a sandbox: check only
    files that you would run yourself.

    \b
    Examples:
      focdle check program.py
      focdle check program.py "program (1).py" --json
    """
    # Only now, so that other commands start sooner.
    from focdle.judge.laws import TASKS
    from focdle.judge.report import Verdict, report_json, report_lines
    from focdle.judge.verdicts import check_files

    sources: dict[Path, Source] = {}
    for path in files:
        for file in programs_in(path, TASKS) if path.is_dir() else [path]:
            sources.setdefault(file, Source(file, path if path.is_dir() else Path.cwd(), str(file)))
    with progress(len(TASKS)) as advance:
        advance("checking", 0)
        results = check_files(
            seed, list(sources.values()), lambda: advance("checking", 1), share_out=True
        )

    reports = results.reports
    for problem in results.problems:
        warn(problem)
    verdicts = {report.verdict for report in reports.values()} - {Verdict.MISSING}
    if not verdicts:
        hints = [hint for report in reports.values() for hint in report.findings.warnings]
        raise BadInput("\n".join([f"the files define none of {', '.join(TASKS)}", *hints]))
    if as_json:
        functions = {name: report_json(report) for name, report in reports.items()}
        answer = {"functions": functions, "loading": results.problems, "seed": seed}
        say_verbatim(json.dumps(answer, indent=2))
    else:
        for name, report in reports.items():
            for line, is_verbatim in report_lines(name, report):
                (say_verbatim if is_verbatim else say)(line)
    raise typer.Exit(0 if verdicts == {Verdict.AGREES} else 1)

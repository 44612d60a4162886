"""`focdle check`: someone's own functions against the reference."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from focdle.cli.commands.options import FixedSeed
from focdle.shell.entry import Json
from focdle.shell.exit_status import Require, conclude, required
from focdle.shell.terminal import BadInput, progress, say, say_verbatim, warn


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Python files, a folder or a zip.")
    ],
    seed: FixedSeed = 0,
    as_json: Json = False,
    require: Require = None,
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
      focdle check . --require set_colors --require create_guess
    """
    # Only now, so that other commands start sooner.
    from focdle.judge.check_files import check_files
    from focdle.judge.laws import TASKS
    from focdle.judge.missing import not_run, why_missing
    from focdle.judge.report import Verdict, report_json, report_lines
    from focdle.judge.work import MAX_PROGRAMS, work_at

    needed = required(require, TASKS)
    with ExitStack() as stack:
        works = {path: stack.enter_context(work_at(path, files)) for path in dict.fromkeys(files)}
        if any(work.has_too_many and path.is_dir() for path, work in works.items()):
            raise BadInput(f"there are over {MAX_PROGRAMS} programs: name those to check")
        sources = {source.name: source for work in works.values() for source in work.sources}
        advance = stack.enter_context(progress(len(TASKS)))
        advance("checking", 0)
        results = check_files(
            seed, list(sources.values()), lambda: advance("checking", 1), share_out=True
        )
        reports = results.reports
        missing = [name for name in TASKS if reports[name].verdict is Verdict.MISSING]
        problems = [note for work in works.values() for note in work.notes + work.refusals]
        problems += results.problems
        for work in works.values() if missing else []:
            problems += [why for why in not_run(work, missing) if why not in problems]
            if not (work.sources or work.refusals):
                problems.append(why_missing(work, missing))

    for problem in problems:
        warn(problem)
    if as_json:
        functions = {name: report_json(report) for name, report in reports.items()}
        answer = {"functions": functions, "loading": problems, "seed": seed}
        say_verbatim(json.dumps(answer, indent=2))
    elif needed or len(missing) < len(TASKS):
        for name, report in reports.items():
            for line, is_verbatim in report_lines(name, report):
                (say_verbatim if is_verbatim else say)(line)
    if any(report.our_fault for report in reports.values()):
        raise typer.Exit(2)
    hints = [hint for report in reports.values() for hint in report.findings.warnings]
    if_none = "\n".join([f"the files define none of {', '.join(TASKS)}", *hints])
    conclude({name: report.verdict for name, report in reports.items()}, needed, if_none)

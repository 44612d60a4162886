"""Give each of a student's functions its verdict."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Final

from focdle.judge.check_function import Findings
from focdle.judge.check_version import QUICK_LOAD, check_version
from focdle.judge.file_names import has_the_courses_name, task_named
from focdle.judge.laws import TASKS
from focdle.judge.report import Report
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.files import near_spellings
from focdle.judge.runner.program import Program
from focdle.judge.runner.workspace import Source
from focdle.tournament import Record
from focdle.workers import cores, in_parallel, result_of

_SLOWEST_FIRST: Final = (
    "create_secret",
    "create_better_guess",
    "passes_restrictions",
    "create_guess",
    "set_colors",
)


@dataclass(frozen=True)
class Results:
    reports: dict[str, Report]  # For all five functions, in the lecture's order.
    problems: list[str]  # What went wrong on import.
    endings: frozenset[Ending] = frozenset()  # Of all that ran, if it was not shared out.


def check_files(
    seed: int, sources: Sequence[Source], advance: Callable[[], None], *, share_out: bool
) -> Results:
    """Check some files as one answer. `advance` hears of each function that is done."""
    with ExitStack() as stack:
        programs = [stack.enter_context(Program(source, TASKS, seed)) for source in sources]
        for program in programs:
            program.load()
        present = [name for name in _SLOWEST_FIRST if _holders(programs, name)]
        is_quick = sum(program.load_seconds for program in programs) < QUICK_LOAD
        if share_out and is_quick and min(cores(), len(present)) > 1:
            for program in programs:
                program.stop()
            done = stack.enter_context(in_parallel(partial(_check_alone, seed, programs), present))
        else:
            done = enumerate(_report_on(seed, programs, name) for name in present)
        reports = {name: _missing(programs, name) for name in TASKS}
        for index, report in done:
            reports[present[index]] = result_of(report)
            advance()
    judged = {file for report in reports.values() for file in report.versions}
    others = (program.problems for program in programs if program.source.name not in judged)
    problems = dict.fromkeys(chain(*(report.problems for report in reports.values()), *others))
    endings = frozenset(ending for program in programs for ending in program.endings)
    return Results(reports, list(problems), endings)


def _check_alone(seed: int, programs: list[Program], name: str) -> Report:
    with ExitStack() as stack:
        return _report_on(seed, list(map(stack.enter_context, programs)), name)


def _report_on(seed: int, programs: list[Program], name: str) -> Report:
    """Try each version that counts, and report the first that fails. The others only warn."""
    holders = _holders(programs, name)
    judged = _those_that_count(holders, name)
    lenders = {file for program in judged for file in program.imported.get(name, [])}
    rest = (
        p for p in holders if p not in judged and _makes(p, name) and p.path.name not in lenders
    )
    reports, others = ([check_version(seed, p, name) for p in some] for some in (judged, rest))
    report = max(reports, key=_seriousness)
    for other in reports + others:
        faults = other.findings.faults
        if report.findings.faults and not faults:
            warning = (
                f"The version in {other.file} agrees. Delete or mend the one in {report.file}."
            )
            report = replace(report.with_warning(warning), better=other.file)
        elif other in others and not faults and _plays_better(other.findings, report.findings):
            warning = f"The guesser in {other.file} does better, but {report.file} counts."
            report = replace(report.with_warning(warning), better=other.file)
        elif other in others and faults and not other.our_fault:
            copy = f"The copy in {other.file} {faults[0].law.value}"
            warning = f"{copy}, but {report.file} is the one for this task."
            report = report.with_warning(warning, "has a wrong copy outside its task")
    versions = {str(other.file): other.findings for other in reports}
    return replace(report, versions=versions, problems=[p for r in reports for p in r.problems])


def _seriousness(report: Report) -> tuple[int, ...]:
    found = report.findings
    return (1,) if found.faults else (0, bool(found.borrowed), len(found.warnings))


def _plays_better(one: Findings, other: Findings) -> bool:
    if one.borrowed or not (one.scores and other.scores):
        return False
    return Record(one.scores, seconds=0).beats(Record(other.scores, seconds=0))


def _holders(programs: list[Program], name: str) -> list[Program]:
    return [program for program in programs if name in (*program.functions, *program.defined)]


def _those_that_count(holders: list[Program], name: str) -> list[Program]:
    """Prefer what is named for the task, then `program.py`, then what does not only import it."""
    named = [p for p in holders if task_named(p.source.parts) == name] or holders
    if main := [p for p in named if any(map(has_the_courses_name, p.source.parts[-1:]))]:
        named = [p for p in named if p in main or task_named(p.source.parts[-1:]) == name]
    return [program for program in named if _makes(program, name)] or named


def _makes(program: Program, name: str) -> bool:
    return name in program.defined or not program.imported.get(name)


def _missing(programs: list[Program], name: str) -> Report:
    hints = (
        f"{program.path.name} has {found}. Did you mean {name}?"
        for program in programs
        for found in near_spellings(name, program.defined, TASKS)
    )
    lacks = sorted(lack for program in programs if name in program.lost for lack in program.lacks)
    return Report(findings=Findings(warnings=tuple(hints)), lacks=lacks)

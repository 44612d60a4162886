"""Give each of a student's functions its verdict."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Final

from returns.curry import partial

from focdle.judge.check_function import Findings
from focdle.judge.check_version import QUICK_LOAD, check_version
from focdle.judge.file_names import has_the_courses_name, task_named
from focdle.judge.laws import TASKS
from focdle.judge.report import Report, Verdict
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.files import head, near_spellings
from focdle.judge.runner.program import Program
from focdle.judge.runner.workspace import Source
from focdle.judge.runs import Runs, Trouble
from focdle.tournament import Record
from focdle.workers import cores, in_parallel, result_of

_SLOWEST_FIRST: Final = (
    "create_secret",
    "create_better_guess",
    "passes_restrictions",
    "create_guess",
    "set_colors",
)
_BETTERED: Final = "has a better version that did not count"


@dataclass(frozen=True)
class Results:
    reports: dict[str, Report]  # For all five functions, in the lecture's order.
    problems: list[str]  # What went wrong on import.
    endings: frozenset[Ending] = frozenset()  # Of the runs that the reports rest on.


def check_files(
    seed: int, sources: Sequence[Source], advance: Callable[[], None], *, share_out: bool
) -> Results:
    """Check some files as one answer. `advance` hears of each function that is done."""
    with ExitStack() as stack:
        files = [stack.enter_context(Runs(source, TASKS, seed)) for source in sources]
        loaded = [_as_loaded(runs) for runs in files]
        holders = {
            name: {program: runs for runs in files if (program := _holder(seed, runs, name))}
            for name in _SLOWEST_FIRST
        }
        present = [name for name in holders if holders[name]]
        check = partial(_report_on, seed, holders)
        is_quick = sum(program.load_seconds for program in loaded) < QUICK_LOAD
        if share_out and is_quick and min(cores(), len(present)) > 1:
            for runs in files:
                runs.stop()
            done = stack.enter_context(in_parallel(partial(_alone, files, check), present))
        else:
            done = enumerate(map(check, present))
        reports = {name: _missing(loaded, name) for name in TASKS}
        for index, report in done:
            reports[present[index]] = result_of(report)
            advance()
    judged = {file for report in reports.values() for file in report.versions}
    others = [program for program in loaded if program.source.name not in judged]
    parts: list[Report | Program] = [*reports.values(), *others]
    problems = dict.fromkeys(problem for part in parts for problem in part.problems)
    return Results(reports, list(problems), frozenset(e for part in parts for e in part.endings))


def _as_loaded(runs: Runs) -> Program:
    program, _ = runs.best(lambda p: p, lambda p: Trouble.of_loading(has_failed=bool(p.lacks)))
    return program


def _holder(seed: int, runs: Runs, name: str) -> Program | None:
    """A function may be there only with help. Unless its import failed, it must then be right."""
    if _has(own := runs.own, name):
        return own
    is_lost = bool({name, "*"} & own.lost.keys())
    is_wanted = is_lost or own.from_above or own.lacks or f"def {name}(".encode() in head(own.path)
    if not (is_wanted and runs.may_be_helped and _has(runs.helped, name)):
        return None
    counts = is_lost or check_version(seed, runs, name).verdict is Verdict.AGREES
    return runs.helped if counts else None


def _has(program: Program, name: str) -> bool:
    return name in (*program.functions, *program.defined)


def _alone(files: list[Runs], check: Callable[[str], Report], name: str) -> Report:
    with ExitStack() as stack:
        for runs in files:
            stack.enter_context(runs)
        return check(name)


def _report_on(seed: int, holders: dict[str, dict[Program, Runs]], name: str) -> Report:
    """Try each version that counts, and report the first that fails. The others only warn."""
    files = holders[name]
    judged = _those_that_count(list(files), name)
    lenders = {file for program in judged for file in program.imported.get(name, [])}
    rest = (p for p in files if p not in judged and _makes(p, name) and p.path.name not in lenders)
    reports, others = (
        [check_version(seed, files[p], name) for p in some] for some in (judged, rest)
    )
    report = max(reports, key=_seriousness)
    for other in reports + others:
        faults = other.findings.faults
        if report.findings.faults and not faults:
            warning = (
                f"The version in {other.file} agrees. Delete or mend the one in {report.file}."
            )
            report = replace(report.with_warning(warning, _BETTERED), better=other.file)
        elif other in others and not faults and _plays_better(other.findings, report.findings):
            warning = f"The guesser in {other.file} does better, but {report.file} counts."
            report = replace(report.with_warning(warning, _BETTERED), better=other.file)
        elif other in others and faults and not other.our_fault:
            copy = f"The copy in {other.file} {faults[0].words}"
            warning = f"{copy}. But {report.file} is the one for this task."
            report = report.with_warning(warning, "has a wrong copy outside its task")
    return replace(
        report,
        versions={str(other.file): other.findings for other in reports},
        problems=[problem for other in reports for problem in other.problems],
        our_fault=next((other.our_fault for other in reports if other.our_fault), ""),
        stuck=[cause for other in reports for cause in other.stuck],
        lacks=[lack for other in reports for lack in other.lacks],
        endings=frozenset(ending for other in reports + others for ending in other.endings),
    )


def _seriousness(report: Report) -> tuple[int, ...]:
    found = report.findings
    return (1,) if found.faults else (0, bool(found.borrowed), len(found.warnings))


def _plays_better(one: Findings, other: Findings) -> bool:
    if one.borrowed or not (one.scores and other.scores):
        return False
    return Record(one.scores, seconds=0).beats(Record(other.scores, seconds=0))


def _those_that_count(holders: list[Program], name: str) -> list[Program]:
    """Prefer what is named for the task, then `program.py`, then what does not only import it."""
    named = [p for p in holders if task_named(p.source.parts) == name] or holders
    if main := [p for p in named if any(map(has_the_courses_name, p.source.parts[-1:]))]:
        named = [p for p in named if p in main or task_named(p.source.parts[-1:]) == name]
    return [program for program in named if _makes(program, name)] or named


def _makes(program: Program, name: str) -> bool:
    return name in program.defined or not program.imported.get(name)


def _missing(programs: list[Program], name: str) -> Report:
    """It may have been written all the same: under a nearly right name, or in a lost import."""
    near = [
        f"{program.path.name} has {found}"
        for program in programs
        for found in near_spellings(name, program.defined, TASKS)
    ]
    stuck, lacks = [f"was not found, but {hint}" for hint in near], []
    for program in programs:
        gathered = None if program.defined else program.lost.get("*")  # The file only imports.
        if cause := program.lost.get(name, gathered):
            stuck.append(f"did not load: {cause}")
            lacks += sorted(program.lacks)
    hints = {f"{hint}. Did you mean {name}?": "has a nearly right name" for hint in near}
    return Report(findings=Findings(warnings=hints), stuck=stuck, lacks=lacks)

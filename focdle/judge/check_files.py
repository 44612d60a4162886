"""Give each of a student's functions its verdict."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import Final

from focdle.judge.check_function import Findings, find_faults
from focdle.judge.check_guessers import SCORED_DIFFICULTY, scored_secrets
from focdle.judge.evidence import Fault
from focdle.judge.file_names import has_the_courses_name, task_named
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Means, Report, Verdict
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.files import CANNOT_LOAD, near_spellings
from focdle.judge.runner.program import Cause, Function, OurFault, Program
from focdle.judge.runner.workspace import Source
from focdle.plain import to_strategy
from focdle.spec import random_strategy
from focdle.tasks import create_better_guess
from focdle.tournament import Record, compete
from focdle.workers import cores, in_parallel, result_of

_QUICK_LOAD: Final = 1  # Seconds. A slower file is not loaded again for each core.
_SLOWEST_FIRST: Final = (
    "create_secret",
    "create_better_guess",
    "passes_restrictions",
    "create_guess",
    "set_colors",
)
_SURELY_BETTER: Final = 8  # Task 4 takes far more guesses, so below this it need not be played.
_TASK_4_GAMES: Final = 20
_OF_MANY_CALLS: Final = (Law.NO_STATE, Law.WINS, Law.FINDS_SECRETS, Law.RETRIES, Law.VARIES)
_UNSEEN_CAUSES: Final = (
    "the calls that came before it, a generator of its own, or the order of a set "
    "(we start Python with the variable PYTHONHASHSEED set to 0)"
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
        is_quick = sum(program.load_seconds for program in programs) < _QUICK_LOAD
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
    reports = [_check_version(seed, program, name) for program in judged]
    report = max(reports, key=_seriousness)
    for other in reports if report.findings.faults else []:
        if not other.findings.faults:
            warning = (
                f"The version in {other.file} agrees. Delete or mend the one in {report.file}."
            )
            report = report.with_warning(warning, f"agrees in {other.file}")
    lenders = {file for program in judged for file in program.imported.get(name, [])}
    for program in holders:
        if program not in judged and _makes(program, name) and program.path.name not in lenders:
            faults = _check_version(seed, program, name).findings.faults[:1]
            for fault in (fault for fault in faults if fault.law is not Law.OURS):
                copy = f"The copy in {program.source.name} {fault.law.value}"
                warning = f"{copy}, but {report.file} is the one for this task."
                report = report.with_warning(warning, "has a wrong copy outside its task")
    versions = {str(other.file): other.findings for other in reports}
    return replace(report, versions=versions, problems=[p for r in reports for p in r.problems])


def _seriousness(report: Report) -> tuple[int, ...]:
    found = report.findings
    return (
        (1, not report.our_fault)
        if found.faults
        else (0, bool(found.borrowed), len(found.warnings))
    )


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
    return Report(findings=Findings(warnings=tuple(hints)))


def _check_version(seed: int, program: Program, name: str) -> Report:
    """A file from a folder above may help a function, but never harms it."""
    try:
        report = _check_as_run(seed, program, name)
        if not program.from_above:
            return replace(report, problems=program.problems)
        with program.in_own_folder() as alone:
            alone.load()
            plain = _check_as_run(seed, alone, name)
    except OurFault as error:
        report = Report.failing(program.source.name, Law.OURS, f"It was not checked: {error}.")
        return replace(report, our_fault=str(error))
    gets_further = plain.verdict is Verdict.ERROR and plain.findings != report.findings
    if not (gets_further or (plain.findings.faults and not report.findings.faults)):
        return replace(plain, problems=alone.problems)
    used = program.what_it_used
    return replace(report.with_warning(f"It {used}.", used), problems=program.problems)


def _check_as_run(seed: int, program: Program, name: str) -> Report:
    if name not in program.functions:
        whole = (Cause(problem) for problem in program.problems if CANNOT_LOAD in problem)
        cause = program.lost.get(name) or next(whole, Cause("It is gone once its file has run"))
        report = Report.failing(program.source.name, Law.ANSWERS, f"It must load. {cause.text}.")
        return replace(report, lack=cause.lack)
    if program.is_used and program.load_seconds < _QUICK_LOAD:
        program.stop()  # So that no other function's calls bear on this one's.
    function = Function(program, name)
    findings = find_faults(seed, name, function)
    program.endings |= {fault.outcome.ending for fault in findings.faults if fault.outcome}
    faults = tuple(
        _after_import(program, fault) for fault in _confirmed(program, name, findings.faults)
    )
    lack = next(
        (fault.outcome.lack for fault in faults if fault.outcome and fault.outcome.lack), None
    )
    report = Report(program.source.name, replace(findings, faults=faults), lack=lack)
    if lack and lack[0] == "file" and program.source.is_lone:
        report = report.with_warning(
            "If the file that it needs is there, give us its whole folder."
        )
    return (
        _with_means(seed, report, Record(findings.scores, seconds=0)) if findings.scores else report
    )


def _confirmed(program: Program, name: str, faults: Sequence[Fault]) -> Iterator[Fault]:
    """Repeat the faults' calls in a new process, and mark any that then gives something else."""
    task = TASKS[name]
    with program.another_run() as afresh:
        for fault in faults:
            is_one_call = fault.law not in _OF_MANY_CALLS
            if fault.case and fault.outcome and is_one_call and fault.outcome.ending != "hung":
                (again,) = afresh.run(name, [task.call(fault.case)], task.seconds)
                if again.shown != fault.returned:
                    fault = replace(fault, depends_on=_UNSEEN_CAUSES)
            yield fault


def _after_import(program: Program, fault: Fault) -> Fault:
    """Point to the real cause, if a function lacks a name that the import did not get to set."""
    outcome, lost = fault.outcome, program.lost
    if outcome and outcome.unknown and (cause := lost.get(outcome.unknown) or lost.get("*")):
        rule = f"It needs its file's set-up to finish. {cause.text}."
        return replace(fault, rule=rule, outcome=outcome._replace(lack=cause.lack))
    return fault


def _with_means(seed: int, report: Report, theirs: Record) -> Report:
    if (
        not report.findings.faults
        and theirs.mean > _SURELY_BETTER
        and not theirs.beats(_task_4(seed))
    ):
        report = report.with_warning(
            f"It does not beat Task 4, which takes about {_task_4(seed).mean:.0f} guesses, by more "
            "than sampling error in these games. So it may earn no bonus."
        )
    return replace(report, means=Means(theirs.games, theirs.mean, _our_mean(seed, theirs.games)))


@lru_cache(maxsize=1)
def _task_4(seed: int) -> Record:
    strategy = random_strategy(Random(f"guesses {seed}"), SCORED_DIFFICULTY)
    return compete(strategy, scored_secrets(seed)[:_TASK_4_GAMES])


@lru_cache(maxsize=8)
def _our_mean(seed: int, games: int) -> float:
    strategy = to_strategy(create_better_guess, SCORED_DIFFICULTY)
    return compete(strategy, scored_secrets(seed)[:games]).mean

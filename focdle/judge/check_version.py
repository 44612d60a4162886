"""Check one file's version of one function."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Final
from warnings import catch_warnings

from focdle.judge.check_function import find_faults
from focdle.judge.check_guessers import SCORED_DIFFICULTY, scored_secrets
from focdle.judge.evidence import Fault
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Means, Report, Verdict
from focdle.judge.runner.calls import Error, Outcome, where
from focdle.judge.runner.files import CANNOT_LOAD, head
from focdle.judge.runner.program import Function, OurFault, Program
from focdle.judge.runs import Runs, Trouble
from focdle.judge.wording import brief
from focdle.plain import to_strategy
from focdle.spec import random_strategy
from focdle.tasks import create_better_guess
from focdle.tournament import Record, compete

QUICK_LOAD: Final = 1  # Seconds. A slower file is not loaded more often than it must be.
_SURELY_BETTER: Final = 8  # Task 4 takes far more guesses, so below this it need not be played.
_TASK_4_GAMES: Final = 20
_OF_MANY_CALLS: Final = (Law.NO_STATE, Law.WINS, Law.FINDS_SECRETS, Law.RETRIES, Law.VARIES)
_NAMESAKE: Final = re.compile(r"/focdle(\.py|/__init__\.py)?$")
_UNSEEN_CAUSES: Final = (
    "the calls that came before it, the clock, a generator of its own, or the order of a set "
    "(we start Python with the variable PYTHONHASHSEED set to 0)"
)


def check_version(seed: int, runs: Runs, name: str) -> Report:
    try:
        report, used = runs.best(
            lambda p: _check_as_run(seed, name, p), lambda r: _trouble(runs, r)
        )
    except OurFault as error:
        return Report.unchecked(runs.source.name, str(error))
    return (
        report.with_warning(f"It {used}.", "needs a file from a folder above") if used else report
    )


def _trouble(runs: Runs, report: Report) -> Trouble:
    """Our answer, in place of that of one's own `focdle` from above, is worse than any verdict."""
    if report.stuck:
        return Trouble.stopped(has_answered=report.findings.has_answered)
    has_a_namesake = any(map(_NAMESAKE.search, runs.own.from_above))
    verdicts = [Verdict.AGREES, Verdict.DIFFERS, Verdict.ERROR]
    penalty = len(verdicts) if report.findings.borrowed and has_a_namesake else 0
    return Trouble(wrongness=verdicts.index(report.verdict) + penalty)


def _check_as_run(seed: int, name: str, program: Program) -> Report:
    if name in program.functions:
        report = _with_repeats(name, program, _check_calls(seed, name, program))
    else:
        cause = program.lost.get(name) or program.lost.get(CANNOT_LOAD) or _why_gone(name, program)
        report = replace(Report.unloaded(program.source.name, cause), lacks=sorted(program.lacks))
    return replace(report, problems=program.problems, endings=report.endings | program.endings)


def _why_gone(name: str, program: Program) -> Error:
    """When the tasks' files are pasted into one, an import from `hidden` replaces an answer."""
    replacing = rf"(?m)^ *(from hidden import \*|from \S+ import .*\b{name}\b|{name} =)"
    for node in reversed(_statements(program)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):  # What is inside one is its own.
            if node.name == name:
                break
        elif found := re.search(replacing, ast.unparse(node)):
            what = f"A later {'import' if found[1].startswith('from') else 'line'}"
            place = where(program.path.name, node.lineno)
            return Error("", message=f"{what} replaces the function", place=place)
    return Error("", message="It is gone once its file has run")


def _statements(program: Program) -> list[ast.stmt]:
    with catch_warnings(action="ignore"):
        return ast.parse(head(program.path)).body


def _with_repeats(name: str, program: Program, report: Report) -> Report:
    """The course's skeleton, left below an answer, replaces it."""
    if program.defined.count(name) < 2:
        return report
    body = _statements(program)
    lines = [str(n.lineno) for n in body if isinstance(n, ast.FunctionDef) and n.name == name]
    if len(lines) < 2:  # The others were assignments that failed.
        return report
    where = f"on lines {', '.join(lines[:-1])} and {lines[-1]} of {program.path.name}"
    warning = f"It is defined {where}. Only the last counts, so delete those that you do not want."
    return replace(report.with_warning(warning, "is defined more than once"), repeats=where)


def _check_calls(seed: int, name: str, program: Program) -> Report:
    if program.is_used and program.load_seconds < QUICK_LOAD:
        program.stop()  # So that no other function's calls bear on this one's.
    function = Function(program, name)
    findings = find_faults(seed, name, function)
    endings = function.endings | {f.outcome.ending for f in findings.faults if f.outcome}
    faults = tuple(
        _after_import(program, fault) for fault in _confirmed(program, name, findings.faults)
    )
    report = Report(program.source.name, replace(findings, faults=faults), endings=endings)
    if (stuck := findings.stuck) and (cause := _lost_on_import(program, stuck)):
        lacked = f"lacked {stuck.unknown}: {cause}"
        report = replace(report, stuck=[lacked], lacks=sorted(program.lacks))
    elif stuck:
        report = replace(report, stuck=[stuck.shown], lacks=sorted(stuck.lacks))
    if program.source.is_lone and "file" in dict(report.lacks):
        warning = "If its data is there after all, give us its whole folder."
        report = report.with_warning(warning, "may need its whole folder")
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
    if not (fault.outcome and (cause := _lost_on_import(program, fault.outcome))):
        return fault
    words = f"needs a line that {'raised ' if cause.kind else ''}{brief(cause)}"
    if others := len(set(program.lost.values()) - {cause}):
        words += f", and {others} more failed"
    return replace(fault, words=words, rule=f"It needs its file's set-up to finish. {cause}.")


def _lost_on_import(program: Program, outcome: Outcome) -> Error | None:
    lost = program.lost if outcome.unknown else {}
    return lost.get(outcome.unknown) or lost.get("*")


def _with_means(seed: int, report: Report, theirs: Record) -> Report:
    if (
        not report.findings.faults
        and theirs.mean > _SURELY_BETTER
        and not theirs.beats(_task_4(seed))
    ):
        report = report.with_warning(
            f"It does not beat Task 4, which takes about {_task_4(seed).mean:.0f} guesses, by more "
            "than sampling error in these games. So it may earn no bonus.",
            f"does not clearly beat Task 4 at difficulty {SCORED_DIFFICULTY}",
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

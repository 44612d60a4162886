"""Check one file's version of one function."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Final

from focdle.judge.check_function import find_faults
from focdle.judge.check_guessers import SCORED_DIFFICULTY, scored_secrets
from focdle.judge.evidence import Fault
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Means, Report, Verdict
from focdle.judge.runner.files import CANNOT_LOAD
from focdle.judge.runner.program import Function, OurFault, Program
from focdle.plain import to_strategy
from focdle.spec import random_strategy
from focdle.tasks import create_better_guess
from focdle.tournament import Record, compete

QUICK_LOAD: Final = 1  # Seconds. A slower file is not loaded more often than it must be.
_SURELY_BETTER: Final = 8  # Task 4 takes far more guesses, so below this it need not be played.
_TASK_4_GAMES: Final = 20
_OF_MANY_CALLS: Final = (Law.NO_STATE, Law.WINS, Law.FINDS_SECRETS, Law.RETRIES, Law.VARIES)
_UNSEEN_CAUSES: Final = (
    "the calls that came before it, a generator of its own, or the order of a set "
    "(we start Python with the variable PYTHONHASHSEED set to 0)"
)


def check_version(seed: int, program: Program, name: str) -> Report:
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
        whole = (problem for problem in program.problems if CANNOT_LOAD in problem)
        cause = program.lost.get(name) or next(whole, "It is gone once its file has run")
        report = Report.failing(program.source.name, Law.ANSWERS, f"It must load. {cause}.")
        return replace(report, lacks=sorted(program.lacks))
    if program.is_used and program.load_seconds < QUICK_LOAD:
        program.stop()  # So that no other function's calls bear on this one's.
    function = Function(program, name)
    findings = find_faults(seed, name, function)
    program.endings |= {fault.outcome.ending for fault in findings.faults if fault.outcome}
    faults = tuple(
        _after_import(program, fault) for fault in _confirmed(program, name, findings.faults)
    )
    lacks = sorted({lack for fault in faults if fault.outcome for lack in fault.outcome.lacks})
    report = Report(program.source.name, replace(findings, faults=faults), lacks=lacks)
    if program.source.is_lone and "file" in dict(lacks):
        report = report.with_warning("If its data is there after all, give us its whole folder.")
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
        rule = f"It needs its file's set-up to finish. {cause}."
        return replace(fault, rule=rule, outcome=outcome._replace(lacks=frozenset(program.lacks)))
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

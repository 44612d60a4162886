"""Put one function through all of its laws."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from focdle.judge.cases import Case, colouring_cases, restriction_cases
from focdle.judge.check_calls import Implementation, Trial, judge
from focdle.judge.check_create_secret import try_create_secret
from focdle.judge.check_guessers import try_create_better_guess, try_create_guess
from focdle.judge.equations import equation_cases
from focdle.judge.evidence import Fault
from focdle.judge.laws import OF_FORM, TASKS, Law
from focdle.judge.runner.calls import Outcome


@dataclass(frozen=True)
class Findings:
    faults: tuple[Fault, ...] = ()  # One for each broken law, the gravest first.
    warnings: Mapping[str, str] = field(default_factory=dict)  # Each with its short form.
    only_on_non_equations: bool = False
    scores: Counter[int] | None = None  # The bonus guesser's scored games, by their length.
    borrowed: str = ""  # Those of our functions for the same task that it calls.
    stuck: Outcome | None = None  # It never gave an answer, or lacked a name, a module or a file.
    has_answered: bool = False
    only_answer: str | None = None  # If every call returned the same.
    calls_made: int | None = None  # For Tasks 2 and 3, of the cases that are the same for everyone.
    calls_failed: int | None = None
    calls_forgiven: int = 0  # Those of them that failed only in their form.
    is_cut_off: bool = False  # By a hang or a crash.
    logic: str = ""  # What is known of it, if a slip of form or an error may have hidden it.


def find_faults(seed: int, name: str, implementation: Implementation) -> Findings:
    trial, scores = Trial(TASKS[name], implementation), None
    trial.allow(6)
    match name:
        case "create_secret":
            try_create_secret(seed, trial)
        case "set_colors":
            trial.ask_all(colouring_cases(seed))
        case "passes_restrictions":
            trial.ask_all(restriction_cases(seed))
        case "create_guess":
            try_create_guess(seed, trial)
        case _:
            scores = try_create_better_guess(seed, trial)
    has_set_cases = name in ("set_colors", "passes_restrictions")
    made, failed = (len(trial.answers), trial.calls_failed) if has_set_cases else (None, None)
    forgiven = trial.judge_what_was_meant()
    met_equations = name == "create_better_guess"  # Task 4's boards have none.
    if has_set_cases and trial.has_faults and not trial.failed_on_equations:
        trial.allow(1)  # A fault is easier to read, and graver, if it shows on equations alone.
        met_equations = len(trial.ask_all(cases := equation_cases(seed))) == len(cases)
        trial.judge_what_was_meant()
    if borrowed := ", ".join(sorted({ours for _, o in trial.answers for ours in o.borrowed})):
        words = calls_ours(name, borrowed)
        trial.warn(f"It {words}, so its answers are not its own.", words)
    faults = trial.faults()
    is_unseen = bool(faults) and met_equations and not (trial.failed_on_equations or trial.is_over)
    only_on_non_equations = is_unseen and all(_is_a_refusal(trial, fault) for fault in faults)
    if logic := trial.logic.in_words([fault.law for fault in faults]):
        remark = f" Beyond its form, {logic}."
        faults = [replace(f, rule=f.rule + remark) if f.law in OF_FORM else f for f in faults]
    shown = {o.shown if o.ending == "returned" else None for _, o in trial.answers}
    lacking = next((o for _, o in trial.answers if o.unknown or o.lacks), None)
    return Findings(
        faults=tuple(faults),
        warnings=trial.warnings,
        only_on_non_equations=only_on_non_equations,
        scores=scores,
        borrowed=borrowed,
        stuck=lacking or (faults[0].outcome if shown <= {None} else None),
        has_answered=bool(shown - {None}),
        only_answer=next(iter(shown)) if len(shown) == 1 else None,
        calls_made=made,
        calls_failed=failed,
        calls_forgiven=forgiven,
        is_cut_off=trial.is_over,
        logic=logic,
    )


def _is_a_refusal(trial: Trial, fault: Fault) -> bool:
    """Tell whether the string itself is the cause, as it fails even where no clue is at stake.

    No set of equations has every position, symbol and count, so a slip of logic may hide there.
    """
    if fault.law in (Law.ANSWERS, Law.SHAPE):
        return True
    if not (fault.case and (guess := fault.case.guess)):
        return False
    bare = Case(len(guess), secret=guess, guess=guess)
    return any(judge(trial.task, *answer) for answer in trial.outcomes([bare]))


def calls_ours(name: str, borrowed: str) -> str:
    ours = "our solver" if name == "create_better_guess" else "our own answer to this task"
    return f"calls {ours} ({borrowed})"

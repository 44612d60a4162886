"""Put one function through all of its laws."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from focdle.judge.cases import colouring_cases, equation_cases, restriction_cases
from focdle.judge.check_calls import Implementation, Trial
from focdle.judge.check_create_secret import try_create_secret
from focdle.judge.check_guessers import try_create_better_guess, try_create_guess
from focdle.judge.evidence import Fault
from focdle.judge.laws import TASKS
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
    is_cut_off: bool = False  # By a hang or a crash.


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
    made, failed = (trial.calls_made, trial.calls_failed) if has_set_cases else (None, None)
    if has_set_cases and trial.has_faults and not trial.failed_on_equations:
        trial.allow(1)  # A fault is easier to read, and graver, if it shows on equations alone.
        trial.ask_all(equation_cases(seed))
    if borrowed := ", ".join(sorted(trial.borrowed)):
        words = calls_ours(name, borrowed)
        trial.warn(f"It {words}, so its answers are not its own.", words)
    met_equations = name != "create_guess" and not trial.is_over  # Task 4's boards have none.
    faults = trial.faults()
    only_on_non_equations = bool(faults) and met_equations and not trial.failed_on_equations
    return Findings(
        faults=tuple(faults),
        warnings=trial.warnings,
        only_on_non_equations=only_on_non_equations,
        scores=scores,
        borrowed=borrowed,
        stuck=trial.lacking or (None if trial.has_answered else faults[0].outcome),
        has_answered=trial.has_answered,
        only_answer=trial.only_answer,
        calls_made=made,
        calls_failed=failed,
        is_cut_off=trial.is_over,
    )


def calls_ours(name: str, borrowed: str) -> str:
    ours = "our solver" if name == "create_better_guess" else "our own answer to this task"
    return f"calls {ours} ({borrowed})"

"""Put one function through all of its laws."""

from collections import Counter
from dataclasses import dataclass

from focdle.judge.cases import colouring_cases, equation_cases, restriction_cases
from focdle.judge.check_calls import Implementation, Trial
from focdle.judge.check_create_secret import try_create_secret
from focdle.judge.check_guessers import try_create_better_guess, try_create_guess
from focdle.judge.evidence import Fault
from focdle.judge.laws import TASKS, Law


@dataclass(frozen=True)
class Findings:
    faults: tuple[Fault, ...] = ()  # One for each broken law, the gravest first.
    warnings: tuple[str, ...] = ()
    only_on_non_equations: bool = False
    scores: Counter[int] | None = None  # The bonus guesser's scored games, by their length.
    borrowed: str = ""  # Those of our functions for the same task that it calls.
    cautions: tuple[str, ...] = ()  # The warnings that bear on marks, each in a few words.
    stuck: Fault | None = None  # It never gave an answer, or lacked a name, a module or a file.
    has_answered: bool = False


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
    has_only_odd_faults = trial.has_faults and not trial.failed_on_equations
    if name in ("set_colors", "passes_restrictions") and has_only_odd_faults:
        trial.allow(1)  # A fault is easier to read, and graver, if it shows on equations alone.
        trial.ask_all(equation_cases(seed))
    if borrowed := ", ".join(sorted(trial.borrowed)):
        trial.warn(f"It {calls_ours(name, borrowed)}, so its answers are not its own.")
    met_equations = name != "create_guess" and not trial.is_over  # Task 4's boards have none.
    faults = trial.faults()
    only_on_non_equations = bool(faults) and met_equations and not trial.failed_on_equations
    stuck = None if trial.has_answered else faults[0]
    return Findings(
        tuple(faults),
        tuple(trial.warnings),
        only_on_non_equations,
        scores,
        borrowed,
        tuple(filter(None, trial.warnings.values())),
        Fault(Law.ANSWERS, "", outcome=trial.lacking) if trial.lacking else stuck,
        trial.has_answered,
    )


def calls_ours(name: str, borrowed: str) -> str:
    ours = "our solver" if name == "create_better_guess" else "our own answer to this task"
    return f"calls {ours} ({borrowed})"

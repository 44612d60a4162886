"""Put one function through all of its laws."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Final

from focdle.testing.cases import colouring_cases, restriction_cases
from focdle.testing.faults import Fault
from focdle.testing.guess_trials import try_create_better_guess, try_create_guess
from focdle.testing.laws import TASKS, Law
from focdle.testing.secret_trial import try_create_secret
from focdle.testing.trial import Implementation, Trial

_STATE: Final = (
    "It keeps state between calls, such as a global variable. "
    "The lecture lets an answer depend only on the arguments."
)


@dataclass(frozen=True)
class Findings:
    faults: tuple[Fault, ...] = ()  # One for each broken law, the gravest first.
    warnings: tuple[str, ...] = ()
    only_on_non_equations: bool = False
    scores: Counter[int] | None = None  # The bonus guesser's scored games, by their length.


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
    faults = trial.faults()
    if trial.keeps_state and faults:
        faults = [blame_state(faults[0])]  # The others would only be more of its symptoms.
    elif trial.keeps_state:
        trial.warn(_STATE)
    only_on_non_equations = bool(faults) and not trial.failed_on_equations
    return Findings(tuple(faults), tuple(trial.warnings), only_on_non_equations, scores)


def blame_state(fault: Fault) -> Fault:
    """Name state as the cause of a fault."""
    rule = f"{_STATE} {fault.rule}"
    return replace(fault, law=Law.NO_STATE, rule=rule, depends_on="the calls that came before it")

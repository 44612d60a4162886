"""Make sure that a fault's call shows the fault in a new Python, or else say what it depends on."""

from dataclasses import replace
from typing import Final

from focdle.calls import Outcome
from focdle.runner.program import Function
from focdle.testing.cases import Case
from focdle.testing.faults import Fault
from focdle.testing.findings import blame_state
from focdle.testing.laws import TASKS, Law
from focdle.testing.trial import judge

_OF_MANY_CALLS: Final = (Law.NO_STATE, Law.WINS, Law.FINDS_SECRETS, Law.VARIES)
_SET_ORDER: Final = "the order of a set, so start Python with the variable PYTHONHASHSEED set to 0"
_OWN_CHANCE: Final = "chance that random.seed does not fix, such as a generator of its own"


def confirmed(function: Function, faults: tuple[Fault, ...]) -> tuple[Fault, ...]:
    """Repeat the faults' calls in new processes, each with other sets and other chance."""
    cases: dict[Law, Case] = {
        fault.law: fault.case
        for fault in faults
        if fault.case and fault.law not in _OF_MANY_CALLS and not fault.is_hang
    }
    if not cases:
        return faults
    tries = range(1, 7 if function.program.load_seconds < 0.5 else 3)
    prompts = [_afresh(function, cases, hash_seed=n, chance=n) for n in tries]
    checked = []
    for fault in faults:
        outcomes = [prompt[fault.law] for prompt in prompts if fault.law in prompt]
        if fault.case and any(outcome.shown != fault.returned for outcome in outcomes):
            fault = _explained(function, fault, fault.case, outcomes)
        checked.append(fault)
    stateful = [fault for fault in checked if fault.law is Law.NO_STATE]
    return (*stateful[:1], *(fault for fault in checked if fault.law is not Law.NO_STATE))


def _explained(function: Function, fault: Fault, case: Case, outcomes: list[Outcome]) -> Fault:
    if len({outcome.shown for outcome in outcomes}) == 1:  # Every new process says the same.
        breach = judge(TASKS[function.name], case, outcomes[0])
        if breach and breach.law is fault.law:
            return replace(fault, returned=outcomes[0].shown, rule=breach.rule)
    same_sets = (_afresh(function, {fault.law: case}, 0, -n)[fault.law] for n in (1, 2))
    if (shown := {outcome.shown for outcome in same_sets}) == {fault.returned}:
        return replace(fault, depends_on=_SET_ORDER)
    if len(shown | {outcome.shown for outcome in outcomes}) == 1 and case.seed is None:
        return blame_state(fault)
    causes = f"the calls that came before it, or {_OWN_CHANCE}"
    return replace(fault, depends_on=causes)


def _afresh(
    function: Function, cases: dict[Law, Case], hash_seed: int, chance: int
) -> dict[Law, Outcome]:
    program, task = function.program, TASKS[function.name]
    usual = program.hash_seed, program.chance
    program.stop()
    program.hash_seed, program.chance = hash_seed, program.chance + chance
    try:
        return {law: function.run([task.call(cases[law])], task.seconds)[0] for law in cases}
    finally:
        program.stop()
        program.hash_seed, program.chance = usual

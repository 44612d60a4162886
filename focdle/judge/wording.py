"""What a function did, in a few words for a tutor, to follow the function's name.

Students with the same mistake get the same words. So these have no file's name, no line number and
no value that was drawn at random. Nor is anything cut short: what is long is left to the feedback.
"""

import re
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.laws import Breach
from focdle.judge.runner.calls import Outcome
from focdle.spec import DIFFICULTIES

_MAX_VALUE: Final = 70  # Characters.
_MAX_ERROR: Final = 78
_KINDS: Final[dict[type, str]] = {list: "a list", tuple: "a tuple", int: "a number"}
_PLACE: Final = re.compile(
    r"^.*?(, line \d+: on import, it| cannot be loaded:) | \(([^()]|\([^()]*\))*, line \d+\)$"
)


def what_it_did(breach: Breach, case: Case, outcome: Outcome) -> str:
    if breach.words:
        example = repr(breach.example)
        is_shown = breach.example is not None and example in outcome.shown  # As it was returned.
        return breach.words + (f", as in {example}" if is_shown and _is_short(example) else "")
    if outcome.ending == "returned":
        shown = outcome.shown if _is_short(outcome.shown) else "the wrong kind of value"
        return f"returns {_KINDS.get(type(outcome.value), shown)}"
    where = f"at difficulty {case.difficulty}"  # It may be right at all the others.
    if outcome.ending == "hung":
        return f"hung {where}"
    return brief(outcome.shown) + ("" if case.difficulty in DIFFICULTIES else f", {where}")


def always(shown: str) -> str:
    return f"always returns {shown if _is_short(shown) else 'the same value'}"


def brief(trouble: str) -> str:
    """Leave out where an error was, and its message too if that is long."""
    text = _PLACE.sub("", trouble)
    return text if len(text) <= _MAX_ERROR else text.partition(": ")[0]


def _is_short(shown: str) -> bool:
    return len(shown) <= _MAX_VALUE

"""What a function did, in a few words for a tutor, to follow the function's name.

Students with the same mistake get the same words. So these have no file's name, no line number and
no value that was drawn at random. Nor is anything cut short: what is long is left to the feedback.
"""

import re
from typing import Final

from focdle.judge.cases import Case
from focdle.judge.laws import Breach, Law, Task
from focdle.judge.runner.calls import Error, Outcome
from focdle.spec import DIFFICULTIES

_MAX_VALUE: Final = 70  # Characters.
_MAX_ERROR: Final = 70
_KINDS: Final = {list: "a list", tuple: "a tuple", int: "a number", str: "a string"}
# Python puts values in its messages. Any number may have been drawn, and so may a sign or a colour.
_NUMBER: Final = r"""(?<![\w'])(?P<q>'?)[-+*%=\d]*\d[-+*%=\d]*(?P=q)(?![\w'])"""
_VALUE: Final = rf"{_NUMBER}|'(?:[^A-Za-z']*|green|yellow|grey)'|(?<!\S)[-+*%=]+(?!\S)"
# Newer Pythons add a hint to a message, and each has its modules in another place.
_ASIDE: Final = r"\. Did you .*|(?<=') \((unknown location|.*\.(py|so|pyd))\).*"
_ABOUT_CODE: Final = ("SyntaxError", "TypeError")  # A sign in these is one that the student wrote.


def what_it_did(task: Task, breach: Breach, case: Case, outcome: Outcome) -> str:
    where = f"at difficulty {case.difficulty}"  # Task 1 may be right at all the others.
    if outcome.ending == "hung":
        return f"hung {where}" if task.name == "create_secret" else "hung"
    words = breach.words or _instead(outcome)
    is_giving_up = case.difficulty not in DIFFICULTIES and breach.law in (Law.ANSWERS, Law.SHAPE)
    return f"{words}, {where}" if is_giving_up else words


def _instead(outcome: Outcome) -> str:
    if outcome.error:
        error = Error(*outcome.error)
        # In a call, that comes of `eval`, and its message depends on the text that was drawn.
        return f"raised {error.kind if error.kind == 'SyntaxError' else brief(error)}"
    if outcome.ending != "returned":
        return outcome.shown
    other = "None" if outcome.shown == "None" else "the wrong kind of value"
    return f"returns {_KINDS.get(type(outcome.value), other)}"


def always(shown: str) -> str:
    is_short = len(shown) <= _MAX_VALUE and "\n" not in shown
    return f"always returns {shown if is_short else 'the same value'}"


def brief(error: Error) -> str:
    """Leave out an error's place, values and hints. Of a long message, keep only the names.

    >>> brief(Error("raised", "ValueError", "'4' is not in list", "a.py, line 3"))
    'ValueError: ... is not in list'
    """
    if not error.kind:  # Its message is ours.
        return error.message
    message = re.sub(_ASIDE, "", error.message)
    message = re.sub(_NUMBER if error.kind in _ABOUT_CODE else _VALUE, "\0", message)
    message = re.sub(r"\0[\W\0]*\0", "\0", message)  # A list of values counts as one.
    text = f"{error.kind}: {message}".replace("\0", "...")
    if len(text) > _MAX_ERROR and (names := re.findall(r"'[\w.]+'|\w+\(\)", message)):
        text = f"{error.kind} about {', '.join(dict.fromkeys(names))}"
    return text if re.search(r"\w", message) and len(text) <= _MAX_ERROR else error.kind

"""An answer in Python, put to the laws in our own process."""

import io
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from enum import EnumType
from numbers import Integral
from typing import Final

from mastermind.judge import laws
from mastermind.spec import Colour

_FRAMEWORKS: Final = ("unittest.", "_pytest.", "hypothesis.")  # Their exceptions steer the test.
_OUR_COLOURS: Final = "Use mastermind.Colour, as colours of your own are not equal to ours."


def first_fault(seed: int, name: str, function: Callable[..., object]) -> str | None:
    """Report the smallest call that goes wrong, unless the function is right on lists or tuples."""
    calls = laws.calls(name, seed)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        on_lists = next(_faults(name, function, calls, list), None)
        on_tuples = on_lists and next(_faults(name, function, calls, tuple), None)
    if on_lists and on_tuples:  # It was written for the kind on which it got further.
        return max(on_lists, on_tuples, key=lambda fault: fault[0])[1]
    return None


def _faults(
    name: str,
    function: Callable[..., object],
    calls: list[laws.Arguments],
    kind: Callable[[Iterable[Colour]], object],
) -> Iterator[tuple[int, str]]:
    """Yield the number and the report of each call that goes wrong."""
    for number, arguments in enumerate(calls):
        given, before = ([a if isinstance(a, int) else kind(a) for a in arguments] for _ in "12")
        try:
            value = function(*given)
            answer = _answer(value)
        except (Exception, SystemExit) as error:
            if type(error).__module__.startswith(_FRAMEWORKS):
                raise
            is_mismatch = any(base.__name__ == "SizeMismatch" for base in type(error).__mro__)
            value = answer = laws.Raised("SizeMismatch" if is_mismatch else "", f"raised {error!r}")
        breach = laws.breach(name, arguments, answer)
        if given != before and not breach:
            breach = laws.Breach(answer, "It must not change its arguments.")
        if breach:
            lines = {
                "call:": f"{name}({', '.join(map(repr, before))})",
                "returned:": reprlib.repr(value) if answer is None else _show(answer),
                "expected:": _show(breach.expected),
                "rule:": breach.rule.format(list(breach.about or ())),
            }
            if _has_other_colours(function, value):
                lines["hint:"] = _OUR_COLOURS
            evidence = "".join(f"\n  {label:<9} {text}" for label, text in lines.items())
            yield number, f"{name} breaks a rule:{evidence}"


def _has_other_colours(function: Callable[..., object], value: object) -> bool:
    """Look in the lists that it gave, and then in its file for an Enum like ours."""
    codes = value if isinstance(value, list | tuple) else []
    if any(isinstance(code, list | tuple) and not _is_code(code) for code in codes):
        return True
    names = getattr(getattr(function, "func", function), "__globals__", {})  # `test` is a partial.
    enums = (kind for kind in names.values() if isinstance(kind, EnumType) and kind is not Colour)
    return any({*map(str.upper, kind.__members__)} == {*Colour.__members__} for kind in enums)


def _answer(value: object) -> laws.Answer:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, list | tuple) and all(map(_is_code, value)):
        return tuple(map(tuple, value))
    return None


def _is_code(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, Colour) for item in value)


def _show(answer: laws.Answer) -> str:
    return laws.show(answer, lambda code: repr(list(code)), ", ")

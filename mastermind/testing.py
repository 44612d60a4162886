"""Generators and laws, for testing your own answer to the exercise. It needs Hypothesis."""

import io
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from numbers import Integral

from mastermind import laws
from mastermind.guards import LengthOutOfRange, as_int
from mastermind.spec import Code, Colour

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ModuleNotFoundError(
        "mastermind.testing needs Hypothesis. "
        'In the project\'s folder, run: pip install ".[testing]"',
        name="hypothesis",
    ) from error

__all__ = ["assert_agrees", "codes"]

_List = list[Colour]


def codes(length: int | None = None) -> st.SearchStrategy[Code]:
    """Generate lists of colours of one length, or of any from 0 to 8."""
    least, most = (0, 8) if length is None else (as_int(length), as_int(length))
    if least < 0:
        raise LengthOutOfRange(f"the length must be 0 or more, not {least}")
    return st.lists(st.sampled_from(Colour), min_size=least, max_size=most).map(tuple)


def assert_agrees(
    *,
    feedback: Callable[[_List, _List], object] | Callable[[Code, Code], object] | None = None,
    test: Callable[[_List], object] | Callable[[Code], object] | None = None,
    generate_lists: Callable[[int], object] | None = None,
    valid_lists: Callable[[_List, int], object] | Callable[[Code, int], object] | None = None,
    seed: int = 0,
) -> None:
    """Raise `AssertionError` unless each function that is named agrees with the exercise.

    A function may work on lists or on tuples, and may raise a `SizeMismatch` class of its own.

    >>> from mastermind import generate_lists
    >>> assert_agrees(generate_lists=lambda n: generate_lists(n)[::-1])
    """
    __tracebackhide__ = True  # So that pytest points at the caller's test.
    given = zip(laws.FUNCTIONS, (feedback, test, generate_lists, valid_lists), strict=True)
    functions = {name: function for name, function in given if function is not None}
    if not functions:
        raise TypeError(f"name at least one function to check: {', '.join(laws.FUNCTIONS)}")
    reports = []
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {function!r}")
        calls = laws.calls(name, as_int(seed))
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            on_lists = next(_faults(name, function, calls, list), None)
            on_tuples = on_lists and next(_faults(name, function, calls, tuple), None)
        if on_lists and on_tuples:  # It was written for the kind on which it got further.
            reports.append(max(on_lists, on_tuples, key=lambda fault: fault[0])[1])
    if reports:
        raise AssertionError("\n".join(reports))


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
        except Exception as error:
            is_mismatch = any(base.__name__ == "SizeMismatch" for base in type(error).__mro__)
            value = answer = laws.Raised("SizeMismatch" * is_mismatch, f"raised {error!r}")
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
            evidence = "".join(f"\n  {label:<9} {text}" for label, text in lines.items())
            yield number, f"{name} breaks a rule:{evidence}"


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

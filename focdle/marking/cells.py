"""A function's own cell on the sheet, by which a tutor sorts like answers into groups."""

from collections.abc import Sequence
from typing import Final

from focdle.judge.check_function import Findings
from focdle.judge.laws import Law
from focdle.judge.report import Report, Verdict
from focdle.judge.wording import always

_NAMED: Final = 2  # Faults. A slip of form may be one, and must not hide the other.
_FOR_COUNTS: Final = 100  # Characters that are kept free to say how much was left out.


def cell(report: Report) -> list[str]:
    """List its parts. It is empty only for a function that is right, and has no warning."""
    faults = faults_in_words(report)
    parts = ["missing"] if report.verdict is Verdict.MISSING else faults[:_NAMED]
    if others := len(faults[_NAMED:]):
        parts.append(f"and {others} more {'fault' if others == 1 else 'faults'}")
    found = report.findings
    logic, warnings = filter(None, [found.logic]), dict.fromkeys(found.warnings.values())
    return [*_share(found), *parts, *warnings, *logic]


def faults_in_words(report: Report) -> list[str]:
    """The gravest comes first. Of a function that always gives one answer, that says it all."""
    faults, answer = report.findings.faults, report.findings.only_answer
    # Task 1 is not tried at the other difficulties, once it has always given up at one.
    if faults and answer and faults[0].law is not Law.FINDS_SECRETS:
        return [always(answer)]
    return [fault.words for fault in faults]


def _share(found: Findings) -> list[str]:
    """Round down, so that one wrong call is never 100%. A hang leaves most cases untried."""
    made, failed = found.calls_made, found.calls_failed
    if not (made and failed) or found.only_answer or found.is_cut_off:
        return []
    share = f"right on {100 * (made - failed) // made}% of calls"
    # Two mistakes behind one slip of form may differ in nothing else.
    if 0 < found.calls_forgiven < failed:
        share += f", or {100 * (made - failed + found.calls_forgiven) // made}% but for its form"
    return [share]


def fitted(parts: Sequence[str], separator: str, limit: int) -> str:
    """Join as many parts as there is room for, and count the rest."""
    text, kept = separator.join(parts), len(parts)
    short = [_shortened(part, limit - _FOR_COUNTS) for part in parts]
    while len(text) > limit:
        rest = [f"and {len(parts) - kept} more, in the feedback"] if kept < len(parts) else []
        text, kept = separator.join([*short[:kept], *rest]), kept - 1
    return text


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    words = text[:limit].rpartition(" ")[0]
    return f"{words} [and {len(text) - len(words):,} more characters]"

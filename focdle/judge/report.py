"""What the check finds out, as records, as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum

from focdle.judge.check_function import Findings
from focdle.judge.check_guessers import SCORED_DIFFICULTY
from focdle.judge.evidence import Fault, Line
from focdle.judge.laws import Law
from focdle.judge.logic import UNJUDGED
from focdle.judge.runner.calls import Ending, Error, Lack
from focdle.judge.wording import brief


class Verdict(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    ERROR = "error"  # It raised, hung or failed to load.
    MISSING = "missing"


@dataclass(frozen=True)
class Means:
    """The bonus guesser's mean and our solver's, on the same secrets."""

    games: int
    mean_guesses: float
    reference_mean_guesses: float


@dataclass(frozen=True)
class Report:
    """What is known of one function. With no file, it is missing."""

    file: str | None = None
    findings: Findings = field(default_factory=Findings)
    means: Means | None = None
    versions: Mapping[str, Findings] = field(default_factory=dict)  # Of each file that counts.
    problems: Sequence[str] = ()  # What went wrong as those files were imported.
    our_fault: str = ""  # Why one of them could not be checked, if that was none of its doing.
    stuck: Sequence[str] = ()  # Why one never answered, or what it lacked, to follow its name.
    lacks: Sequence[Lack] = ()  # The modules and files that this came of.
    endings: frozenset[Ending] = frozenset()  # Of the runs that gave this report.
    better: str | None = None  # A file whose version does better than the one that counted.
    repeats: str = ""  # Where its file defines it, if that is more than once.

    @classmethod
    def unloaded(cls, file: str, cause: Error) -> "Report":
        words = f"did not load: {brief(cause)}" if brief(cause) else "did not load"
        findings = Findings((Fault(Law.ANSWERS, words, f"It must load. {cause}."),), logic=UNJUDGED)
        return cls(file, findings, stuck=[f"did not load: {cause}"])

    @classmethod
    def unchecked(cls, file: str, why: str) -> "Report":
        """Report a fault of ours."""
        words = "was not checked, through a fault of ours"
        fault = Fault(Law.OURS, words, f"It was not checked: {why}.")
        return cls(file, Findings((fault,)), our_fault=why)

    def with_warning(self, warning: str, words: str) -> "Report":
        warnings = {**self.findings.warnings, warning: words}
        return replace(self, findings=replace(self.findings, warnings=warnings))

    @property
    def verdict(self) -> Verdict:
        if not self.findings.faults:
            return Verdict.AGREES if self.file else Verdict.MISSING
        gave_no_answer = self.findings.faults[0].law in (Law.ANSWERS, Law.OURS)
        return Verdict.ERROR if gave_no_answer else Verdict.DIFFERS


def report_lines(name: str, report: Report) -> Iterator[Line]:
    yield f"{name}: {report.verdict}" + (f" ({report.file})" if report.file else ""), False
    for number, fault in enumerate(report.findings.faults):
        if number:
            yield "  It breaks another rule too:", False
        yield from fault.evidence()
    if report.findings.only_on_non_equations:
        yield (
            "  We saw this only on strings that are not equations, though we tried both kinds.",
            False,
        )
    if means := report.means:
        games = "1 game" if means.games == 1 else f"{means.games} games"
        figures = f"{means.mean_guesses:.2f}, and ours {means.reference_mean_guesses:.2f}"
        yield f"  Mean guesses over {games} at difficulty {SCORED_DIFFICULTY}: {figures}.", False
    for warning in report.findings.warnings:
        yield f"  warning:  {warning}", False


def report_json(report: Report) -> dict[str, object]:
    """The gravest fault's keys stand beside the verdict, and `faults` lists them all."""
    faults = list(map(_fault_json, report.findings.faults))
    gravest = faults[0] if faults else {}
    return {
        "verdict": report.verdict,
        "file": report.file,
        **{key: gravest.get(key) for key in ("call", "returned", "expected", "rule")},
        "only_on_non_equations": report.findings.only_on_non_equations,
        "warnings": list(report.findings.warnings),
        **(asdict(report.means) if report.means else dict.fromkeys(Means.__annotations__)),
        "faults": faults,
        "calls_made": report.findings.calls_made,
        "calls_failed": report.findings.calls_failed,
    }


def _fault_json(fault: Fault) -> dict[str, object]:
    keys = ("call", "returned", "expected", "rule", "depends_on", "secret", "board")
    return {key: getattr(fault, key) for key in keys}

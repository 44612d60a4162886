"""Mark one student: check their work, play their guesser, and note what a tutor should know."""

from collections.abc import Iterator
from dataclasses import dataclass

from focdle.judge.faults import Fault
from focdle.judge.findings import Findings
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Report, Verdict
from focdle.judge.uploads import Work, unpacked
from focdle.judge.verdicts import Results, check_files
from focdle.marking.contest import GUESSER, Contest, Entry
from focdle.marking.students import Student


@dataclass(frozen=True)
class Marked:
    results: Results
    entry: Entry
    files: list[str]
    notes: list[str]  # On what was handed in, and why a function is missing.

    def brief_notes(self) -> Iterator[str]:
        """Add to those each function's gravest fault, and the warnings that bear on marks."""
        yield from self.notes
        reports = self.results.reports
        if any(report.verdict in (Verdict.ERROR, Verdict.MISSING) for report in reports.values()):
            yield from self.results.problems
        for name, report in reports.items():
            findings = report.findings
            yield from (f"{name} {fault.law.value}" for fault in findings.faults[:1])
            yield from (f"{name} {caution}" for caution in findings.cautions)
            yield from findings.warnings if report.verdict is Verdict.MISSING else ()


def mark_student(contest: Contest, student: Student) -> Marked:
    """Nothing that is wrong with a student's work raises."""
    with unpacked(student.files) as work:
        try:
            results, entry = _try(contest, work)
        except (ValueError, OSError) as error:
            work.refusals.append(str(error))
            results, entry = Results(dict.fromkeys(TASKS, Report()), []), Entry()
        notes = [*student.notes, *work.notes, *work.refusals]
        missing = [name for name in TASKS if results.reports[name].verdict is Verdict.MISSING]
        if work.refusals and len(missing) == len(TASKS):
            fault = Fault(Law.ANSWERS, f"It must load: {work.refusals[0]}.")
            results = Results(dict.fromkeys(TASKS, Report(student.name, Findings((fault,)))), [])
        elif missing:
            notes += work.why_missing(missing)
        files = [file.name for file in work.files] or ["/".join(u.parts) for u in student.files]
        return Marked(results, entry, files, notes)


def _try(contest: Contest, work: Work) -> tuple[Results, Entry]:
    sources = work.sources()
    results = check_files(contest.seed, sources, lambda: None, share_out=False)
    guesser = results.reports[GUESSER]
    if guesser.findings.borrowed:
        return results, Entry(borrowed=guesser.findings.borrowed)
    entered = [source for source in sources if source.name == guesser.file]
    return results, contest.play(entered[0]) if entered else Entry()

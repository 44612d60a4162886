"""Mark one student: check their work, play their guesser, and note what a tutor should know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from focdle.judge.check_files import Results, check_files
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Report, Verdict, report_lines
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.workspace import Source
from focdle.judge.uploads import reading
from focdle.judge.work import unpacked, work_at
from focdle.marking.contest import GUESSER, Contest, Scorecard
from focdle.marking.students import Student


@dataclass(frozen=True)
class Marked:
    """All that the sheet needs of one student."""

    verdicts: list[str]
    faults: list[str]  # Each in a few words.
    files: list[str]
    notes: list[str]
    feedback: list[str]
    card: Scorecard
    endings: list[Ending]  # Of all that ran.
    doubts: list[str]  # Those of the notes that a person should look at.


def mark_student(contest: Contest, student: Student) -> Marked:
    """Nothing that is wrong with a student's work raises. What is wrong with the machine does."""
    laid_out = (
        work_at(student.program) if student.program else unpacked(student.name, student.files)
    )
    with reading(student.files), laid_out as work:
        results = check_files(contest.seed, work.sources, lambda: None, share_out=False)
        doubts, notes = [*work.notes, *work.refusals], list[str]()
        card = _best_card(contest, work.sources, results.reports[GUESSER], notes)
        doubts += filter(None, [*(r.our_fault for r in results.reports.values()), card.our_fault])
        missing = [name for name in TASKS if results.reports[name].verdict is Verdict.MISSING]
        if work.refusals and len(missing) == len(TASKS):
            results = _all_errors(student, Law.ANSWERS, f"It must load: {work.refusals[0]}.")
        elif missing and (misnamed := work.misnamed(missing)):
            (notes if work.sources else doubts).extend(misnamed)
        elif missing:
            notes.append(work.why_missing(missing))
        return _summed_up(student, results, card, [file.name for file in work.files], doubts, notes)


def unmarked(student: Student, why: str) -> Marked:
    results = _all_errors(student, Law.OURS, f"It was not checked: {why}.")
    return _summed_up(student, results, Scorecard(), [], [why], [])


def _all_errors(student: Student, law: Law, rule: str) -> Results:
    return Results(dict.fromkeys(TASKS, Report.failing(student.name, law, rule)), [])


def _best_card(
    contest: Contest, sources: list[Source], report: Report, notes: list[str]
) -> Scorecard:
    """Play each version that the verdict rests on, and keep the one that does best."""
    by_name = {source.name: source for source in sources}
    cards = {
        file: Scorecard(borrowed=findings.borrowed)
        if findings.borrowed
        else contest.play(by_name[file])
        for file, findings in report.versions.items()
    }
    if not cards:
        return Scorecard()
    best = min(cards, key=lambda file: (bool(cards[file].borrowed), cards[file].mean or inf))
    if len(cards) > 1:
        notes.append(f"{best} entered the contest, as the best of {len(cards)} guessers")
    endings = {ending for card in cards.values() for ending in card.endings}
    return replace(cards[best], endings=sorted(endings))


def _summed_up(
    student: Student,
    results: Results,
    card: Scorecard,
    files: list[str],
    doubts: list[str],
    notes: list[str],
) -> Marked:
    doubts = list(dict.fromkeys([*student.doubts, *doubts]))
    reports, notes = results.reports, [*doubts, *student.notes, *notes]
    lines = [line for name in reports for line, _ in report_lines(name, reports[name])]
    if notes:
        lines += ["", *(f"Note: {note}." for note in notes)]
    return Marked(
        [report.verdict for report in reports.values()],
        [
            f"{name} {fault.law.value}"
            for name in reports
            for fault in reports[name].findings.faults
        ],
        files or ["/".join(upload.parts) for upload in student.files if upload.parts[-1]],
        [*notes, *_in_brief(results)],
        [*results.problems, *lines],
        card,
        sorted({*results.endings, *card.endings}),
        doubts,
    )


def _in_brief(results: Results) -> Iterator[str]:
    """Give each function's most serious fault, and the warnings that bear on marks."""
    if any(r.verdict in (Verdict.ERROR, Verdict.MISSING) for r in results.reports.values()):
        yield from results.problems
    for name, report in results.reports.items():
        findings = report.findings
        yield from (f"{name} {fault.law.value}" for fault in findings.faults[:1])
        yield from (f"{name} {caution}" for caution in findings.cautions)
        yield from findings.warnings if report.verdict is Verdict.MISSING else ()

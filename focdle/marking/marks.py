"""Mark one student: check their work, play their guesser, and note what a tutor should know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from focdle.judge.check_files import Results, check_files
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Report, Verdict, report_lines
from focdle.judge.runner.calls import Ending
from focdle.judge.runner.files import CANNOT_LOAD
from focdle.judge.runner.workspace import Source
from focdle.judge.uploads import reading
from focdle.judge.work import unpacked, work_at
from focdle.marking.contest import GUESSER, Contest, Scorecard
from focdle.marking.doubts import Doubts, Reason, doubts_from
from focdle.marking.students import Student


@dataclass(frozen=True)
class Marked:
    """All that the sheet needs of one student."""

    verdicts: list[str]
    faults: list[str]  # Each in a few words.
    files: list[str]
    notes: list[str]  # The doubts, and then what else bears on marks.
    asides: list[str]  # The notes that matter less.
    feedback: list[str]
    card: Scorecard
    endings: list[Ending]  # Of all that ran.
    doubts: Doubts


def mark_student(contest: Contest, student: Student) -> Marked:
    """Nothing that is wrong with a student's work raises. What is wrong with the machine does."""
    laid_out = (
        work_at(student.program) if student.program else unpacked(student.name, student.files)
    )
    with reading(student.files), laid_out as work:
        results = check_files(contest.seed, work.sources, lambda: None, share_out=False)
        reports, asides = results.reports.values(), list(student.notes)
        card = _best_card(contest, work.sources, results.reports[GUESSER], asides)
        missing = [name for name in TASKS if results.reports[name].verdict is Verdict.MISSING]
        causes = work.misnamed(missing) if missing else []
        if work.refusals and len(missing) == len(TASKS):
            results = _all_errors(student, Law.ANSWERS, f"It must load: {work.refusals[0]}.")
        elif not causes and (needed := [name for name in missing if name != GUESSER]):
            causes = [work.why_missing(needed)]
        doubts = dict(doubts_from([*reports, Report(our_fault=card.our_fault)]))
        is_handed_in = work.visible or work.refusals or student.notes
        if is_handed_in and not (doubts or any(report.has_run for report in reports)):
            has_any = len(missing) < len(TASKS)
            unloaded = [p for p in results.problems if has_any or CANNOT_LOAD in p]
            doubts[[*work.refusals, *unloaded, *causes, "no function loads"][0]] = Reason.NONE_RAN
        doubts = dict.fromkeys([*work.notes, *work.refusals], Reason.HANDED_IN) | doubts
        files = [file.name for file in work.files]
        return _summed_up(student, results, card, files, doubts, asides + causes)


def unmarked(student: Student, why: str) -> Marked:
    results = _all_errors(student, Law.OURS, f"It was not checked: {why}.")
    return _summed_up(student, results, Scorecard(), [], {why: Reason.OURS}, [])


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
    doubts: Doubts,
    asides: list[str],
) -> Marked:
    doubts = dict.fromkeys(student.doubts, Reason.HANDED_IN) | doubts
    reports, asides = results.reports, [note for note in asides if note not in doubts]
    lines = [line for name in reports for line, _ in report_lines(name, reports[name])]
    if doubts or asides:
        lines += ["", *(f"Note: {note}." for note in [*doubts, *asides])]
    return Marked(
        [report.verdict for report in reports.values()],
        [
            f"{name} {fault.law.value}"
            for name in reports
            for fault in reports[name].findings.faults
        ],
        files or ["/".join(upload.parts) for upload in student.files if upload.parts[-1]],
        list(dict.fromkeys([*doubts, *_in_brief(results)])),
        [*(f"{name} {c}" for name in reports for c in reports[name].findings.cautions), *asides],
        [*results.problems, *lines],
        card,
        sorted({*results.endings, *card.endings}),
        doubts,
    )


def _in_brief(results: Results) -> Iterator[str]:
    """Give each function's most serious fault, and then what may have kept one from running."""
    reports = results.reports
    for name, report in reports.items():
        yield from (f"{name} {fault.law.value}" for fault in report.findings.faults[:1])
        yield from report.findings.warnings if report.verdict is Verdict.MISSING else ()
    if any(report.verdict is Verdict.ERROR or report.lacks for report in reports.values()):
        yield from results.problems

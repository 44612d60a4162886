"""Mark one student: check their work, play their guesser, and note what a tutor should know."""

from dataclasses import dataclass, replace
from math import inf

from focdle.judge.check_files import Results, check_files
from focdle.judge.laws import TASKS
from focdle.judge.missing import not_run, why_missing
from focdle.judge.report import Report, Verdict, report_lines
from focdle.judge.runner.calls import Ending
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
        reports, asides = results.reports, list(student.notes)
        card = _best_card(contest, work.sources, reports[GUESSER], asides)
        doubts = dict.fromkeys([*work.notes, *work.refusals], str(Reason.HANDED_IN))
        doubts |= doubts_from(reports | {GUESSER: _in_the_contest(reports[GUESSER], card)})
        missing = [name for name in TASKS if reports[name].verdict is Verdict.MISSING]
        unrun = not_run(work, missing)
        doubts |= dict.fromkeys(unrun, Reason.STUCK)
        if work.refusals and len(missing) == len(TASKS):
            results = _all(Report.unloaded(student.name, work.refusals[0]))
        elif not unrun and (
            needed := [n for n in missing if n != GUESSER and not reports[n].stuck]
        ):
            asides.append(why_missing(work, needed))
            is_unexplained = len(missing) == len(TASKS) and Reason.STUCK not in doubts.values()
            if is_unexplained and (work.visible or student.notes):  # What was it meant to be?
                doubts[asides[-1]] = Reason.STUCK
        files = [file.name for file in work.files]
        return _summed_up(student, results, card, files, doubts, asides)


def unmarked(student: Student, why: str) -> Marked:
    results = _all(Report.unchecked(student.name, why))
    return _summed_up(student, results, Scorecard(), [], {why: Reason.OURS}, [])


def _all(report: Report) -> Results:
    return Results(dict.fromkeys(TASKS, report), [])


def _in_the_contest(report: Report, card: Scorecard) -> Report:
    """Add what showed only there."""
    findings = replace(report.findings, borrowed=report.findings.borrowed or card.borrowed)
    return replace(report, findings=findings, our_fault=report.our_fault or card.our_fault)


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
        _in_brief(results, doubts),
        [*(f"{name} {c}" for name in reports for c in reports[name].findings.cautions), *asides],
        [*results.problems, *lines],
        card,
        sorted({*results.endings, *card.endings}),
        doubts,
    )


def _in_brief(results: Results, doubts: Doubts) -> list[str]:
    """Give the doubts, each fault's cause, and then what may have kept a function from running."""
    reports, notes = results.reports, list(doubts)
    for name, report in reports.items():
        said = () if report.lacks else report.stuck  # Among the doubts.
        causes = (fault.in_brief for fault in report.findings.faults)
        notes += [f"{name} {cause}" for cause in causes if cause not in said]
    if Reason.STUCK in doubts.values() or any(r.verdict is Verdict.ERROR for r in reports.values()):
        notes += [p for p in results.problems if not any(p in note for note in notes)]
    return notes

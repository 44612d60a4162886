"""Mark one student: check their work, play their guesser, and note what a tutor should know."""

from dataclasses import dataclass, replace
from math import inf

from focdle.judge.check_files import Results, check_files
from focdle.judge.laws import TASKS
from focdle.judge.missing import not_run, why_missing
from focdle.judge.report import Report, Verdict, report_lines
from focdle.judge.runner.calls import Ending, Error
from focdle.judge.runner.workspace import Source
from focdle.judge.uploads import reading
from focdle.judge.work import unpacked, work_at
from focdle.marking.cells import cell, faults_in_words
from focdle.marking.contest import GUESSER, Contest, Scorecard
from focdle.marking.doubts import Doubts, Reason, doubts_from
from focdle.marking.students import Student


@dataclass(frozen=True)
class Marked:
    """All that the sheet needs of one student."""

    verdicts: list[str]
    cells: list[list[str]]  # The parts of each function's own cell.
    faults: list[list[str]]  # Each function's, in a few words.
    files: list[str]
    asides: list[str]  # What else there is to say of the whole row, besides the doubts.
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
        unexplained = [name for name in missing if name != GUESSER and not reports[name].stuck]
        unrun = not_run(work, missing)
        doubts |= dict.fromkeys(unrun, Reason.STUCK)
        if work.refusals and len(missing) == len(TASKS):
            results = _all(Report.unloaded(student.name, Error(work.refusals[0])))
        elif unexplained and not unrun:
            asides.append(why_missing(work, unexplained))
            has_nothing = len(missing) == len(TASKS) and Reason.STUCK not in doubts.values()
            if has_nothing and (work.visible or student.notes):  # What was it meant to be?
                doubts[asides[-1]] = Reason.STUCK
        if unrun or not doubts.keys().isdisjoint(asides):
            asides += results.problems[:1]  # That may be why, and no function's cell has it.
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
    if notes := [note for note in [*doubts, *asides] if note not in results.problems]:
        lines += ["", *(f"Note: {note}." for note in notes)]
    return Marked(
        [report.verdict for report in reports.values()],
        list(map(cell, reports.values())),
        list(map(faults_in_words, reports.values())),
        files or ["/".join(upload.parts) for upload in student.files if upload.parts[-1]],
        asides,
        [*results.problems, *lines],
        card,
        sorted({*results.endings, *card.endings}),
        doubts,
    )

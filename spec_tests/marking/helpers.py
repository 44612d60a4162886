"""What the tests of marking share."""

import csv
import re
import sys
from contextlib import contextmanager
from subprocess import PIPE

import psutil

from focdle.judge.work import unpacked
from focdle.marking.contest import Contest
from focdle.marking.marks import mark_student
from focdle.marking.students import find_students
from spec_tests.helpers import (
    run,
    wait_for,
    write_files,
    zipped,
)
from spec_tests.judge.plain_python import (
    is_right,
)

QUICK = ["--difficulty", "11", "--games", "1"]
WRONG = "set_colors = 1 / 0\n"  # The quickest way to an `error`.
RIGHT = "from focdle import set_colors\n"
CODE = "def set_colors(s, g): pass"
CANVAS = {
    "studenta_1002_55502_program-1.py": "task 2",
    "studenta_1002_55501_program.py": "task 1",
    "studenta_2002_55504_p2_question_1_2_a.py": "namesake",
    "studentb_LATE_1003_55510_work.zip": zipped({"a.py": "zipped"}),
    "anon_4f2Ab_55520_program.py": "anon",
    "LATE_anon_9Qk1z_55521_program.py": "late anon",
    "studentc_1004_text.html": "",
    "studentd_LATE_1005_link.html": "",
    "student_e1006_question_881_55530_program.py": "quiz",
}
MOODLE = {
    "Student E_20417_assignsubmission_file_/program.py": "e",
    "Student E_20417_assignsubmission_onlinetext_/onlinetext.html": "",
    "Student F_20418_assignsubmission_file_a_1_200_b.py": "f",
    "Student G_20419_assignsubmission_file/task 2/a-1.py": "g",
    "Default group_assignsubmission_file/program.py": "group",
}
TIDY = {
    "week_1_program.py": "w",
    "lab_1_2_al.PY": "l",
    "bo/src/a.py": "b",
    "cy.zip": zipped({"a.py": "c"}),
    "di/work.zip": zipped({"in.zip": zipped({"a.py": "d"})}),
    "ed.py.txt": "e",
    "Fay Bonus/program.py": "f",
    "hw_2_2025_gus.py": "g",
}


def contents(student):
    with unpacked("al", student.files) as work:
        return {f.name: f.path.read_text() for f in work.files if f.path.suffix != ".zip"}


SMALL = Contest(0, 20, 3, (7,), (2, 2))


def sheet(out):
    """Give the students' rows, each by its columns' names."""
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def mark(folder, *options, out="out", workers=False):
    return run(
        "focdle", "mark", folder / "c", "--out", folder / out, *QUICK, *options, workers=workers
    )


def colours(out):
    return {row["student"]: row["set_colors"] for row in sheet(out)}


def logs(folder, name):
    """Write a program that notes each import, and waits there for as long as it is told to."""
    log, hold = (repr(str(folder / f"{name}.{kind}")) for kind in ("log", "hold"))
    waiting = f"while os.path.exists({hold}): time.sleep(0.05)"
    return f"import os, time\nopen({log}, 'a').close()\n{waiting}\n{WRONG}"


def stop_at_c(folder, stop):
    """Stop a run when `a` and `b` are done and `c` is not, and give the command's status."""
    write_files(folder, {f"c/{name}.py": logs(folder, name) for name in "abc"} | {"c.hold": ""})
    command = ["focdle", "mark", folder / "c", "--out", folder / "out", *QUICK]
    saved = (folder / "out" / ".unfinished").glob
    status = stop(
        command,
        lambda: (
            (folder / "c.log").exists() and sum(bool(p.stat().st_size) for p in saved("*")) == 2
        ),
    )
    for file in [*folder.glob("*.log"), folder / "c.hold"]:
        file.unlink()
    return status


def kill(command, is_under_way):
    with psutil.Popen([sys.executable, "-m", *map(str, command)]) as process:
        assert wait_for(is_under_way)
        family = process.children(recursive=True)
        process.kill()
    psutil.wait_procs(family, 1)


@contextmanager
def under_way(folder, *options):
    """Start marking in another process, and wait until it imports the file that logs as `a`."""
    command = [sys.executable, "-m", "focdle", "mark", "c", "--out", "out", *QUICK, *options]
    with psutil.Popen(command, cwd=folder, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            assert wait_for((folder / "a.log").exists)
            yield process
        finally:
            (folder / "a.hold").unlink()
            process.message = process.communicate(timeout=60)[1]


def looked_at(done):
    """Give each listed student's doubts, from the end of the summary."""
    found = {}
    for names, doubt in re.findall(r"(?m)^    (.*?): (.*)\.$", done.stdout.partition("Look at")[2]):
        for name in re.sub(r" \(id \w+\)", "", names).split(", "):
            found[name] = f"{found[name]} | {doubt}" if name in found else doubt
    return found


def marked(tmp_path, files):
    write_files(tmp_path, {"c.zip": zipped({f"al/{n}": files[n] for n in files} | {"bo.py": ""})})
    return mark_student(SMALL, find_students(tmp_path / "c.zip").students[0])


def assert_the_right_ones_agree(folder, works, *, workers=False):
    """Mark a zipped class of those that are right, and give their names."""
    right = [student for student, files in works.items() if is_right(files, "final")]
    files = {f"{s}/{name}": content for s in right for name, content in works[s].items()}
    write_files(folder, {"c": zipped(files)})
    assert mark(folder, workers=workers).returncode == 0
    assert colours(folder / "out") == dict.fromkeys(right, "agrees")
    return right

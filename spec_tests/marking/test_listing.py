"""What a tutor is told to look at once the code has run, and what the student is told."""

import pytest

from focdle.cli.display.summary import to_look_at
from focdle.marking.doubts import Reason
from focdle.marking.students import Student
from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.helpers import WRONG, check
from spec_tests.judge.plain_python import under
from spec_tests.marking.helpers import looked_at, mark, marked, sheet
from spec_tests.marking.kinds import KINDS, RIGHT

pytestmark = pytest.mark.usefixtures("few_cases")


def test_a_package_that_30_students_lack_is_one_line_under_its_reason():
    students = [Student(f"s{number}") for number in range(500)]
    doubts = [{"no file defines it": Reason.NONE_RAN}, *[{"no scipy": Reason.MODULE}] * 30]
    assert list(to_look_at(students, doubts + [{}] * 469)) == [
        "Look at 31 rows:",
        "  A function failed for want of a module:",
        f"    {', '.join(f's{number}' for number in range(1, 31))}: no scipy.",
        "  Something was handed in, but none of it ran:",
        "    s0: no file defines it.",
    ]


def test_on_canvas_a_renamed_copy_and_typed_text_are_listed_and_one_package_is_one_line(tmp_path):
    files = {"al_7_100_program.py": WRONG, "al_7_101_program-1.py": RIGHT, "bo_8_text.html": ""}
    files |= under("cy_9_102_", KINDS["a package"].files)
    files |= under("di_6_103_", KINDS["a package in a call"].files)
    write_files(tmp_path, {"c": zipped(files)})
    done = mark(tmp_path)
    assert "\n    cy (id 9), di (id 6): scipy_ is missing" in done.stdout
    assert sorted(looked_at(done)) == ["al", "bo", "cy", "di"]
    assert "program-1.py does better than" in looked_at(done)["al"]


@pytest.mark.parametrize("other", ["program (1).py", "Task 3/program.py"])
def test_check_and_the_feedback_name_a_version_that_agrees(tmp_path, other):
    files = {"Task 2/program.py" if "/" in other else "program.py": WRONG, other: RIGHT}
    feedback = "\n".join(marked(tmp_path, files).feedback)
    for said in (feedback, check(tmp_path / "own", files, ".").stdout.replace("\\", "/")):
        assert ("set_colors: differs" in said, f"{other} agrees. Delete or" in said) == (True, True)


def test_a_stronger_guesser_that_did_not_count_is_listed(tmp_path):
    plain = "import hidden\ndef create_better_guess(rows, n): return hidden.create_guess(rows, n)"
    slow = plain.replace("return", "return '1' * n if len(rows) < 4 else")
    (doubt,) = marked(tmp_path, {"program.py": slow, "final.py": plain}).doubts
    assert doubt == "c.zip/al/final.py does better than c.zip/al/program.py, which counted"


def test_a_rows_notes_start_with_its_fault_and_say_nothing_of_a_missing_bonus(tmp_path):
    files = {"c/al.py": f"{WRONG}input()", "c/bo/program.py": RIGHT, "c/cy/.DS_Store": ""}
    write_files(tmp_path, files)
    assert looked_at(mark(tmp_path)) == {}
    rest = "no file defines create_secret or passes_restrictions or create_guess"
    assert [row[-1] for row in sheet(tmp_path / "out")[1:]] == [
        f"set_colors returns the wrong kind of value | {rest}",
        rest,
        "no file was handed in",
    ]


@pytest.mark.parametrize("folders", [["Q1", "Q2"], ["Part_1", "Part_2"], ["secret", "colours"]])
def test_a_folder_for_each_task_is_no_doubt(tmp_path, folders):
    """A later question may have a copy of an earlier one's function."""
    first = "def create_secret(n): pass\n"
    second = WRONG if "colours" in folders else first + WRONG
    files = {f"c/al/{folders[0]}/program.py": first, f"c/al/{folders[1]}/program.py": second}
    write_files(tmp_path, files | {"c/bo/program.py": ""})
    assert "Look at" not in run("focdle", "mark", tmp_path / "c", "--list").stdout

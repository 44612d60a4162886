"""What a tutor is told to look at once the code has run, and what the student is told."""

from dataclasses import replace
from textwrap import indent

import pytest

from focdle.cli.display.summary import to_look_at
from focdle.judge.laws import TASKS
from focdle.marking.doubts import Reason
from focdle.marking.students import Student
from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.helpers import WRONG, check
from spec_tests.judge.plain_python import under
from spec_tests.marking.helpers import looked_at, mark, marked, sheet
from spec_tests.marking.kinds import KINDS, RIGHT, starting

pytestmark = pytest.mark.usefixtures("few_cases")


def test_a_package_that_30_students_lack_is_one_line_under_its_reason():
    students = [Student(f"s{number}") for number in range(500)]
    doubts = [{"no file defines it": Reason.STUCK}, *[{"no scipy": Reason.STUCK}] * 30]
    assert list(to_look_at(students, doubts + [{}] * 469)) == [
        "Look at 31 rows:",
        "  A function never answered, or lacked a name, a module or a file:",
        f"    {', '.join(f's{number}' for number in range(1, 31))}: no scipy.",
        "    s0: no file defines it.",
    ]


def test_functions_that_fail_for_one_cause_share_one_doubt_and_one_note(tmp_path):
    found = marked(tmp_path, {"a.py": f"{WRONG}def create_better_guess(rows, n)\n"})
    cause = "a.py cannot be loaded: SyntaxError: expected ':' (a.py, line 2)"
    assert list(found.doubts) == [f"set_colors, create_better_guess did not load: {cause}"]
    assert found.asides == ["no file defines create_secret or passes_restrictions or create_guess"]


def test_a_guesser_that_does_not_load_is_not_said_to_have_crashed(tmp_path):
    write_files(tmp_path, {"c/al.py": "def create_better_guess(rows, n)", "c/bo.py": RIGHT})
    assert "crashed" not in looked_at(mark(tmp_path))["al"]


@pytest.mark.parametrize(("length", "is_listed"), [(7, True), (9, False)])
def test_a_hang_is_noted_and_is_listed_if_nothing_came_first(
    tmp_path, monkeypatch, length, is_listed
):
    monkeypatch.setitem(TASKS, "set_colors", replace(TASKS["set_colors"], seconds=0.3))
    found = marked(tmp_path, {"a.py": starting(f"while len(secret) == {length}: pass")})
    assert found.cells[1] == ["hung", *["the logic was not judged"] * is_listed]
    assert bool(found.doubts) == is_listed


def test_a_version_that_counts_and_never_answers_is_listed_beside_one_that_is_wrong(tmp_path):
    doubts = marked(tmp_path, {"a.py": WRONG, "b.py": starting("random")}).doubts
    (doubt,) = (doubt for doubt in doubts if doubts[doubt] == Reason.STUCK)
    assert ("name 'random'" in doubt, "(b.py, line 4)" in doubt) == (True, True)


def test_what_the_code_said_is_text_in_a_note(tmp_path):
    code = "def set_colors(s, g): raise ValueError('\\x1b[31m;=SUM(A1)')"
    write_files(tmp_path, {"c/al.py": code, "c/bo.py": "def set_colors(s, g): return ';@A1'"})
    done = mark(tmp_path)
    al, bo = sheet(tmp_path / "out")
    assert (";'=SUM" in al["notes"], ";'=SUM" in al["set_colors_note"]) == (True, True)
    assert (bo["set_colors_note"], "\x1b" in "".join(al.values()) + done.stdout) == (
        "always returns ';'@A1'; the logic was not judged",
        False,
    )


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


def test_a_rows_notes_have_no_fault_and_say_nothing_of_a_missing_bonus(tmp_path):
    files = {"c/al.py": f"{WRONG}input()", "c/bo/program.py": RIGHT, "c/cy/.DS_Store": ""}
    write_files(tmp_path, files)
    assert looked_at(mark(tmp_path)) == {}
    rest = "no file defines create_secret or passes_restrictions or create_guess"
    assert [row["notes"] for row in sheet(tmp_path / "out")] == [
        rest,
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


@pytest.mark.parametrize(
    "program", [RIGHT.replace("colors", "colours"), "from a import set_colors"]
)
def test_a_function_that_was_written_is_not_also_called_undefined(tmp_path, program):
    found = marked(tmp_path, {"program.py": program})
    assert len(found.doubts) == 1
    assert found.asides == ["no file defines create_secret or passes_restrictions or create_guess"]


def test_if_a_file_gives_no_function_its_row_has_the_error(tmp_path):
    found = marked(tmp_path, {"program.py": indent(RIGHT, "  ")})
    assert "IndentationError" in found.asides[-1]
    assert "".join(found.feedback).count("IndentationError") == 1


def test_a_function_that_is_defined_again_has_each_line_named_and_says_which_counts(tmp_path):
    found = marked(tmp_path, {"a.py": "def set_colors(s, g): pass\n\n" * 3})
    assert "It is defined on lines 1, 3 and 5 of a.py. Only the last counts" in str(found.feedback)
    assert found.doubts == {"set_colors is defined on lines 1, 3 and 5 of a.py": Reason.REPEATED}


def test_a_file_that_defines_nothing_of_ours_has_its_error_in_the_notes_only_then(tmp_path):
    nothing = marked(tmp_path, {"a.py": "set_colors_later = 1 / 0\n# set_colors"})
    something = marked(tmp_path, {"a.py": f"{RIGHT}\n1 / 0"})
    assert ["ZeroDivisionError" in str(found.asides) for found in (nothing, something)] == [
        True,
        False,
    ]

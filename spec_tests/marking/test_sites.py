"""The sites' names that can be read in more than one way."""

import pytest

from focdle.judge.work import unpacked
from focdle.marking.students import find_students
from spec_tests.helpers import write_files, zipped

OTHERS = ["bo_1003_55502_program.py", "cy_1005_55503_program.py"]
ATTEMPT = "_attempt_2025-03-14-09-26-53"


@pytest.fixture
def read(tmp_path):
    def read(files):
        write_files(tmp_path, files if isinstance(files, dict) else dict.fromkeys(files, ""))
        return find_students(tmp_path)

    return read


@pytest.mark.parametrize(
    ("handed_in", "asked_for"),
    [
        ("table-1.txt.gz", "table.txt.gz"),
        ("table-12.tar.bz2", "table.tar.bz2"),
        ("table-1", "table"),
        ("v1.2-1.txt", "v1.2.txt"),
        ("v-1.2.txt", "v-1.2.txt"),
    ],
)
def test_canvas_numbers_a_name_before_all_of_its_extensions(read, handed_in, asked_for):
    with unpacked("ann", read([f"ann_1002_55504_{handed_in}"]).students[0].files) as work:
        assert {path.name for path in (work.root / "ann").iterdir()} == {handed_in, asked_for}


@pytest.mark.parametrize(
    ("entry", "student"),
    [
        ("ann_late_1002_55501_a.py", ("ann", "1002", True)),
        ("ann_LATE_1002_55501_a.py", ("ann", "1002", True)),
        ("ann_slate_1002_55501_a.py", ("ann_slate", "1002", False)),
        ("48213_question_881_55509_a.py", ("48213", "48213", False)),
        ("_48213_question_881_55509_a.py", ("48213", "48213", False)),
        ("a_team_2_1004_55507_a.py", ("a_team_2", "1004", False)),
    ],
)
def test_a_canvas_name_gives_the_student_their_id_and_whether_they_were_late(read, entry, student):
    first = read([entry, *OTHERS]).students[0]
    assert (first.name, first.id, first.is_late) == student
    assert ([upload.parts for upload in first.files], first.doubts) == ([("a.py",)], [])


def test_a_name_that_nothing_in_the_download_settles_says_so(read):
    (student,) = read(["team_2_1004_55507_program.py"]).students
    assert "is ambiguous, as the id could be 2 or 1004" in student.doubts[0]


@pytest.mark.parametrize("names", [["ann_1002_55501_program.py", *OTHERS], ["ann.py", "bo.py"]])
def test_a_download_that_was_left_beside_its_files_is_skipped_and_listed(read, names):
    files = dict.fromkeys(names, "")
    roll = read(files | {"submissions.zip": zipped(files)})
    assert len(roll.students) == len(names)
    assert roll.skipped == [f"submissions.zip: {len(names)} of its entries are also beside it"]


def test_a_dot_may_stand_in_for_a_first_name_on_moodle(read):
    roll = read([". Sari_20418_assignsubmission_file/a.py", ".git/a.py"])
    assert [(student.name, student.id) for student in roll.students] == [(". Sari", "20418")]


@pytest.mark.parametrize("usernames", [["s_1001", "s_1002"], ["ann_lee"]])
@pytest.mark.parametrize("has_receipts", [True, False])
def test_blackboards_receipt_gives_the_username_and_without_it_that_is_a_guess(
    read, usernames, has_receipts
):
    files = {f"Project_2_{name}{ATTEMPT}_a.py": "" for name in usernames}
    for name in usernames if has_receipts else []:
        files[f"Project_2_{name}{ATTEMPT}.txt"] = f"Name: A (B) C ({name})\nAssignment: Project 2"
    students = read(files).students
    guesses = ["is a guess" in "".join(student.doubts) for student in students]
    assert guesses == [not has_receipts] * len(usernames)
    assert ([student.id for student in students] == usernames) == has_receipts


def test_a_receipt_that_does_not_settle_the_username_is_not_called_absent(read):
    (student,) = read({f"Project_2_ann{ATTEMPT}.txt": "Name: Ann (1234567)"}).students
    assert "is ambiguous and its receipt does not settle it" in student.doubts[0]


@pytest.mark.parametrize("word", ["poging", "intento", "lần thử", "尝试"])
def test_blackboard_may_have_any_word_before_the_time(read, word):
    ends = ["13-09-26-53_a.py", "14-09-26-53_a.py", "14-09-26-53_b.py"]
    roll = read([f"P2_{name}_{word}_2025-03-{end}" for name in ("ann", "bo") for end in ends])
    assert roll.site.name == "Blackboard"
    assert [(s.id, len(s.files), s.doubts) for s in roll.students] == [
        ("ann", 2, []),
        ("bo", 2, []),
    ]

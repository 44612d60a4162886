"""Who is in a class as it is downloaded, and what becomes of each one's files."""

import pytest

from focdle.judge import uploads
from focdle.judge.uploads import unpacked
from focdle.marking.students import find_students
from spec_tests.helpers import snapshot, write_files, zipped

CODE = "def set_colors(s, g): pass"
SITES = {
    "studenta_1002_55502_program-1.py": "new",
    "studenta_1002_55501_program.py": "old",
    "studenta_1002_55503_my_helper-2.py": "helper",
    "studenta_2002_55504_program.py": "namesake",
    "studentb_LATE_1003_55510_work.zip": zipped({"a.py": "zipped"}),
    "anon_4f2Ab_55520_program.py": "anon",
    "LATE_anon_9Qk1z_55521_program.py": "late anon",
    "studentc_1004_text.html": "",
    "studentd_LATE_1005_link.html": "",
    "Student E_20417_assignsubmission_file_/program.py": "e",
    "Student E_20417_assignsubmission_onlinetext_/onlinetext.html": "",
    "Student F_20418_assignsubmission_file_program.py": "f",
    "Student G_20419_assignsubmission_file/task 2/a-1.py": "g",
}
ON_SITES = [
    ("Student E", "20417", False, {"program.py": "e"}),
    ("Student F", "20418", False, {"program.py": "f"}),
    ("Student G", "20419", False, {"task 2/a-1.py": "g"}),
    ("anon", "4f2Ab", False, {"program.py": "anon"}),
    ("anon", "9Qk1z", True, {"program.py": "late anon"}),
    ("studenta", "1002", False, {"program.py": "new", "my_helper.py": "helper"}),
    ("studenta", "2002", False, {"program.py": "namesake"}),
    ("studentb", "1003", True, {"work.zip/a.py": "zipped"}),
    ("studentc", "1004", False, {}),
    ("studentd", "1005", True, {}),
]
TIDY = {
    "week_1_program.py": "w",
    "lab_1_2_al.PY": "l",
    "bo/src/a.py": "b",
    "cy.zip": zipped({"a.py": "c"}),
    "di/work.zip": zipped({"in.zip": zipped({"a.py": "d"})}),
    "ed.py.txt": "e",
}
IN_TIDY = [
    ("bo", "", False, {"src/a.py": "b"}),
    ("cy", "", False, {"cy.zip/a.py": "c"}),
    ("di", "", False, {"work.zip/in.zip/a.py": "d"}),
    ("ed", "", False, {"ed.py.txt": "e"}),
    ("lab_1_2_al", "", False, {"lab_1_2_al.PY": "l"}),
    ("week_1_program", "", False, {"week_1_program.py": "w"}),
]


def contents(student):
    with unpacked(student.files) as work:
        return {f.name: f.path.read_text() for f in work.files if f.path.suffix != ".zip"}


def roll(path):
    students, skipped = find_students(path)
    return [(s.name, s.id, s.is_late, contents(s)) for s in students], skipped


@pytest.fixture
def as_zip(tmp_path):
    def write(files):
        write_files(tmp_path, {"class.zip": zipped(files)})
        return tmp_path / "class.zip"

    return write


@pytest.mark.parametrize(("files", "students"), [(SITES, ON_SITES), (TIDY, IN_TIDY)])
def test_a_class_is_the_same_as_a_folder_or_a_zip_however_it_is_wrapped(
    tmp_path, as_zip, files, students
):
    write_files(tmp_path / "folder", files)
    assert roll(tmp_path / "folder") == roll(as_zip(files)) == (students, [])
    wrapped = {f"./all/{name}".replace("/", "\\"): files[name] for name in files}
    clutter = {"all/": "", "__MACOSX/all/._x.py": "", "all/Thumbs.db": "", "read me.txt": ""}
    found, skipped = roll(as_zip(wrapped | clutter))
    assert found == students
    assert [line.partition(":")[0] for line in skipped] == ["__MACOSX", "Thumbs.db", "read me.txt"]


def test_a_sites_entries_are_found_in_folders_of_several_students(tmp_path):
    write_files(tmp_path, {f"group {int('anon' in name)}/{name}": SITES[name] for name in SITES})
    assert roll(tmp_path) == (ON_SITES, [])


def test_one_students_folder_is_not_taken_for_the_class(tmp_path, as_zip):
    write_files(
        tmp_path / "c", dict.fromkeys(["al/a.py", "al/t_7_100_x.db", "al/t_8_100_x.db"], "")
    )
    assert [s.name for s in find_students(tmp_path / "c")[0]] == ["al"]
    for files in (["al/program.py", "al/helper.py"], ["al/task1/a.py", "al/task2/a.py"]):
        assert [s.name for s in find_students(as_zip(dict.fromkeys(files, "")))[0]] == ["al"]


@pytest.mark.parametrize(
    ("names", "kept", "note"),
    [
        (["program-2.py", "program-1.py"], {"program.py": "1"}, "latest of 2 uploads"),
        (["a.py", "a.py", "a-1.py"], {"a.py": "2"}, "latest of 3 uploads"),
        (["task-1.py", "task-2.py", "task-2-1.py"], {"task-1.py": "0", "task-2.py": "2"}, "latest"),
        (["part-1.py", "part-2.py"], {"part-1.py": "0", "part-2.py": "1"}, "all were kept"),
        (["t-7.txt"], {"t-7.txt": "0", "t.txt": "0"}, ""),
    ],
)
def test_a_numbered_name_is_a_later_upload_unless_it_may_be_another_file(as_zip, names, kept, note):
    files = {f"al_7_{999 + number}_{name}": str(number) for number, name in enumerate(names)}
    (student,), _ = find_students(as_zip(files))
    assert contents(student) == kept
    assert note in "".join(student.notes)


def test_two_entries_of_one_name_and_no_id_get_a_row_each_and_a_note(tmp_path):
    write_files(tmp_path, {"al.py": "", "Al/b.py": "", "bo.py": ""})
    notes = ["".join(student.notes) for student in find_students(tmp_path)[0]]
    assert ["another row has this name" in note for note in notes] == [True, True, False]


def test_a_loose_program_has_the_data_beside_it_that_it_names(tmp_path):
    write_files(tmp_path, {"al.py": "open('t.txt')", "bo.py": "", "t.txt": "", "u.txt": ""})
    students, skipped = roll(tmp_path)
    assert [list(files) for *_, files in students] == [["al.py", "t.txt"], ["bo.py"]]
    assert skipped == ["u.txt: it is no folder, zip or program"]


def test_an_entry_that_would_land_outside_is_named_and_never_written(tmp_path, as_zip):
    escapes = [str(tmp_path / "x.py"), "../x.py", "a\\..\\..\\..\\x.py", "C:/x.py"]
    files = dict.fromkeys(escapes, CODE)
    (_, student), skipped = find_students(as_zip({"al.zip": zipped(files | {"ok.py": ""})} | files))
    with unpacked(student.files) as work:
        assert [path for path in snapshot(work.root.parent) if path.endswith("x.py")] == []
        assert ["would land outside" in note for note in work.notes] == [True] * 4
        assert "al.zip/ok.py" in [file.name for file in work.files]
    assert list(snapshot(tmp_path)) == ["class.zip"]
    assert len(skipped) == 3  # The fourth is a student `a`'s.


def nested(depth):
    return zipped({"w.zip": nested(depth - 1)} if depth > 1 else {"a.py": CODE})


@pytest.mark.parametrize(
    ("files", "refusal"),
    [
        ({"al.zip": zipped({"a.py": CODE, "big": bytes(3_000_000)})}, "over the limit of 2 MB"),
        ({"al/a.py": CODE, "al/big": bytes(3_000_000)}, "over the limit of 2 MB"),
        ({"al.zip": zipped({f"{n}.py": CODE for n in range(1001)})}, "the limit of 1,000 files"),
        ({"al.zip": nested(4)}, "the limit of 3 zips within zips"),
        ({"al.zip": zipped({"a.py": CODE})[:-9]}, "cannot read al.zip as a zip"),
        (
            {"al.zip": zipped({"a.py": CODE}).replace(b"a.py", b"b.py", 1)},
            "cannot read al.zip/a.py",
        ),
        ({f"al/{'x' * 300}.py": CODE}, "cannot read xxx"),
    ],
    ids=["size", "loose size", "entries", "nesting", "cut short", "damaged", "long name"],
)
def test_an_archive_past_a_limit_costs_only_its_student(as_zip, monkeypatch, files, refusal):
    monkeypatch.setattr(uploads, "MAX_BYTES", 2_000_000)
    students, _ = find_students(as_zip(files | {"bo.zip": nested(3)}))
    with unpacked(students[0].files) as work, unpacked(students[1].files) as other:
        assert (work.sources(), len(other.sources()), other.refusals) == ([], 1, [])
        assert refusal in work.refusals[0]

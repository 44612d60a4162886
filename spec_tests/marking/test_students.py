"""Who is in a class as it is downloaded, and what becomes of each one's files."""

from unicodedata import normalize

import pytest

from focdle.judge import folder
from focdle.judge.work import unpacked
from focdle.marking.students import find_students
from spec_tests.helpers import snapshot, write_files, zipped
from spec_tests.marking.helpers import CANVAS, CODE, MOODLE, TIDY, contents

UUID = "3f2b8c1e-9d4a-4e6b-a1c7-0b5d2e8f7a90"
ON_CANVAS = [
    ("anon", "4f2Ab", False, {"program.py": "anon"}),
    ("anon", "9Qk1z", True, {"program.py": "late anon"}),
    ("student_e", "1006", False, {"program.py": "quiz"}),
    ("studenta", "1002", False, {"program.py": "task 1", "program-1.py": "task 2"}),
    ("studenta", "2002", False, {"p2_question_1_2_a.py": "namesake"}),
    ("studentb", "1003", True, {"work.zip/a.py": "zipped"}),
    ("studentc", "1004", False, {}),
    ("studentd", "1005", True, {}),
]
ON_MOODLE = [
    ("Default group", "", False, {"program.py": "group"}),
    ("Student E", "20417", False, {"program.py": "e"}),
    ("Student F", "20418", False, {"a_1_200_b.py": "f"}),
    ("Student G", "20419", False, {"task 2/a-1.py": "g"}),
]
BLACKBOARD = {
    "Project_2_sd41_attempt_2025-03-14-09-26-53_program.py": "new",
    "Project_2_sd41_attempt_2025-03-14-09-26-53.txt": "receipt",
    "Project_2_sd41_attempt_2025-03-13-23-59-59_old.py": "old",
    "Project_2_1234567_attempt_2025-03-14-10-00-00_my_notes.txt": "digits",
    "Project_2_s_d_attempt_2025-03-14-11-00-00.txt": "receipt",
}
ON_BLACKBOARD = [
    ("1234567", "1234567", False, {"my_notes.txt": "digits"}),
    ("s_d", "s_d", False, {}),
    ("sd41", "sd41", False, {"program.py": "new"}),
]
IN_TIDY = [
    ("Fay Bonus", "", False, {"program.py": "f"}),
    ("bo", "", False, {"src/a.py": "b"}),
    ("cy", "", False, {"cy.zip/a.py": "c"}),
    ("di", "", False, {"work.zip/in.zip/a.py": "d"}),
    ("ed", "", False, {"ed.py.txt": "e"}),
    ("hw_2_2025_gus", "", False, {"hw_2_2025_gus.py": "g"}),
    ("lab_1_2_al", "", False, {"lab_1_2_al.PY": "l"}),
    ("week_1_program", "", False, {"week_1_program.py": "w"}),
]


def roll(path):
    _, students, skipped, _ = find_students(path)
    return [(s.name, s.id, s.is_late, contents(s)) for s in students], skipped


@pytest.fixture
def as_zip(tmp_path):
    def write(files):
        write_files(tmp_path, {"class.zip": zipped(files)})
        return tmp_path / "class.zip"

    return write


@pytest.mark.parametrize(
    ("files", "students"),
    [(CANVAS, ON_CANVAS), (MOODLE, ON_MOODLE), (BLACKBOARD, ON_BLACKBOARD), (TIDY, IN_TIDY)],
)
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
    write_files(tmp_path, {f"group {int('anon' in name)}/{name}": CANVAS[name] for name in CANVAS})
    assert roll(tmp_path) == (ON_CANVAS, [])


def test_one_students_folder_is_not_taken_for_the_class(tmp_path, as_zip):
    write_files(
        tmp_path / "c", dict.fromkeys(["al/a.py", "al/t_7_100_x.db", "al/t_8_100_x.db"], "")
    )
    assert [s.name for s in find_students(tmp_path / "c").students] == ["al"]
    for files in (["al/program.py", "al/helper.py"], ["al/task1/a.py", "al/task2/a.py"]):
        assert [s.name for s in find_students(as_zip(dict.fromkeys(files, ""))).students] == ["al"]


def test_the_parts_of_one_answer_are_seen_to_ask_for_each_other_from_inside_a_zip(tmp_path):
    lib = zipped({"const.py": "open('data/g.txt')"})
    write_files(tmp_path, {"al/src/a.py": "", "al/src/lib.zip": lib, "al/data/g.txt": ""})
    assert [student.name for student in find_students(tmp_path).students] == ["al"]


def test_one_students_blackboard_entries_are_one_student_even_with_a_username_of_digits(as_zip):
    times = ["2025-03-13-09-26-53_a.py", "2025-03-14-09-26-53_a.py", "2025-03-14-09-26-53_b.py"]
    site, (student,), *_ = find_students(as_zip({f"P_2_1234_attempt_{t}": t for t in times}))
    assert (site.name, student.id, list(contents(student).values())) == (
        "Blackboard",
        "1234",
        times[1:],
    )
    assert student.notes + student.doubts == [
        "the latest of 2 attempts was marked: 2025-03-14-09-26-53",
        "not marked: P_2_1234_attempt_2025-03-13-09-26-53_a.py",
        "P_2_1234 is ambiguous with no receipt, so the username 1234 is a guess",
    ]


def test_an_entry_that_the_site_did_not_name_is_still_marked_or_listed(as_zip):
    site, students, skipped, _ = find_students(as_zip(CANVAS | {"zed.py": "", "index.html": ""}))
    assert (site.name, students[-1].name, len(students)) == ("Canvas", "zed", len(ON_CANVAS) + 1)
    assert "Canvas did not name this entry" in students[-1].doubts[0]
    assert skipped == ["index.html: it is no folder, zip or program"]


@pytest.mark.parametrize(
    ("names", "alias", "has_note"),
    [
        (["a.py", "a-1.py", "a-2.py"], "0", True),
        (["b.py", "a-2.py"], "1", False),
        (["b.py", f"a-{UUID}.py"], "1", False),
        (["a-2.py", "a-1.py"], "1", True),
        (["a.py", "a.py", "a.py"], "0", True),
    ],
)
def test_canvas_keeps_every_file_and_each_is_found_by_its_first_name(
    as_zip, names, alias, has_note
):
    files = {f"al_7_{999 + n}_{name}": f"{n} {CODE}" for n, name in enumerate(names)}
    (student,) = find_students(as_zip(files)).students
    with unpacked("al", student.files) as work:
        assert sorted(source.path.read_text() for source in work.sources) == list(files.values())
        assert ((work.root / "al" / "a.py").read_text()[0], bool(student.doubts)) == (
            alias,
            has_note,
        )


@pytest.mark.parametrize("name", ["Zoë", "色", "陳", "Иван", "Ørjan", "김민수"])
def test_the_names_in_a_zip_from_macos_are_as_they_were(tmp_path, name):
    raw = normalize("NFD", name).encode()
    data = zipped({f"{'#' * len(raw)}/{'#' * len(raw)}.py": "", "~/a.py": ""})
    write_files(tmp_path, {"c.zip": data.replace(b"#" * len(raw), raw)})
    assert (name, "", False, {f"{name}.py": ""}) in roll(tmp_path / "c.zip")[0]


def test_two_entries_of_one_name_and_no_id_get_a_row_each_and_a_note(tmp_path):
    write_files(tmp_path, {"al.py": "", "Al/b.py": "", "bo.py": ""})
    notes = ["".join(student.doubts) for student in find_students(tmp_path).students]
    assert ["another row has this name" in note for note in notes] == [True, True, False]


def test_a_loose_program_has_the_data_beside_it_that_it_names(tmp_path):
    write_files(tmp_path, {"al.py": "open('t.txt')", "bo.py": "", "t.txt": "", "u.txt": ""})
    students, skipped = roll(tmp_path)
    assert [list(files) for *_, files in students] == [["al.py", "t.txt"], ["bo.py"]]
    assert skipped == ["u.txt: it is no folder, zip or program"]


def test_an_entry_that_would_land_outside_is_named_and_never_written(tmp_path, as_zip):
    escapes = [str(tmp_path / "x.py"), "../x.py", "a\\..\\..\\..\\x.py", "C:/x.py"]
    files = dict.fromkeys(escapes, CODE)
    _, (_, student), skipped, _ = find_students(
        as_zip({"al.zip": zipped(files | {"ok.py": ""})} | files)
    )
    with unpacked("al", student.files) as work:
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
        ({"al/w.zip": zipped({"big": bytes(3_000_000)})}, "w.zip/big would take the work over the"),
        ({"al/0.dat": bytes(3_000_000)}, "0.dat would take the work over the limit"),
        ({f"al/0/{n}.py": "" for n in range(1001)}, "0/999.py, 0/1000.py would take"),
        ({"al/w.zip": nested(4)}, "the limit of 3 zips within zips"),
        ({"al/w.zip": zipped({"a.py": CODE})[:-9]}, "cannot read w.zip as a zip"),
        ({"al/w.zip": zipped({"a.py": CODE}).replace(b"a.py", b"b.py", 1)}, "read w.zip/a.py"),
        ({"al/0.py": "# set_colors\n" * 100_000}, "0.py is over 1 MB"),
    ],
    ids=["size", "loose size", "entries", "nesting", "cut short", "damaged", "table"],
)
def test_a_file_past_a_limit_costs_only_itself(as_zip, monkeypatch, files, refusal):
    monkeypatch.setattr(folder, "MAX_BYTES", 2_000_000)
    al, bo = find_students(as_zip(files | {"al/z.py": CODE, "bo.zip": nested(3)})).students
    with unpacked("al", al.files) as work, unpacked("al", bo.files) as other:
        assert [source.path.name for source in work.sources] == ["z.py"]
        assert (len(other.sources), other.refusals) == (1, [])
        assert refusal in work.refusals[0]


def test_past_20_programs_the_most_needed_are_checked_and_a_note_names_the_rest(as_zip):
    files = {f"al/copy{n:02}.py": CODE for n in range(22)} | {
        "al/a.py": "# set_colors",
        "bo.py": "",
    }
    files |= {"al/program.py": CODE, "al/z.py": "def create_guess(a, n): pass"}
    with unpacked("al", find_students(as_zip(files)).students[0].files) as work:
        kept = [source.path.name for source in work.sources]
        assert (len(kept), kept[0], kept[-2:]) == (20, "copy00.py", ["program.py", "z.py"])
        assert work.notes[0].endswith("copy18.py, copy19.py, copy20.py, copy21.py, a.py")


def test_a_tutors_environment_is_no_student_but_a_student_may_work_in_theirs(tmp_path):
    environment = {"pyvenv.cfg": "", "bin/tool.py": ""}
    files = {f"{home}/{name}": "" for home in ("env", "al") for name in environment}
    write_files(tmp_path, files | {"al/a.py": "", "venv/a.py": ""})
    students, skipped = roll(tmp_path)
    assert students == [(name, "", False, {"a.py": ""}) for name in ("al", "venv")]
    assert skipped == ["env: it is hidden, or made by a system or a tool"]

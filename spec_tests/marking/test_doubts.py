"""A doubt reaches the row, the list and the summary. An ordinary class has none."""

import re
from pathlib import Path
from zipfile import ZIP_STORED

import pytest

from focdle.marking.students import find_students
from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.plain_python import under
from spec_tests.marking.helpers import (
    CANVAS,
    CODE,
    MOODLE,
    TIDY,
    WRONG,
    contents,
    looked_at,
    mark,
    sheet,
)

pytestmark = pytest.mark.usefixtures("few_cases")

ANN, BOB = "Ann_1_assignsubmission_file/a.txt", "Bob_2_assignsubmission_file/a.txt"


def with_a_password(files):
    data = bytearray(zipped(files))
    for header in re.finditer(b"PK\x01\x02", data):
        data[header.start() + 8] |= 1
    return bytes(data)


def two_tutorials(file, code):
    names = ["tuteA/tia", "tuteA/omar", "tuteB/jo", "tuteB/eva"]
    return {name + file: code for name in names}


SEVERAL = dict.fromkeys(["tuteA", "tuteB"], "may hold several students")
IN_THE_LIST = {
    "tutorials": (two_tutorials("/program.py", ""), SEVERAL),
    "tutorials of tasks": (two_tutorials("/Task 2/program.py", ""), SEVERAL),
    "tutorials of zips": (two_tutorials(".zip", zipped({"program.py": ""})), SEVERAL),
    "tutorials of files": (two_tutorials(".py", f"{CODE}("), SEVERAL),
    "two downloads": (
        {"1.zip": zipped({ANN: "a", BOB: "old"}), "2.zip": zipped({ANN: "a", BOB: "new"})},
        {"Bob": "1.zip/Bob_2_assignsubmission_file was marked, and not 2.zip/Bob_2_"},
    ),
    "a later helper": (
        {"al_7_100_helpers.py": "", "al_7_101_helpers-1.py": ""},
        {"al": "asks for helpers.py gets helpers.py, and not helpers-1.py"},
    ),
    "a password": (
        {"al.zip": with_a_password({"a.py": "1"}), "bo/a.txt": ""},
        {"al": "al.zip/a.py: it has a password"},
    ),
    "Shift-JIS": (
        {"al.zip": zipped({"##.py": WRONG}).replace(b"##", "表".encode("shift_jis")), "bo/a": ""},
        {"al": "is not in UTF-8"},
    ),
    "a download beside its files": (
        {ANN: "a", BOB: "old", "2.zip": zipped({ANN: "a", BOB: "new"})},
        {"Bob": "Bob_2_assignsubmission_file was marked, and not 2.zip/Bob_2_"},
    ),
    "a student or a class": (
        {"al/plot.py": "", "al/rules.py": ""},
        dict.fromkeys(["plot", "rules"], "al was read as a class"),
    ),
    "a class or a student": ({"al/a.txt": "", "al/b.txt": ""}, {"al": "read as one student"}),
}


@pytest.mark.parametrize("case", IN_THE_LIST)
def test_a_doubt_is_in_the_list_the_row_and_the_summary(tmp_path, case):
    files, expected = IN_THE_LIST[case]
    write_files(tmp_path / "c", files)
    listed, marked = run("focdle", "mark", tmp_path / "c", "--list"), mark(tmp_path)
    rows = {row["student"]: row for row in sheet(tmp_path / "out")}
    assert list(looked_at(listed)) == list(expected)
    for name, doubt in looked_at(listed).items():
        assert expected[name] in doubt
        assert doubt in looked_at(marked)[name]
        assert doubt in rows[name]["notes"]
        assert f"  Note: {doubt}." in listed.stdout
    assert case != "Shift-JIS" or rows["al"]["set_colors"] == "error"  # It was run.


def test_an_ordinary_class_has_no_row_to_look_at(tmp_path):
    own = {f"gil/Task {n}/program.py": CODE for n in (1, 2)} | {"gil/Task 2/old.py": CODE}
    own |= {"hal/src/a.py": CODE, "hal/tests/test_a.py": "set_colors(1, 2)", "hal/.git/a.py": CODE}
    for number, files in enumerate([CANVAS, MOODLE, TIDY | own]):
        write_files(tmp_path, {f"{number}.zip": zipped(under("all/", files))})
        assert "Look at" not in run("focdle", "mark", tmp_path / f"{number}.zip", "--list").stdout


def test_each_link_to_a_folder_is_followed_and_one_that_leads_nowhere_is_listed(tmp_path):
    write_files(tmp_path, {"c/zoe/a.txt": "z", "c/al/a.txt": "a", "data/t.txt": "t"})
    links = {"cat": "zoe", "zoe/data": "../../data", "al/data": "../../data", "di": "nowhere"}
    try:
        for name, target in (links | {"al/up": "..", "loop": "."}).items():
            (tmp_path / "c" / name).symlink_to(target, target_is_directory=True)
    except OSError:
        pytest.skip("on Windows, a link needs Developer Mode")
    if not (tmp_path / "c" / "cat").is_symlink():
        pytest.skip("this system makes no links")
    _, students, skipped, _ = find_students(tmp_path / "c")
    assert {student.name: contents(student) for student in students} == {
        name: {"a.txt": text, "data/t.txt": "t"}
        for name, text in zip(["al", "cat", "zoe"], "azz", strict=True)
    }
    assert students[0].doubts[0].endswith("up: it is a link that leads back to a folder above it")
    assert [line[:31] for line in skipped] == [
        "di: it is a link that leads now",
        "loop: it is a link that leads b",
    ]


def test_a_folder_that_cannot_be_read_has_the_cause_in_its_row(tmp_path, monkeypatch):
    def iterdir(path, real=Path.iterdir):
        if path.name == "al":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    write_files(tmp_path, {"c/al/a.py": "", "c/bo/a.txt": ""})
    monkeypatch.setattr(Path, "iterdir", iterdir)
    cause = f"cannot read {tmp_path / 'c' / 'al'}: Permission denied"
    assert looked_at(mark(tmp_path)) == {"al": cause, "bo": "only a.txt was handed in"}
    assert "no file was handed in" not in sheet(tmp_path / "out")[0]["notes"]


def test_a_file_with_a_bad_checksum_is_left_out_whole(tmp_path):
    program = "import os, focdle\ndef set_colors(s, g):\n"
    program += "    return focdle.set_colors(s, g) * (not os.path.exists('cache.txt'))"
    work = zipped({"a.py": program, "cache.txt": "sound"}, ZIP_STORED).replace(b"sound", b"s0und")
    write_files(tmp_path, {"c/al.zip": work, "c/bo/a.txt": ""})
    assert "cannot read al.zip/cache.txt: Bad CRC" in looked_at(mark(tmp_path))["al"]
    assert sheet(tmp_path / "out")[0]["set_colors"] == "agrees"


@pytest.mark.parametrize("name", ["work.tar.gz", "work.tar", "work.7z", "program.py.gz", "A.RAR"])
def test_an_archive_that_we_do_not_open_is_called_that(tmp_path, name):
    write_files(tmp_path, {f"c/al/{name}": f"\0\0\n{CODE}", "c/bo/a.txt": "", "c/cy.tgz": ""})
    cause = ": we do not open that kind of archive, so unpack it or hand in a zip"
    for given in (tmp_path / "c" / "al", tmp_path / "c" / "al" / name):
        done = run("focdle", "check", given)
        assert (done.returncode, name + cause in done.stderr) == (2, True)
    done = mark(tmp_path)
    assert looked_at(done) == {"al": name + cause, "bo": "only a.txt was handed in"}
    assert "cy.tgz" + cause in done.stdout


def test_a_download_with_a_password_is_no_students_fault(tmp_path):
    write_files(tmp_path, {"c": with_a_password({"al.py": CODE, "bo.py": CODE})})
    done = mark(tmp_path)
    assert (done.returncode, done.stderr.endswith("c: it has a password\n")) == (2, True)

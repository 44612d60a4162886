"""What was handed in is listed and read."""

import struct
import sys
from pathlib import Path
from zipfile import ZipInfo
from zlib import crc32

import pytest

from focdle.judge import uploads
from spec_tests.helpers import write_files, zipped
from spec_tests.judge.helpers import RIGHT, check

pytestmark = pytest.mark.usefixtures("few_cases")


def test_a_search_goes_on_past_a_folder_that_it_may_not_read(tmp_path, monkeypatch):
    write_files(tmp_path, {"locked/a.py": "def f(): 0", "open/1/2/3/4/b.py": "def f(): 0"})

    def iterdir(path, real=Path.iterdir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    found = uploads.uploads_in(tmp_path)
    assert [upload.parts[-1] for upload in found if upload.size] == ["b.py"]
    refusals = [upload.refusal for upload in found if upload.fault]
    assert refusals == [f"cannot read {tmp_path / 'locked'}: Permission denied"]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="before 3.12, zipfile ignores that field")
def test_a_name_in_the_unicode_path_field_is_read(tmp_path):
    old, name = "Søren/æ.txt".encode("cp850"), "Søren/æ.txt"
    entry = ZipInfo("#" * len(old))
    entry.extra = (
        struct.pack("<HHBL", 0x7075, 5 + len(name.encode()), 1, crc32(old)) + name.encode()
    )
    write_files(tmp_path, {"c.zip": zipped([(entry, "")]).replace(entry.filename.encode(), old)})
    with uploads.reading():
        (found,) = uploads.unzipped(uploads.upload_at(tmp_path / "c.zip"))
    assert found.parts == ("Søren", "æ.txt")


@pytest.mark.parametrize("name", ["table.gz", "table_7.json.xz", "tables.tar.gz"])
def test_an_archive_that_the_code_reads_gets_no_note_and_another_does(tmp_path, name):
    files = {"a.py": f"open({name!r}).close()\n{RIGHT}", name: "", "more.rar": ""}
    (note,) = check(tmp_path, files, ".").stderr.splitlines()
    assert note.startswith("more.rar: we do not open")

"""What was handed in is listed and read."""

from pathlib import Path

from focdle.judge import uploads
from spec_tests.helpers import write_files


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

"""A run that is stopped goes on. One that cannot go on safely stops, and says why."""

import errno
import signal
import sys

import pytest

from focdle.marking import unfinished
from spec_tests.helpers import (
    interrupt,
    snapshot,
    write_files,
    zipped,
)
from spec_tests.marking.helpers import RIGHT, WRONG, colours, kill, logs, mark, stop_at_c, under_way

pytestmark = pytest.mark.usefixtures("few_cases")


def imported(folder):
    return sorted(path.stem for path in folder.glob("*.log"))


def test_a_killed_run_goes_on_and_ends_as_one_that_was_never_stopped(tmp_path):
    stop_at_c(tmp_path, kill)
    write_files(tmp_path, {"c/b.py": logs(tmp_path, "b").replace("1 / 0", "1 + 0")})
    assert "Going on from a stopped run: 1 of 3" in mark(tmp_path).stderr
    assert imported(tmp_path) == ["b", "c"]
    assert mark(tmp_path, out="whole").stderr == ""
    assert snapshot(tmp_path / "out") == snapshot(tmp_path / "whole")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize("change", ["version", pytest.param("seed", marks=pytest.mark.exhaustive)])
def test_ctrl_c_keeps_the_old_marks_and_a_change_marks_everyone_again(
    tmp_path, monkeypatch, change
):
    write_files(tmp_path, {"out/marks.csv": "edited"})
    assert stop_at_c(tmp_path, lambda *how: interrupt(*how, signal.SIGINT)) == 130
    assert (tmp_path / "out" / "marks.csv").read_text() == "edited"
    if change == "version":
        monkeypatch.setattr(unfinished, "version", lambda _: "0.1")
    assert "Marking everyone again" in mark(tmp_path, "--seed", int(change == "seed")).stderr
    assert imported(tmp_path) == ["a", "b", "c"]
    left = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert left == ["earlier-1", "feedback", "marks.csv", "settings.json"]


def test_a_garbled_result_counts_as_not_done_and_a_killed_run_leaves_no_lock(tmp_path):
    stop_at_c(tmp_path, kill)
    zeroed, edited = (tmp_path / "out" / ".unfinished").glob("*")
    zeroed.write_bytes(bytes(zeroed.stat().st_size))
    edited.write_bytes(edited.read_bytes().replace(b"error", b"agrees"))
    assert mark(tmp_path).returncode == 0
    assert colours(tmp_path / "out") == dict.fromkeys("abc", "error")


@pytest.mark.parametrize("is_zipped", [True, False])
def test_a_download_that_is_saved_again_stops_the_run_and_leaves_no_wrong_result(
    tmp_path, is_zipped
):
    def save(files):
        write_files(tmp_path, {"c": zipped(files)} if is_zipped else {})
        write_files(tmp_path / "c", {} if is_zipped else files)

    held = {"a.py": logs(tmp_path, "a"), "b.py": logs(tmp_path, "a")}
    save(held | {"c.py": RIGHT, "d.py": WRONG})
    write_files(tmp_path, {"a.hold": ""})
    with under_way(tmp_path) as process:
        save({"0.py": RIGHT} | held | {"c.py": WRONG, "d.py": RIGHT})
    assert "has changed since the run began" in process.message
    assert (process.returncode, list(snapshot(tmp_path / "out"))[:1]) == (2, [".unfinished"])
    mark(tmp_path)
    assert list(colours(tmp_path / "out").values()) == ["agrees", *["error"] * 3, "agrees"]


@pytest.mark.parametrize("late", ["b/a.py", "a/data.txt"])
def test_a_download_that_grows_stops_the_run(tmp_path, late):
    (path := tmp_path / "c" / late).parent.parent.mkdir()
    arrive = (
        f"import os\nos.makedirs({str(path.parent)!r}, exist_ok=True); open({str(path)!r}, 'w')"
    )
    write_files(tmp_path, {"c/a/a.py": f"{arrive}\n{WRONG}"})
    done = mark(tmp_path)
    assert (done.returncode, "has changed since the run began" in done.stderr) == (2, True)
    assert not (tmp_path / "out" / "marks.csv").exists()


def test_a_download_that_is_only_looked_at_has_not_changed(tmp_path):
    look = f"""import os
os.chdir({str(tmp_path / "c")!r}); os.chmod("a/a.py", 0o700)
for name in (".DS_Store", "a/.DS_Store", "a/.a.py.swp"): open(name, "a").write("x")
"""
    write_files(tmp_path, {"c/a/a.py": look + WRONG, "c/a/.DS_Store": ""})
    assert mark(tmp_path).returncode == 0
    assert (tmp_path / "c" / "a" / ".DS_Store").read_text()


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOLCK])
def test_a_share_with_no_locks_is_named(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "no locks")

    monkeypatch.setattr(pytest.importorskip("fcntl", reason="it needs flock"), "flock", refuse)
    write_files(tmp_path, {"c/a.py": WRONG})
    done = mark(tmp_path)
    assert done.returncode == 2
    assert f"{tmp_path / 'out'} cannot hold a lock: give a local folder" in done.stderr


def test_a_second_run_on_the_same_folder_is_refused_and_the_first_goes_on(tmp_path):
    write_files(tmp_path, {"c/a.py": logs(tmp_path, "a"), "a.hold": ""})
    with under_way(tmp_path) as first:
        second = mark(tmp_path)
    assert (first.returncode, second.returncode) == (0, 2)
    assert "another run is writing to" in second.stderr
    assert colours(tmp_path / "out") == {"a": "error"}


def test_a_run_deletes_only_what_it_made(tmp_path):
    theirs = [".lock", ".unfinished/todo.txt", ".unfinished/results/a.json", ".unfinished/moving"]
    write_files(tmp_path / "out", dict.fromkeys(theirs, "mine"))
    before = snapshot(tmp_path / "out")
    write_files(tmp_path, {"c/a.py": WRONG, "c/b.py": WRONG})
    assert mark(tmp_path).stderr == ""
    assert {k: v for k, v in snapshot(tmp_path / "out").items() if k.startswith(".")} == before

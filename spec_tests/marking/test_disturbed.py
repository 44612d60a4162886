"""Nothing outside the work matters: a pause, another student, another run or a new download."""

import errno
import sys
import time
from contextlib import contextmanager, suppress
from queue import Empty
from subprocess import PIPE
from unittest.mock import Mock

import psutil
import pytest

from focdle.judge.runner.process import Child
from focdle.marking.publish import publish
from spec_tests.helpers import snapshot, wait_for, write_files, zipped
from spec_tests.marking.test_faults import QUICK, RIGHT, WRONG, colours, kill, logs, mark, stop_at_c
from spec_tests.marking.test_mark import sheet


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


def test_pauses_of_the_whole_run_are_charged_to_nobody(tmp_path):
    """Each pause is as long as the time limit, and comes in the middle of a guess."""
    log, hold = (repr(str(tmp_path / name)) for name in ("a.log", "a.hold"))
    guesser = f"""import os, sys, time, focdle
def create_better_guess(rows, n):
    if n == 11 and not hasattr(sys, "is_begun"):  # Only the contest starts at this difficulty.
        with open({log}, "a") as log: log.write("x")
        while os.path.exists({hold}): time.sleep(0.01)
    sys.is_begun = True
    return focdle.create_guess(rows, n)
"""
    write_files(tmp_path, {"c/a.py": guesser, "a.hold": ""})
    with under_way(tmp_path, "--time-limit", "3") as process:
        family = [process, *process.children(recursive=True)]
        for _ in range(8):
            for act in (psutil.Process.suspend, psutil.Process.resume):
                for member in family:
                    with suppress(psutil.NoSuchProcess):
                        act(member)
                time.sleep(0.5 if act is psutil.Process.suspend else 0.01)
    row = sheet(tmp_path / "out")[1]
    assert (process.returncode, row[5], row[7]) == (0, "agrees", "1")
    assert (tmp_path / "a.log").read_text() == "x"  # It needed no second try.


@pytest.mark.parametrize(("pause", "ticks"), [(0, 10), (60, 9)])
def test_a_wait_counts_its_own_ticks_and_not_a_pause_between_them(monkeypatch, pause, ticks):
    """A sleeping child gets 0.5 s. The clock moves only when we wait, and each wait overruns."""
    clock, waits = [0.0], []

    def get(timeout):
        waits.append(timeout)
        clock[0] += timeout + pause
        raise Empty

    child = Child.__new__(Child)
    child._messages, child._process = Mock(get=get), Mock(**{"poll.return_value": None})
    monkeypatch.setattr(Child, "_family", lambda self, recursive: [])
    monkeypatch.setattr("focdle.judge.runner.process.perf_counter", lambda: clock[0])
    assert (child.receive(0.5), len(waits)) == (("silent",), ticks)
    assert child.waited == pytest.approx(sum(waits) + 0.02 * ticks * bool(pause))


def test_a_time_out_is_tried_again_alone_before_it_counts(tmp_path):
    """Each notes when its contest starts. `slow` is still at work when `once` first times out."""
    guesser = """import os, sys, time, focdle
def create_better_guess(rows, n):
    if n == 11 and not hasattr(sys, "is_begun"):
        with open(LOG, "a") as log: log.write(NAME + " ")
        time.sleep(99 * (open(LOG).read().count(NAME) <= TIMES))
    sys.is_begun = True
    return focdle.create_guess(rows, n) if n == 11 else ""  # So that the check is soon over.
"""
    slow = """import time
while open(LOG).read().count("once") < 1: time.sleep(0.05)
for _ in range(50):
    time.sleep(0.05)
    with open(LOG, "a") as log: log.write("slow ")
"""
    start, log = f"LOG = {str(tmp_path / 'log')!r}\n", tmp_path / "log"
    write_files(tmp_path, {"log": "", "c/slow.py": start + slow})
    for name, times in {"always": 9, "once": 1}.items():
        write_files(
            tmp_path, {f"c/{name}.py": f"{start}NAME, TIMES = {name!r}, {times}\n{guesser}"}
        )
    mark(tmp_path, "--time-limit", 0.5, workers=True)
    assert [row[7] for row in sheet(tmp_path / "out")[1:]] == ["", "1", ""]
    events = log.read_text().split()
    assert events[-3:] == ["slow", "always", "once"]
    assert (events.count("always"), events.count("once")) == (2, 2)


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


def test_a_garbled_result_counts_as_not_done_and_a_killed_run_leaves_no_lock(tmp_path):
    stop_at_c(tmp_path, kill)
    zeroed, edited = (tmp_path / "out" / ".unfinished").glob("*")
    zeroed.write_bytes(bytes(zeroed.stat().st_size))
    edited.write_bytes(edited.read_bytes().replace(b"error", b"agrees"))
    assert mark(tmp_path).returncode == 0
    assert colours(tmp_path / "out") == dict.fromkeys("abc", "error")


@pytest.mark.parametrize("journal", [bytes(9), b"\xff\xfe", b"../elsewhere", b""])
def test_a_garbled_note_of_where_the_old_results_go_loses_nothing(tmp_path, journal):
    names = ["marks.csv", "settings.json", "feedback/a.txt"]
    write_files(tmp_path / "out", dict.fromkeys(names, "old"))
    write_files(tmp_path / "run" / "results", dict.fromkeys(names, "new"))
    (tmp_path / "run" / "moving").write_bytes(journal)
    publish(tmp_path / "run" / "results", tmp_path / "out")
    assert (tmp_path / "out" / "earlier-1" / "marks.csv").read_text() == "old"


def test_one_students_home_folder_path_or_words_bear_on_nobody(tmp_path):
    cache = """import focdle, pathlib
cache = pathlib.Path("~/cache.json").expanduser()
if not cache.exists():
    cache.write_text(__name__)
def set_colors(s, g): return focdle.set_colors(s, g) * (cache.read_text() == __name__)
"""
    long = "/".join(["folder" * 10] * (5 if sys.platform == "win32" else 17))
    files = {"a.py": cache, "b.py": cache, "c/a.py": RIGHT, f"c/{long}/b.py": RIGHT}
    files["MemoryError.py"] = "def set_colors(s, g): return 'raised MemoryError'"
    write_files(tmp_path, {"c": zipped(files)})
    assert mark(tmp_path).returncode == 0
    assert list(colours(tmp_path / "out").values()) == ["differs", "agrees", "agrees", "agrees"]
    words, _, _, path = (row[-1] for row in sheet(tmp_path / "out")[1:])
    assert "ran out of" not in words
    assert "too long" in path

"""What the machine or another student does is in nobody's row."""

import errno
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from focdle.judge.runner import program
from focdle.judge.runner.workspace import Source
from focdle.marking.contest import Contest
from spec_tests.helpers import (
    environment,
    run_apart,
    snapshot,
    write_files,
    zipped,
)
from spec_tests.judge.helpers import COLOURS
from spec_tests.marking.helpers import (
    QUICK,
    RIGHT,
    colours,
    looked_at,
    mark,
    sheet,
    under_way,
)

pytestmark = pytest.mark.usefixtures("few_cases")


def killer(times, counter, victim):
    """Write a program that kills its worker, or itself, the first few times that it is imported."""
    return f"""{COLOURS}import os, psutil
def strike():
    with open({str(counter)!r}, "a") as counter:
        counter.write("x")
    if os.path.getsize({str(counter)!r}) <= {times}:
        family = [psutil.Process(), *psutil.Process().parents()]
        next(p for p in family if {victim!r} in " ".join(p.cmdline())).kill()
strike()
"""


def test_a_killed_workers_student_is_marked_again_and_only_a_second_kill_shows(tmp_path):
    files = {
        "c/always.py": killer(9, tmp_path / "always", "spawn_main"),
        "c/child.py": killer(1, tmp_path / "child", "runner.child"),
        "c/once.py": killer(1, tmp_path / "once", "spawn_main"),
        "c/plain.py": COLOURS,
    }
    write_files(tmp_path, files)
    done = mark(tmp_path, workers=True)
    always, *others = sheet(tmp_path / "out")
    assert (done.returncode, (tmp_path / "always").read_text()) == (0, "xx")
    assert "killed twice" in always["notes"]
    assert looked_at(done) == {"always": always["notes"].partition(" | ")[0]}
    assert {(row["set_colors"], row["notes"]) for row in others} == {
        ("agrees", others[-1]["notes"])
    }


@pytest.mark.parametrize("package", ["typer", "numpy"])
def test_a_command_with_no_memory_to_load_says_so_and_marks_nobody(tmp_path, package):
    guesser = "from focdle import create_guess as create_better_guess"  # Ours plays beside it.
    write_files(tmp_path, {f"lib/{package}.py": "raise MemoryError", "c/ann.py": guesser})
    done = run_apart("focdle", "mark", "c", "--out", "o", cwd=tmp_path, PYTHONPATH="lib")
    assert (done.returncode, "memory" in done.stderr.lower()) == (2, True)
    assert not (tmp_path / "o" / "marks.csv").exists()


def test_no_process_for_the_contest_is_not_a_lost_game(tmp_path, monkeypatch):
    def refuse(*_):
        raise BlockingIOError(errno.EAGAIN, "no more processes")

    write_files(tmp_path, {"a.py": RIGHT})
    monkeypatch.setattr(program, "Child", refuse)
    with pytest.raises(OSError, match="no more processes"):
        Contest(0, 1, 1, (11,), (1, 1)).play(Source(tmp_path / "a.py", tmp_path, ""))


def on_a_small_disk(folder, kilobytes):
    """Mark with a temporary folder of this size, on a disk that only this one run can see."""
    (disk := folder / "disk").mkdir(exist_ok=True)
    script = f'mount -t tmpfs -o size={kilobytes}k none "$TMPDIR" && exec "$@"'
    start = ["unshare", "-rm", "sh", "-c", script, "sh"]
    options = {"env": environment(TMPDIR=str(disk)), "capture_output": True, "text": True}
    if not shutil.which("unshare") or subprocess.run([*start, "true"], **options).returncode:
        pytest.skip("this system lets nobody make a disk of their own")
    command = [sys.executable, "-m", "focdle", "mark", "c", "--out", "out", *QUICK]
    return subprocess.run([*start, *command], cwd=folder, **options)


@pytest.mark.parametrize("kilobytes", [100, 600, 1100])  # Full on unpacking, copying and running.
def test_a_full_disk_stops_the_run_and_costs_nobody(tmp_path, kilobytes):
    write_files(tmp_path, {"c/a/a.py": RIGHT, "c/a/data": bytes(500_000)})
    done = on_a_small_disk(tmp_path, kilobytes)
    assert (done.returncode, "No space left on device" in done.stderr) == (2, True)
    assert "Traceback" not in done.stderr
    assert list(snapshot(tmp_path / "out")) == [".unfinished"]


def test_code_that_fills_the_disk_costs_only_its_student(tmp_path):
    fill = "with open('junk', 'wb') as f:\n        while True: f.write(bytes(4096))"
    files = {
        "c/a/a.py": f"def set_colors(s, g):\n    {fill}",
        "c/a/b.py": f"from focdle import passes_restrictions\nif 1:\n    {fill}",
        "c/b.py": f"{RIGHT}def set_colors(s, g, f=set_colors):\n"
        "    with open('log', 'w') as log: log.write(g)\n    return f(s, g)",
    }
    write_files(tmp_path, files)
    assert on_a_small_disk(tmp_path, 3000).returncode == 0
    assert colours(tmp_path / "out") == {"a": "error", "b": "agrees"}
    assert sheet(tmp_path / "out")[0]["passes_restrictions"] == "agrees"
    assert "ran out of disk" in sheet(tmp_path / "out")[0]["notes"]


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
    row = sheet(tmp_path / "out")[0]
    assert (process.returncode, row["create_better_guess"], row["rank"]) == (0, "agrees", "1")
    assert (tmp_path / "a.log").read_text() == "x"  # It needed no second try.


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
    assert [row["rank"] for row in sheet(tmp_path / "out")] == ["", "1", ""]
    events = log.read_text().split()
    assert events[-3:] == ["slow", "always", "once"]
    assert (events.count("always"), events.count("once")) == (2, 2)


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
    words, _, _, path = (row["notes"] for row in sheet(tmp_path / "out"))
    assert "ran out of" not in words
    assert "too long" in path

"""A run that is stopped goes on, and the machine's faults are in nobody's row."""

import errno
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import psutil
import pytest

from focdle.judge.runner import program
from focdle.judge.runner.workspace import Source
from focdle.marking import unfinished
from focdle.marking.contest import Contest
from focdle.marking.publish import publish
from focdle.workers import in_parallel
from spec_tests.helpers import (
    environment,
    interrupt,
    run,
    run_apart,
    snapshot,
    wait_for,
    write_files,
)
from spec_tests.marking.test_mark import sheet

QUICK = ["--difficulty", "11", "--games", "1"]
WRONG = "set_colors = 1 / 0\n"  # The quickest way to an `error`.
RIGHT = "from focdle import set_colors\n"


def mark(folder, *options, out="out", workers=False):
    return run(
        "focdle", "mark", folder / "c", "--out", folder / out, *QUICK, *options, workers=workers
    )


def colours(out):
    return {row[0]: row[2] for row in sheet(out)[1:]}


def logs(folder, name):
    """Write a program that notes each import, and waits there for as long as it is told to."""
    log, hold = (repr(str(folder / f"{name}.{kind}")) for kind in ("log", "hold"))
    waiting = f"while os.path.exists({hold}): time.sleep(0.05)"
    return f"import os, time\nopen({log}, 'a').close()\n{waiting}\n{WRONG}"


def stop_at_c(folder, stop):
    """Stop a run when `a` and `b` are done and `c` is not, and give the command's status."""
    write_files(folder, {f"c/{name}.py": logs(folder, name) for name in "abc"} | {"c.hold": ""})
    command = ["focdle", "mark", folder / "c", "--out", folder / "out", *QUICK]
    saved = (folder / "out" / ".unfinished").glob
    status = stop(
        command,
        lambda: (
            (folder / "c.log").exists() and sum(bool(p.stat().st_size) for p in saved("*")) == 2
        ),
    )
    for file in [*folder.glob("*.log"), folder / "c.hold"]:
        file.unlink()
    return status


def kill(command, is_under_way):
    with psutil.Popen([sys.executable, "-m", *map(str, command)]) as process:
        assert wait_for(is_under_way)
        family = process.children(recursive=True)
        process.kill()
    psutil.wait_procs(family, 1)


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


@pytest.mark.parametrize("moves", range(6))
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_stop_while_the_results_move_in_loses_nothing(tmp_path, monkeypatch, moves, is_edited):
    names, draft = ["marks.csv", "settings.json", "feedback/a.txt"], tmp_path / "run" / "results"
    write_files(out := tmp_path / "out", dict.fromkeys(names, "old"))
    old, calls = snapshot(out), count()

    def rename(path, target, real=Path.rename):
        if next(calls) == moves:
            raise KeyboardInterrupt
        return real(path, target)

    monkeypatch.setattr(Path, "rename", rename)
    write_files(draft, dict.fromkeys(names, "new"))
    with pytest.raises(KeyboardInterrupt):
        publish(draft, out)
    if is_edited:
        (out / "marks.csv").write_text("edited")
    write_files(draft, dict.fromkeys(names, "new"))
    publish(draft, out)
    assert [(out / name).read_text() for name in names] == ["new"] * 3
    kept = [text for name, text in snapshot(out).items() if text and name.startswith("earlier")]
    if is_edited:
        assert sorted(kept) == [b"edited"] + [b"old"] * (2 + bool(moves))
    else:
        assert (snapshot(out / "earlier-1"), len(kept)) == (old, 3)


def killer(times, counter, victim):
    """Write a program that kills its worker, or itself, the first few times that it is imported."""
    return f"""{RIGHT}import os, psutil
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
        "c/plain.py": RIGHT,
    }
    write_files(tmp_path, files)
    done = mark(tmp_path, workers=True)
    always, *others = sheet(tmp_path / "out")[1:]
    assert (done.returncode, (tmp_path / "always").read_text()) == (0, "xx")
    assert "killed twice" in always[-1]
    assert "1 row:\n  always: the process that marked this work was killed twice" in done.stdout
    assert {(row[2], row[-1]) for row in others} == {("agrees", others[-1][-1])}


class Unloadable:
    def __reduce__(self):
        return bytearray, (2**62,)


def test_a_worker_that_cannot_start_is_no_jobs_fault():
    with (
        pytest.raises(ChildProcessError, match="cannot start a process: out of memory"),
        in_parallel(Unloadable(), [1]) as results,
    ):
        next(results)


@pytest.mark.parametrize("package", ["typer", "numpy"])
def test_a_command_with_no_memory_to_load_says_so_and_marks_nobody(tmp_path, package):
    guesser = "def create_better_guess(all_info, difficulty): return ''"  # Ours plays beside it.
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
    assert sheet(tmp_path / "out")[1][3] == "agrees"
    assert "ran out of disk" in sheet(tmp_path / "out")[1][-1]

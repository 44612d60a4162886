"""Results move into their folder, and nothing that was there is lost."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from focdle.marking.marks import unmarked
from focdle.marking.publish import publish
from focdle.marking.sheet import Sheet
from focdle.marking.students import Student
from focdle.shell.terminal import printable
from spec_tests.helpers import snapshot, write_files
from spec_tests.marking.helpers import SMALL, sheet


def write_out(out, *names):
    students = list(map(Student, names))
    with TemporaryDirectory(dir=out) as folder:
        draft = Path(folder, "results")
        Sheet(SMALL, students, [unmarked(s, "why") for s in students], printable).write(draft)
        home, remarks = publish(draft, out)
    return "\n".join([f"see {home / 'marks.csv'}", *remarks])


def test_another_run_keeps_what_was_there_and_leaves_no_stale_feedback(tmp_path):
    assert "kept" not in write_out(tmp_path, "ann", "bo")
    (tmp_path / "marks.csv").write_text("edited")
    first = snapshot(tmp_path)
    assert f"What was there is kept in {tmp_path / 'earlier-1'}" in write_out(tmp_path, "ann")
    assert f"kept in {tmp_path / 'earlier-2'}" in write_out(tmp_path, "ann")
    assert snapshot(tmp_path / "earlier-1") == first
    assert list(snapshot(tmp_path / "feedback")) == ["ann.txt"]


@pytest.mark.parametrize("locked", ["marks.csv", "feedback"])
def test_if_the_old_results_cannot_be_replaced_both_are_kept(tmp_path, monkeypatch, locked):
    write_out(tmp_path, "ann")
    first = snapshot(tmp_path)

    def rename(path, target, real=Path.rename):
        if path == tmp_path / locked:
            raise PermissionError(13, "in use")
        return real(path, target)

    monkeypatch.setattr(Path, "rename", rename)
    summary = write_out(tmp_path, "bo")
    assert f"see {tmp_path / 'new-1' / 'marks.csv'}" in summary
    assert f"{locked} could not be replaced (in use)" in summary
    assert sheet(tmp_path / "new-1")[0]["student"] == "bo"
    assert {k: v for k, v in snapshot(tmp_path).items() if not k.startswith("new-1")} == first


def test_names_that_one_system_cannot_hold_or_tell_apart_get_a_file_each(tmp_path):
    write_out(tmp_path, "Al", "al", "con", "a/b", "x" * 300, "x" * 301, "\udcff\x1b")
    names = ["Al", "al (2)", "con_", "a_b", "x" * 120, "x" * 120 + " (2)", "_udcff_x1b"]
    assert set(snapshot(tmp_path / "feedback")) == {f"{name}.txt" for name in names}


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


@pytest.mark.parametrize("journal", [bytes(9), b"\xff\xfe", b"../elsewhere", b""])
def test_a_garbled_note_of_where_the_old_results_go_loses_nothing(tmp_path, journal):
    names = ["marks.csv", "settings.json", "feedback/a.txt"]
    write_files(tmp_path / "out", dict.fromkeys(names, "old"))
    write_files(tmp_path / "run" / "results", dict.fromkeys(names, "new"))
    (tmp_path / "run" / "moving").write_bytes(journal)
    publish(tmp_path / "run" / "results", tmp_path / "out")
    assert (tmp_path / "out" / "earlier-1" / "marks.csv").read_text() == "old"

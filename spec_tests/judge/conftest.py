"""A fixture for the tests of the runner."""

from pathlib import Path

import pytest

from focdle.judge.runner import program as limits
from focdle.judge.runner.calls import Call
from focdle.judge.runner.program import Program
from focdle.judge.work import work_at
from spec_tests.helpers import snapshot, write_files


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Load the first file, and call its `f`. Give the outcome and the problems on import."""
    monkeypatch.setattr(limits, "SET_UP_SECONDS", 2)
    monkeypatch.setattr(limits, "GAME_SECONDS", 0.3)
    monkeypatch.chdir(tmp_path)

    def load_and_call(files, *arguments, seed=0, seconds=10):
        files = {"program.py": files} if isinstance(files, str) else files
        write_files(tmp_path, files)
        before = snapshot(tmp_path)
        with (
            work_at(Path(next(iter(files)))) as work,
            Program(work.sources[0], ["f", "create_guess"], seed) as program,
        ):
            outcome = program.run("f", [Call(arguments, seed)], seconds)[0]
        assert snapshot(tmp_path) == before
        return outcome, "\n".join(work.notes + program.problems)

    return load_and_call

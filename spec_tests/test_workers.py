"""The pool of processes."""

import tempfile
from pathlib import Path

import pytest

from focdle.workers import in_parallel


class Unloadable:
    def __reduce__(self):
        return bytearray, (2**62,)


def test_a_worker_that_cannot_start_is_no_jobs_fault():
    with (
        pytest.raises(ChildProcessError, match="cannot start a process: out of memory"),
        in_parallel(Unloadable(), [1]) as results,
    ):
        next(results)


def test_what_a_worker_leaves_in_its_temporary_folder_is_cleared_for_it():
    with in_parallel(tempfile.mkdtemp, ["-left"]) as done:
        ((_, made),) = done
        assert Path(made).is_dir()
    assert not Path(made).exists()

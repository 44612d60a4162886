"""Share work out among all cores, in processes that end whenever and however their parent does."""

import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")


def cores() -> int:
    """Count the cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def in_parallel(
    function: Callable[[_T], _R], jobs: Sequence[_T]
) -> Iterator[Iterator[tuple[int, _R]]]:
    """Start on the jobs. What is yielded gives each one's index and result, as it is done."""
    others = set(multiprocessing.active_children())
    size = max(1, min(cores(), len(jobs), 61))  # Windows allows no more than 61.
    # The workers' temporary files go here, as on Windows a stopped worker cannot tidy up.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with _safe_path():
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(size, context, _start_worker, (scratch.name,))
    try:
        with _safe_path(), _signals_held():
            places = {pool.submit(_work, function, job): i for i, job in enumerate(jobs)}
        yield ((places.pop(done), done.result()) for done in as_completed(places))
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise ChildProcessError("a worker was killed, perhaps for lack of memory") from error
        raise
    finally:
        pool.shutdown()
        scratch.cleanup()


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep a file in the current folder from standing in for a module that a worker needs."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM, as a worker that is stopped half started prints a traceback."""
    heard: list[int] = []
    kinds = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(kind, lambda number, _: heard.append(number)) for kind in kinds]
    if sys.platform != "win32":  # A worker inherits this, but not a handler.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        for kind, handler in zip(kinds, handlers, strict=True):
            signal.signal(kind, handler)
        for number in heard:
            signal.raise_signal(number)


def _start_worker(scratch: str) -> None:
    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and stops us.
    threading.Thread(target=_end_with_parent, args=[scratch], daemon=True).start()


def _end_with_parent(scratch: str) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


def _work(function: Callable[[_T], _R], job: _T) -> _R:
    """Do one job. If we are told to stop, let it tidy up first."""
    try:
        signal.signal(signal.SIGTERM, _stop)
        result = function(job)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except SystemExit:
        os._exit(1)
    return result


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # A second request must not cut the tidying.
    sys.exit()

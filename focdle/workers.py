"""Share work out among all cores, in processes that end whenever and however their parent does."""

import multiprocessing
import os
import signal
import sys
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
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def in_parallel(
    function: Callable[[_T], _R], jobs: Sequence[_T]
) -> Iterator[Iterator[tuple[int, _R]]]:
    """Start on the jobs. What is yielded gives each one's index and result, as it is done."""
    others = set(multiprocessing.active_children())
    size = max(1, min(cores(), len(jobs), 61))  # Windows allows no more than 61.
    with _safe_path():
        pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)
    try:
        with _safe_path(), _ctrl_c_held():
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
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. A worker inherits that, and so cannot be interrupted as it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and stops us.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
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

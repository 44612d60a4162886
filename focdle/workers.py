"""Share work out among all cores, in processes that end whenever and however their parent does."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import connection, resource_tracker
from typing import Final, TypeVar

from returns.curry import partial

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as _Pipe
else:
    from multiprocessing.connection import Connection as _Pipe

_T = TypeVar("_T")
_R = TypeVar("_R")
_FALSE_STARTS: Final = 3


class WorkerKilled(ChildProcessError):
    """A worker ended in the middle of a job."""


def cores() -> int:
    """Count the cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def result_of(report: _R | Exception) -> _R:
    """Give a job's result, or raise its failure."""
    if isinstance(report, Exception):
        raise report
    return report


@contextmanager
def in_parallel(
    function: Callable[[_T], _R], jobs: Sequence[_T]
) -> Iterator[Iterator[tuple[int, _R | Exception]]]:
    """Start on the jobs. What is yielded gives each one's index, and its result or its failure."""
    with ExitStack() as stack:
        # The workers' temporary files go here, as on Windows a stopped worker cannot tidy up.
        scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        start = partial(_start, stack, pickle.dumps(function), scratch)
        size = min(cores(), len(jobs), 61)  # Windows can wait for no more than 61.
        yield _results(start, dict.fromkeys(start() for _ in range(size)), deque(enumerate(jobs)))


def _results(
    start: Callable[[], _Pipe], busy: dict[_Pipe, int | None], jobs: deque[tuple[int, _T]]
) -> Iterator[tuple[int, _R | Exception]]:
    """Give each worker its next job as it reports. One that is still starting has no job."""
    false_starts = 0
    while busy:
        ready = connection.wait(busy)
        pipe = next(pipe for pipe in busy if pipe in ready)
        index = busy.pop(pipe)
        try:
            result = pipe.recv()
        except (EOFError, OSError):
            result = WorkerKilled("a worker was killed, perhaps for lack of memory")
        if index is None and result and (false_starts := false_starts + 1) == _FALSE_STARTS:
            raise ChildProcessError(f"cannot start a process: {str(result) or 'out of memory'}")
        if jobs and (isinstance(result, WorkerKilled) or (index is None and result)):
            busy[start()] = None
        elif jobs:
            busy[pipe], job = jobs.popleft()
            with suppress(OSError):  # If it has just been killed, that shows next time round.
                pipe.send(job)
        if index is not None:
            yield index, result


def _start(stack: ExitStack, function: bytes, scratch: str) -> _Pipe:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(theirs, function, scratch))
    with theirs, _safe_path(), _signals_held():
        worker.start()
        stack.enter_context(ours)
        stack.callback(worker.join)
        stack.callback(worker.terminate)
    return ours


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
        resource_tracker.ensure_running()  # Or else it starts with the worker, and lifts the block.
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


def _serve(pipe: _Pipe, pickled: bytes, scratch: str) -> None:
    """Report that we have started, or why we cannot, and then on each job."""
    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and stops us.
    with suppress(EOFError, OSError):  # The parent has gone.
        try:
            threading.Thread(target=_end_with_parent, args=[scratch], daemon=True).start()
            function = pickle.loads(pickled)
        except Exception as error:
            pipe.send(error)
            return
        pipe.send(None)
        while True:
            pipe.send(_work(function, pipe.recv()))
    _end_with_parent(scratch)


def _end_with_parent(scratch: str) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


def _work(function: Callable[[_T], _R], job: _T) -> _R | Exception:
    """Do one job. If we are told to stop, let it tidy up first."""
    try:
        signal.signal(signal.SIGTERM, _stop)
        return function(job)
    except Exception as error:
        return error
    finally:  # The tidying may raise something else, so it is the handler that tells of a stop.
        if signal.signal(signal.SIGTERM, signal.SIG_DFL) is not _stop:
            os._exit(1)


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # A second request must not cut the tidying.
    sys.exit()

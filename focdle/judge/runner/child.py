"""The child process: load one file, then call its functions on request."""

import os
import random
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from os import _exit
from pathlib import Path
from time import perf_counter
from types import FunctionType, ModuleType
from typing import IO, Final, NoReturn

from returns.curry import partial

from focdle.judge.runner import calls, wire
from focdle.judge.runner.calls import Call, Sink, describe, parameters_of, perform
from focdle.judge.runner.loader import Loader
from focdle.judge.runner.surroundings import SITE, Surroundings
from focdle.judge.runner.turns import TURNS

MEMORY_LIMIT: Final = 2 << 30
OUR_FAULT: Final = 70  # The exit status, in case we cannot even say so.
_FILE_LIMIT: Final = 1 << 30
_BATCH_SECONDS: Final = 0.2  # The parent may want no more of a slow function's answers.


def main(preloaded: set[str], surroundings: Surroundings) -> None:
    """Serve the parent. `preloaded` names the modules that Python had before it imported ours."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")

    def own_up() -> NoReturn:
        try:
            wire.write(replies, "fault", str(describe("", sys.exception())))
        finally:
            _exit(OUR_FAULT)

    try:
        sink = _isolate()
        _fix_chance()
        TURNS.begin(preloaded, own_up, surroundings)
        _serve(requests, partial(wire.write, replies), sink)
    finally:  # Only an exception ends it.
        own_up()


def _serve(requests: IO[bytes], send: Callable[..., None], sink: Sink) -> None:
    send("ready")
    while True:
        match wire.read(requests):
            case ("load", str(file), int(seed), tuple(settings)):
                calls.seed_generators(seed)
                sys.argv[:] = [file]
                names = Loader(send, *settings).load(Path(file))
                functions = {n: f for n, f in names.items() if callable(f) and not _is_lent(f)}
                signatures = {name: tuple(parameters_of(f)) for name, f in functions.items()}
                send("loaded", signatures, {n: _also_in(n, f, file) for n, f in functions.items()})
            case ("call", str(name), list(batch)):
                deadline = perf_counter() + _BATCH_SECONDS
                for number, call in enumerate(batch, start=1):
                    start = perf_counter()
                    outcome, now = perform(name, functions[name], Call(*call), sink), perf_counter()
                    is_last = number == len(batch) or now > deadline
                    send("outcome", tuple(outcome), now - start, is_last)
                    if is_last:
                        break


def _is_lent(function: object) -> bool:
    return isinstance(function, FunctionType) and SITE in function.__code__.co_filename


def _also_in(name: str, function: object, file: str) -> list[str]:
    """Name the other loaded files that have this very function under this name."""
    theirs = TURNS.take(False, sys.modules.copy).values()
    others = [vars(module) for module in theirs if type(module) is ModuleType]
    files = (other.get("__file__") or "" for other in others if other.get(name) is function)
    return [Path(other).name for other in files if other != file]


def _isolate() -> Sink:
    """Cut off input and output, and limit memory and the size of files."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    sink = Sink()
    sys.stdout, sys.stderr = sink.text(), sink.text()
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MEMORY_LIMIT, resource.RLIMIT_FSIZE: _FILE_LIMIT}
        for kind, limit in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError, OSError):  # macOS may refuse, or a lower limit may hold.
                resource.setrlimit(kind, (limit, limit))
    return sink


def _fix_chance() -> None:
    """Make even a generator that nobody seeds, such as `numpy.random.default_rng()`, repeat."""
    reseed, generator, noise = random.Random.seed, random.Random, partial(os.urandom, 16)

    def seed_or_fix(self: random.Random, a: int | None = None, version: int = 2) -> None:
        reseed(self, calls.ENTROPY.getrandbits(64) if a is None else a, version)

    # But temporary names must differ, or children that run side by side would compete for them.
    vars(tempfile)["_Random"] = lambda: generator(noise())
    if sys.platform != "win32":  # And so must the draws of a pool's workers.
        os.register_at_fork(after_in_child=lambda: reseed(calls.ENTROPY, noise()))
    random.Random.seed = seed_or_fix  # type: ignore[method-assign, assignment]  # On purpose.
    # numpy seeds itself from `SystemRandom`, and `random.seed` was bound before that change.
    vars(random).update(_urandom=calls.ENTROPY.randbytes, seed=vars(random)["_inst"].seed)

"""The child process: load one file, then call its functions on request."""

import os
import random
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from types import FunctionType, ModuleType
from typing import Final

from focdle.judge.runner import calls, wire
from focdle.judge.runner.calls import Call, Sink, describe, parameters_of, perform
from focdle.judge.runner.files import CANNOT_LOAD
from focdle.judge.runner.loader import Loader
from focdle.judge.runner.machine import is_shortage
from focdle.judge.runner.namesakes import Namesakes
from focdle.judge.runner.surroundings import SITE

MEMORY_LIMIT: Final = 2 << 30
_FILE_LIMIT: Final = 1 << 30
_BATCH_SECONDS: Final = 0.2  # The parent may want no more of a slow function's answers.


def main(preloaded: set[str]) -> None:
    """Serve the parent. `preloaded` names the modules that Python had before it imported ours."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    send, sink = partial(wire.write, replies), _isolate()
    send("ready")
    match wire.read(requests):
        case (str(file), int(seed), dict(settings)):
            _fix_chance(seed)
            Namesakes(preloaded, os.path.dirname(file))
            loader, sys.argv = Loader(report=send, **settings), [file]
        case _:
            return
    try:
        names = vars(loader.load(Path(file)))
    except Exception as error:
        send("problem", f"{Path(file).name} {CANNOT_LOAD}: {describe(error)}", is_shortage(error))
        names = {}
    functions = {n: names[n] for n in loader.wanted if callable(names.get(n))}
    functions = {name: f for name, f in functions.items() if not _is_lent(f)}
    signatures = {name: tuple(parameters_of(function)) for name, function in functions.items()}
    send("loaded", signatures, {name: _also_in(names, name) for name in functions})
    while True:
        match wire.read(requests):
            case (str(name), list(batch)):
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


def _also_in(names: dict[str, object], name: str) -> list[str]:
    """Name the other loaded files that have this very function under this name."""
    others = [vars(m) for m in list(sys.modules.values()) if type(m) is ModuleType]
    sharing = [other for other in others if other is not names and other.get(name) is names[name]]
    return [Path(other.get("__file__") or "").name for other in sharing]


def _isolate() -> Sink:
    """Cut off input and output, and limit memory and the size of files."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    sink = Sink()
    sys.stdout = sys.stderr = sink.text
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MEMORY_LIMIT, resource.RLIMIT_FSIZE: _FILE_LIMIT}
        for kind, limit in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError, OSError):  # macOS may refuse, or a lower limit may hold.
                resource.setrlimit(kind, (limit, limit))
    return sink


def _fix_chance(seed: int) -> None:
    """Make even a generator that nobody seeds, such as `numpy.random.default_rng()`, repeat."""
    reseed = random.Random.seed

    def seed_or_fix(self: random.Random, a: int | None = None, version: int = 2) -> None:
        reseed(self, calls.ENTROPY.getrandbits(64) if a is None else a, version)

    calls.seed_generators(seed)
    # But temporary names must differ, or children that run side by side would compete for them.
    vars(tempfile)["_Random"] = lambda: random.Random(os.urandom(16))
    if sys.platform != "win32":  # And so must the draws of a pool's workers.
        os.register_at_fork(after_in_child=lambda: calls.ENTROPY.seed(os.urandom(16)))
    random.Random.seed = seed_or_fix  # type: ignore[method-assign, assignment]  # On purpose.
    # numpy seeds itself from `SystemRandom`, and `random.seed` was bound before that change.
    vars(random).update(_urandom=calls.ENTROPY.randbytes, seed=vars(random)["_inst"].seed)

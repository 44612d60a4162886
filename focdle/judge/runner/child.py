"""The child process: load one file, then call its functions on request."""

import os
import random
import sys
import tempfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Final

from focdle.judge.runner import wire
from focdle.judge.runner.calls import Call, Sink, describe, parameters_of, perform
from focdle.judge.runner.files import CANNOT_LOAD
from focdle.judge.runner.loader import Loader
from focdle.judge.runner.machine import is_shortage

MEMORY_LIMIT: Final = 2 << 30
_FILE_LIMIT: Final = 1 << 30
_BATCH_SECONDS: Final = 0.2  # The parent may want no more of a slow function's answers.


def main(preloaded: set[str]) -> None:
    """Serve the parent. `preloaded` names the modules that Python had before it imported ours."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    send, sink = partial(wire.write, replies), _isolate()
    send("ready")
    match wire.read(requests):
        case (str(file), list(package), list(folders), int(seed), dict(settings)):
            _fix_chance(seed)
            hidden = _arrange_imports(folders, preloaded)
            loader, sys.argv = Loader(report=send, **settings), [file]
        case _:
            return
    try:
        names = vars(loader.load(Path(file), list(map(Path, package))))
    except Exception as error:
        send("problem", f"{Path(file).name} {CANNOT_LOAD}: {describe(error)}", is_shortage(error))
        names = {}
    lent = [id(value) for value in vars(hidden).values()]
    functions = {n: names[n] for n in loader.wanted if callable(names.get(n))}
    functions = {name: f for name, f in functions.items() if id(f) not in lent}
    signatures = {name: tuple(parameters_of(function)) for name, function in functions.items()}
    send("loaded", signatures, {name: _also_in(names, name) for name in functions})
    while True:
        match wire.read(requests):
            case (str(name), list(calls)):
                deadline = perf_counter() + _BATCH_SECONDS
                for number, call in enumerate(calls, start=1):
                    start = perf_counter()
                    outcome, now = perform(name, functions[name], Call(*call), sink), perf_counter()
                    is_last = number == len(calls) or now > deadline
                    send("outcome", tuple(outcome), now - start, is_last)
                    if is_last:
                        break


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
    entropy, reseed = random.Random(seed), random.Random.seed

    def seed_or_fix(self: random.Random, a: int | None = None, version: int = 2) -> None:
        reseed(self, entropy.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    # But temporary names must differ, or children that run side by side would compete for them.
    vars(tempfile)["_Random"] = lambda: random.Random(os.urandom(16))
    vars(random)["_urandom"] = entropy.randbytes  # numpy seeds itself from `SystemRandom`.
    random.Random.seed = seed_or_fix  # type: ignore[method-assign, assignment]  # On purpose.


def _arrange_imports(folders: list[str], preloaded: set[str]) -> ModuleType:
    """Let imports resolve as they would for the user, and supply the course site's `hidden`."""
    sys.path.append(str(Path(__file__).with_name("site")))
    hidden = import_module("hidden")
    tops = {name.partition(".")[0] for name in sys.modules.keys() - preloaded}
    specs = (PathFinder.find_spec(top, folders) for top in tops - set(sys.builtin_module_names))
    # The user's own `random.py` or `hidden.py` comes before the module that we happened to load.
    theirs = {spec.name for spec in specs if spec and spec.has_location}
    for name in [name for name in sys.modules if name.partition(".")[0] in theirs]:
        del sys.modules[name]
    sys.path[:0] = folders
    sys.path_importer_cache.clear()
    return hidden

"""The child process: load one file, then call its functions on request.

Messages are pickles of built-in types only, so the user's code cannot shadow what they need.
"""

import io
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Final

import focdle
from focdle.runner.loader import Loader, defined_names, describe, where

MEMORY_LIMIT: Final = 2 << 30
_MAX_ITEMS: Final = 200  # No right answer is longer, and no longer one is worth sending.
_MAX_SHOWN: Final = 600


class _Sink(io.RawIOBase):
    """Takes the user's output, and remembers only that there was some."""

    used = False

    def writable(self) -> bool:
        return True

    def write(self, data: object, /) -> int:
        self.used = True
        return len(data) if isinstance(data, bytes | memoryview) else 0


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    sink = _isolate()

    def send(*message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    path, skip, trusted = pickle.load(requests)
    hidden = _stand_in_for_hidden(Path(path).parent)
    _seed(0)
    try:
        send("defined", defined_names(Path(path)))
        module = Loader(skip, trusted, send).load(Path(path))
    except Exception as error:
        send("problem", f"{Path(path).name} cannot be loaded: {describe(error)}")
        module = ModuleType("unloaded")
    lent = [id(value) for value in vars(hidden).values()]
    functions = {n: f for n, f in vars(module).items() if callable(f) and id(f) not in lent}
    send("loaded", list(functions))
    while True:
        name, arguments, seed = pickle.load(requests)
        before, sink.used = pickle.loads(pickle.dumps(arguments)), False
        _seed(seed)
        try:
            value = functions[name](*arguments)
            changed = _show(arguments) if arguments != before else None
            send("returned", _plain(value), _show(value), changed, sink.used)
        except BaseException as error:
            send("raised", describe(error) + _origin(error, Path(path).parent))


def _isolate() -> _Sink:
    """Cut off input and output, limit memory, and arrange to end if the parent does."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    sink = _Sink()
    sys.stdout = sys.stderr = io.TextIOWrapper(sink, "utf-8", "replace", write_through=True)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse, and a lower limit may be in force.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    return sink


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _stand_in_for_hidden(folder: Path) -> ModuleType:
    """Supply the course site's `hidden` module, and let a sibling named `focdle` shadow ours."""
    hidden = ModuleType("hidden")
    for name in [*focdle.__all__[:3], *filter(str.islower, focdle.__all__)]:
        value = getattr(focdle, name)
        setattr(hidden, name, _lend(value) if callable(value) else value)
    # The site's own game loop would only play a game on import.
    vars(hidden)["solve_FoCdle"] = lambda *arguments, **options: (0, "")
    if not (folder / "hidden.py").exists():
        sys.modules["hidden"] = hidden
    if (folder / "focdle.py").exists():
        del sys.modules["focdle"]
    return hidden


def _lend(function: Callable[..., object]) -> Callable[..., object]:
    """Wrap one of our functions, so that importing it from `hidden` is not defining it."""
    return lambda *arguments, **options: function(*arguments, **options)


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):  # Only if the user's code has loaded it.
        numpy_random.seed(seed)


def _plain(value: object, depth: int = 3) -> object:
    """Rebuild a value from built-in types. Whatever can be no right answer becomes None."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # A numpy scalar.
        value = value.item()
    if isinstance(value, str):
        return "".join(value[:_MAX_ITEMS])
    if isinstance(value, int):
        return value if isinstance(value, bool) else int(value)
    if isinstance(value, list | tuple) and depth:
        items = [_plain(item, depth - 1) for item in value[:_MAX_ITEMS]]
        return items if isinstance(value, list) else tuple(items)
    return None


def _show(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _MAX_SHOWN else text[:_MAX_SHOWN] + "..."


def _origin(error: BaseException, folder: Path) -> str:
    """Name the last line of the user's own code that an exception passed through."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).parent == folder:
            return f" ({where((frame.filename, frame.lineno or 1, 0))})"
    return ""

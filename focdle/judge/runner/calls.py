"""One call of someone else's function, and what came of it, in this process or in a child.

These records hold only built-in values, so that they can pass between processes.
"""

import inspect
import io
import marshal
import random
import re
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import Final, Literal, NamedTuple

from focdle.judge.runner.borrowing import watching
from focdle.judge.runner.machine import is_shortage
from focdle.judge.runner.turns import TURNS

if sys.version_info >= (3, 14):
    from annotationlib import Format

_MAX_ITEMS: Final = 200  # No right answer is longer, and no longer one is worth keeping.
_MAX_SHOWN: Final = 600
ENTROPY: Final = random.Random()  # In a child, this seeds whatever is given no seed.
_seed, _seed_entropy = random.seed, ENTROPY.seed  # Bound now, as beginners assign to `random.seed`.
_ADDRESS: Final = re.compile(r" at 0x\w+")  # It would differ from run to run.


class Call(NamedTuple):
    arguments: tuple[object, ...]
    seed: int = 0


Ending = Literal["returned", "raised", "starved", "hung", "crashed"]  # Starved of disk or memory.
Lack = tuple[Literal["module", "file"], str]  # What code asked for by name, and was not there.


class Error(NamedTuple):
    """What stopped some code. One that is no exception, such as a hang, has only a message."""

    lead: str  # The words before it, such as "raised".
    kind: str = ""
    message: str = ""  # On one line.
    place: str = ""

    def __str__(self) -> str:
        said = ": ".join(filter(None, (self.kind, self.message)))
        return " ".join(filter(None, (self.lead, said, self.place and f"({self.place})")))


class Outcome(NamedTuple):
    ending: Ending
    shown: str  # The value's `repr`, or what happened instead.
    value: object = None  # Rebuilt from built-in types.
    changed: str | None = None  # The arguments afterwards, if the call changed them.
    printed: bool = False
    seconds: float = 0.0
    used_numpy: bool = False
    unknown: str = ""  # The global name that it lacked, in its own file or in another.
    borrowed: frozenset[str] = frozenset()  # Our functions for the same task that it called.
    lacks: frozenset[Lack] = frozenset()
    error: tuple[str, ...] = ()  # The fields of the `Error` that it raised.


class Parameters(NamedTuple):
    """The names in a function's signature, and how many arguments it accepts."""

    names: tuple[str, ...]
    counts: tuple[int, ...]


class Sink(io.RawIOBase):
    """Takes a function's output, and remembers only that there was some."""

    name = "<discarded>"
    used = False

    def text(self) -> io.TextIOWrapper:
        """Make a stream. Code may take one apart, and go on using the other."""
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open for the next call."""

    def write(self, data: bytes, /) -> int:  # type: ignore[override]  # Text arrives as bytes.
        self.used = True
        return data.__len__()  # The user's code may have assigned to `len`.


def perform(name: str, function: Callable[..., object], call: Call, sink: Sink) -> Outcome:
    """Seed the shared generators, and call a function on its own copy of the arguments."""
    # Unlike pickle, marshal keeps a string interned, so `colour is "green"` works as in a game.
    arguments = marshal.loads(marshal.dumps(call.arguments))  # type: ignore[arg-type]  # Built-ins.
    seed_generators(call.seed)
    sink.used, start = False, process_time()
    with watching(name) as ours:
        try:
            value = TURNS.take(False, function, *arguments)
            # These may run the user's code too, but call no built-in. No more of a list would fit.
            shown = f"{value[: _MAX_ITEMS + 1] if value.__class__ is list else value!r}"
            changed = f"{arguments!r}" if arguments != call.arguments else None
        except BaseException as error:
            if not TURNS.has_begun and _is_the_callers(error):
                raise
            is_global = type(error) in (NameError, ImportError)  # And not `UnboundLocalError`.
            is_global |= inspect.ismodule(getattr(error, "obj", None))
            unknown = str(getattr(error, "name", "")) if is_global else ""
            record, lacks = describe("raised", error, _origin(error)), lacks_of(error)
            ending: Ending = "starved" if is_shortage(error) else "raised"
            outcome = Outcome(ending, str(record), unknown=unknown, lacks=lacks, error=(*record,))
        else:
            fields = _short(shown), _plain(value), changed and _short(changed), sink.used
            outcome = Outcome("returned", *fields, borrowed=frozenset(ours))
    return outcome._replace(seconds=process_time() - start, used_numpy="numpy" in sys.modules)


def _is_the_callers(error: BaseException) -> bool:
    """In the caller's process, Ctrl-C and a test framework's time-out or skip are no answer."""
    is_a_frameworks = type(error).__module__.startswith(("unittest.", "_pytest.", "hypothesis."))
    return is_a_frameworks or not isinstance(error, Exception | SystemExit)


def seed_generators(seed: int) -> None:
    _seed(seed)
    _seed_entropy(seed + (1 << 64))
    if "numpy" in sys.modules:  # It loads `numpy.random` only on first use, which is too late.
        import_module("numpy.random.mtrand").seed(seed)  # A slip may overwrite the usual name.


def lacks_of(error: BaseException | None) -> frozenset[Lack]:
    """Code may catch the error, say something of its own, and exit."""
    if isinstance(error, ModuleNotFoundError):
        return frozenset({("module", str(error.name or error).partition(".")[0])})
    if isinstance(error, FileNotFoundError):
        return frozenset({("file", str(error.filename or error)[:_MAX_SHOWN])})
    return lacks_of(error.__context__) if error else frozenset()


def parameters_of(function: Callable[..., object]) -> Parameters:
    """Describe a signature. One that cannot be read is taken to accept anything."""
    try:
        if sys.version_info >= (3, 14):  # Or else it works out the hints, which a call never does.
            signature = inspect.signature(function, annotation_format=Format.STRING)
        else:
            signature = inspect.signature(function)
    except Exception:
        return Parameters((), (1, 2))

    def accepts(count: int) -> bool:
        try:
            signature.bind(*range(count))
        except TypeError:
            return False
        return True

    return Parameters(tuple(signature.parameters), tuple(filter(accepts, (1, 2))))


def describe(lead: str, error: BaseException | None, place: str = "") -> Error:
    """Make a short record of an exception. A syntax error knows its own place."""
    if isinstance(error, SyntaxError):
        places = error.filename and where(error.filename, error.lineno or 1), place
        return Error(lead, type(error).__name__, f"{error.msg}", "; ".join(filter(None, places)))
    text = " ".join(traceback.format_exception_only(error)[0].split())[:400]
    why = " (there is no input to read)" if isinstance(error, EOFError) else ""
    return Error(lead, type(error).__name__, f"{text.partition(': ')[2]}{why}".strip(), place)


def where(file: str, line: int) -> str:
    """Name a line as a person would look for it."""
    return f"{Path(file).name}, line {line}"


def _origin(error: BaseException) -> str:
    """Name the last line that an exception passed through in the function's own folder."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if len(places) < 3:  # The first two are `perform` and the turn.
        return ""
    folder = Path(places[2][0]).parent
    return where(*next(p for p in reversed(places) if Path(p[0]).parent == folder))


def _plain(value: object, depth: int = 3) -> object:
    """Rebuild a value from built-in types. Whatever can be no right answer becomes None."""
    if isinstance(value, str):
        return "".join(value[:_MAX_ITEMS])
    if isinstance(value, int):
        return value if isinstance(value, bool) else int(value)
    if isinstance(value, (list, tuple)) and depth:
        items = [_plain(item, depth - 1) for item in value[:_MAX_ITEMS]]
        return items if isinstance(value, list) else tuple(items)
    if getattr(value, "shape", None) == () and hasattr(value, "item") and depth >= 0:
        return _plain(value.item(), -1)  # A numpy scalar.
    return None


def _short(text: str) -> str:
    if len(text) > _MAX_SHOWN:
        text = text[:_MAX_SHOWN] + "..."
    return _ADDRESS.sub("", text)

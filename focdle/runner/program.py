"""A user's file, run in a child process with limits on time and memory. It is not a sandbox."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Final, Self

from focdle.plain import Guesser
from focdle.runner.loader import Place, where
from focdle.runner.process import Child

STATEMENT_SECONDS: Final = 5  # For each top-level statement, on import.
GUESS_SECONDS: Final = 10  # A strategy may have tables to build.
_START_SECONDS: Final = 30
_MAX_BYTES: Final = 1_000_000
_WARY_AFTER: Final = 2  # After this many hangs on import, further calls and loops are left out.
_MAX_ATTEMPTS: Final = 5


class UnreadableFile(ValueError):
    """The path is not that of a source file."""


class CallFailed(ValueError):
    """The user's function raised an exception or ended its process."""


@dataclass(frozen=True)
class Answer:
    value: object  # Rebuilt from built-in types.
    shown: str  # Its own `repr`.
    changed_arguments: str | None
    printed: bool


class Program:
    """One file's functions. After a hang or a crash, the next call loads the file afresh."""

    def __init__(self, path: Path) -> None:
        self.path = _check_path(path)
        self.defined: list[str] = []  # The names of its `def`s, whether or not they loaded.
        self.functions: list[str] = []  # The names that can be called.
        self.problems: list[str] = []
        self._skip: list[Place] = []
        self._trusted: set[Place] | None = None
        self._child: Child | None = None

    def __enter__(self) -> Self:
        try:
            self._load()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def call(self, name: str, arguments: tuple[object, ...], seed: int, seconds: int) -> Answer:
        """Seed `random` and call a function. Raise `CallFailed` or `TimeoutError` if it fails."""
        if self._child is None:
            self._load()
        if self._child is None:
            raise CallFailed("its file no longer loads")
        self._child.send(name, arguments, seed)
        match self._child.receive(seconds):
            case ("returned", value, str(shown), str() | None as changed, bool(printed)):
                return Answer(value, shown, changed, printed)
            case ("raised", error):
                raise CallFailed(f"raised {error}")
            case ("silent",):
                self._stop()
                raise TimeoutError(f"hung: no answer in {seconds} s")
        self._stop()
        raise CallFailed("ended its process")

    def guesser(self, name: str, rng: Random) -> Guesser:
        """Offer one function with the lecture's signature."""

        def guess(all_info: object, difficulty: int) -> str:
            answer = self.call(name, (all_info, difficulty), rng.getrandbits(32), GUESS_SECONDS)
            if not isinstance(answer.value, str):
                raise CallFailed(f"returned {answer.shown}, which is no guess")
            return answer.value

        return guess

    def _load(self) -> None:
        """Import the file, starting again without any statement that hangs or ends the process."""
        for _ in range(_MAX_ATTEMPTS):
            self._child = Child()
            self._child.send(str(self.path.resolve()), self._skip, self._trusted)
            started: list[Place] = []
            outcome = self._follow_import(self._child, started)
            if outcome is None:
                return
            self._stop()
            if not started:
                break
            self._skip.append(started[-1])
            self._note(f"{where(started[-1])}: on import, it {outcome}, so it was skipped")
            if len(self._skip) == _WARY_AFTER:
                self._trusted = set(started)
                self._note(f"{self.path.name}: later top-level calls and loops were skipped too")
        self._note(f"{self.path.name} cannot be loaded: its import never finishes")

    def _follow_import(self, child: Child, started: list[Place]) -> str | None:
        """Record each statement that starts. If the import does not finish, say why."""
        while True:
            match child.receive(STATEMENT_SECONDS if started else _START_SECONDS):
                case ("running", (str(file), int(line), int(column))):
                    started.append((file, line, column))
                case ("problem", str(problem)):
                    self._note(problem)
                case ("defined", list(names)):
                    self.defined = names
                case ("loaded", list(names)):
                    self.functions = names
                    return None
                case ("silent",):
                    return f"ran for over {STATEMENT_SECONDS} s"
                case _:
                    return "ended the process"

    def _note(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _stop(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child = None


def _check_path(path: Path) -> Path:
    if not path.is_file():
        cause = "it is a folder, so name the files in it" if path.is_dir() else "no such file"
        raise UnreadableFile(f"cannot read {path}: {cause}")
    if path.stat().st_size > _MAX_BYTES:
        raise UnreadableFile(f"{path} is over 1 MB")
    return path

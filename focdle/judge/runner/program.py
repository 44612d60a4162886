"""A user's file, run in a child process with limits on time and memory. It is not a sandbox."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Final, NoReturn, Self
from weakref import WeakSet

from focdle.judge.runner.calls import Call, Ending, Error, Lack, Outcome, Parameters
from focdle.judge.runner.files import CANNOT_LOAD, defined_names, head, why_not_python
from focdle.judge.runner.loader import Place
from focdle.judge.runner.process import Child
from focdle.judge.runner.workspace import Source
from focdle.plain import Guesser

SET_UP_SECONDS: Final = 30  # For the whole of an import.
GAME_SECONDS: Final = 2  # For a top-level statement that plays a game or asks for input.
GUESS_SECONDS: Final = 10  # A strategy may have tables to build.
_CRASHED: Final = "ended its process"
_MAX_ATTEMPTS: Final = 4
_STARTED: Final["WeakSet[Program]"] = WeakSet()


class OurFault(ChildProcessError):
    """Our own code failed, which says nothing of the user's."""


class Program:
    """One file's functions. After `stop`, a hang or a crash, the next call loads it afresh."""

    def __init__(self, source: Source, wanted: Collection[str], seed: int) -> None:
        code = head(source.path)
        self.source, self.path = source, source.path
        self.defined = defined_names(code)  # What it sets out to make, whether or not that loads.
        self.functions: dict[str, Parameters] = {}  # Those of the wanted names that can be called.
        self.imported: dict[str, list[str]] = {}  # For each of those, the other files that have it.
        self.problems: list[str] = []
        self.endings: set[Ending] = set()  # Of the statements that failed.
        self.lost: dict[str, Error] = {}  # Why each name was not set, or the file `CANNOT_LOAD`.
        self.lacks: set[Lack] = set()  # What it asked for in vain, as it was imported.
        self.load_seconds = 0.0
        self.is_used = False  # A function has been called since the file was loaded.
        self._hash_seed, self._chance = 0, seed  # For the order of sets, and unseeded generators.
        self._wanted = list(wanted)
        self._refusal = why_not_python(code)
        self._skip: dict[Place, str] = {}
        self._child: Child | None = None
        self._from_above: set[str] = set()  # In the processes that have ended.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def another_run(self) -> Self:
        """Give the same file as it would run another day: with other chance, and other sets."""
        other = copy(self)
        other._child, other._hash_seed, other._chance = None, 1, self._chance + 1
        return other

    def stop(self) -> None:
        self._from_above |= self.from_above
        child, self._child = self._child, None
        if child is not None:
            child.kill()

    @property
    def from_above(self) -> set[str]:
        """Name all that its code asked for and lies above. Only if it is helped did it get that."""
        return self._from_above.union(self._child.workspace.from_above() if self._child else [])

    def run(self, name: str, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        """Make the first call and, if it is quick, more. Each has the same time limit."""
        if self._child is None:
            self.load()
        if self._child is None or name not in self.functions:
            return [Outcome("crashed", "its file no longer loads")]
        self._child.send("call", name, list(map(tuple, calls)))
        self.is_used, outcomes = True, []
        while True:
            match self._receive(self._child, seconds):
                case ("outcome", tuple(fields), float(wall), bool(is_last)):
                    outcome = Outcome(*fields)
                    took = min(wall, max(outcome.seconds, self._waited))
                    shown, lacks = self._tidy(outcome.shown), self._tidy_all(outcome.lacks)
                    outcome = outcome._replace(error=tuple(map(self._tidy, outcome.error)))
                    outcomes.append(outcome._replace(shown=shown, seconds=took, lacks=lacks))
                    if is_last:
                        return outcomes
                    continue
                case ("skipped",) if len(self._skip) <= _MAX_ATTEMPTS:  # The call imported a file.
                    last = None
                case ("silent",) | ("skipped",):
                    last = Outcome("hung", f"hung: no answer in {seconds:g} s")
                case ("ended",):
                    last = Outcome("crashed", _CRASHED)
                case other:
                    self._own_up(other)
            self.stop()
            return [*outcomes, last] if last else outcomes or self.run(name, calls, seconds)

    def load(self) -> None:
        """Import the file, starting again without any statement that hangs or ends the process."""
        self.functions, self.is_used = {}, False
        for _ in range(0 if self._refusal else _MAX_ATTEMPTS):
            self.stop()
            self._child = child = self._new_child()
            loader = str(child.workspace.root), self._wanted, self._skip
            child.send("load", str(child.workspace.file), self._chance, loader)
            match self._receive(child, SET_UP_SECONDS):
                case ("loaded", dict(functions), dict(imported)):
                    self.imported, self.load_seconds = imported, self._waited
                    self.functions = {name: Parameters(*functions[name]) for name in functions}
                    return
                case other if other not in [("skipped",), ("silent",), ("ended",)]:
                    self._own_up(other)
        self.stop()
        why = self._refusal or "it never finishes"
        self.lost[CANNOT_LOAD] = self._note(Error(f"{self.path.name} {CANNOT_LOAD}:", message=why))

    def _new_child(self) -> Child:
        """Another program may hold the disk or the memory, so stop them all before giving up."""
        _STARTED.add(self)
        with suppress(OSError):
            return Child(self.source, self._hash_seed)
        for program in _STARTED:
            program.stop()
        return Child(self.source, self._hash_seed)

    def _receive(self, child: Child, seconds: float) -> object:
        """Wait for an answer, and follow any import. A statement that never ends is noted."""
        place: Place | None = None
        is_game, cause, unknown, self._waited = False, Error(""), "", 0.0
        while True:
            left = (SET_UP_SECONDS if place else seconds) - self._waited
            message = child.receive(GAME_SECONDS if is_game else left)
            self._waited += child.waited
            seconds += child.waited if place else 0
            match message:
                case ("running", (tuple() | None) as place, bool(is_game)):
                    continue
                case ("problem", tuple(fields), bool(is_starved), frozenset(lacks), str(unknown)):
                    cause = self._note(Error(*map(self._tidy, fields)))
                    self.endings.add("starved" if is_starved else "raised")
                    self.lacks |= self._tidy_all(lacks)
                    continue
                case ("lost", list(names), bool(is_assigned)):  # The first cause stands.
                    self.lost = dict.fromkeys(names, self.lost.get(unknown, cause)) | self.lost
                    self.defined += names if is_assigned else []
                    continue
                case ("ended",) if not child.has_ended_itself():
                    self._own_up(("fault", "we lost touch with the process that ran it"))
                case ("silent",) if is_game:
                    trouble = f"played a game or waited for input for over {GAME_SECONDS} s"
                case ("silent",) if place:
                    trouble = f"ran past the limit of {SET_UP_SECONDS} s for set-up"
                    self.endings.add("hung")
                case ("ended",) if place:
                    trouble = _CRASHED
                    self.endings.add("crashed")
                case _:
                    return message
            assert place
            self._skip[place] = f"{trouble}, so it was skipped"
            return ("skipped",)

    def _own_up(self, message: object) -> NoReturn:
        match message:
            case ("fault", str(cause)):
                cause = self._tidy(cause)
            case _:
                cause = f"we did not expect the message {message!r:.100}"
        self.stop()
        raise OurFault(f"the fault is ours, and not that of {self.source.name}: {cause}")

    def _tidy(self, text: str) -> str:
        """Let a path in the temporary copy read as the user's own."""
        if self._child and os.sep in text:
            space = self._child.workspace
            for folder in (f"{f}{os.sep}" for f in (*space.folders, space.root.parent)):
                text = text.replace(repr(folder)[1:-1], "").replace(folder, "")
        return text

    def _tidy_all(self, lacks: frozenset[Lack]) -> frozenset[Lack]:
        return frozenset((kind, self._tidy(name)) for kind, name in lacks)

    def _note(self, problem: Error) -> Error:
        if str(problem) not in self.problems:
            self.problems.append(str(problem))
        return problem


@dataclass
class Function:
    """One function of a program, with what its calls have taken, borrowed and come to."""

    program: Program
    name: str
    seconds: float = 0.0
    borrowed: frozenset[str] = frozenset()
    endings: frozenset[Ending] = frozenset()

    @property
    def parameters(self) -> Parameters:
        return self.program.functions.get(self.name, Parameters((), (1, 2)))

    def run(self, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        outcomes = self.program.run(self.name, calls, seconds)
        self.seconds += sum(seconds if o.ending == "hung" else o.seconds for o in outcomes)
        self.endings |= {outcome.ending for outcome in outcomes}
        self.borrowed = self.borrowed.union(*(outcome.borrowed for outcome in outcomes))
        return outcomes

    def as_guesser(self, rng: Random, in_all: float | None = None) -> Guesser:
        """Offer the lecture's signature, with a time limit on each call or on all together."""

        def guess(all_info: object, difficulty: int) -> str:
            call = Call((all_info, difficulty), rng.getrandbits(32))
            limit = GUESS_SECONDS if in_all is None else in_all - self.seconds
            outcome = self.run([call], limit)[0] if limit > 0 else None
            if outcome is None or (in_all is not None and self.seconds >= in_all):
                raise TimeoutError(f"went over the limit of {in_all:g} s for all games")
            if outcome.ending != "returned":
                raise (TimeoutError if outcome.ending == "hung" else ValueError)(outcome.shown)
            if not isinstance(outcome.value, str):
                raise ValueError(f"returned {outcome.shown}, which is no guess")
            return outcome.value

        return guess

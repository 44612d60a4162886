"""Own folder first: a file from a folder above may help someone's code, but never harms it."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from focdle.judge.file_names import listed
from focdle.judge.runner.program import Program
from focdle.judge.runner.workspace import Source

_T = TypeVar("_T")


class Trouble(NamedTuple):
    """How badly a run went. The fields are in order of weight, so that less is better."""

    never_answered: bool = False
    was_stopped: bool = False  # Then help is likely to show more of the truth.
    wrongness: int = 0  # Of code that ran to the end.

    @classmethod
    def stopped(cls, *, has_answered: bool) -> Self:
        return cls(never_answered=not has_answered, was_stopped=True)

    @classmethod
    def of_loading(cls, *, has_failed: bool) -> Self:
        return cls.stopped(has_answered=False) if has_failed else cls()


class Runs:
    """One file as it runs in its own folder, and with help. Each loads when it is first needed."""

    def __init__(self, source: Source, wanted: Collection[str], seed: int) -> None:
        self.source, self._wanted, self._seed = source, list(wanted), seed
        self._programs: list[Program] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        for program in self._programs:
            program.stop()

    @cached_property
    def own(self) -> Program:
        return self._loaded(self.source._replace(is_helped=False))

    @cached_property
    def helped(self) -> Program:
        return self._loaded(self.source)

    def _loaded(self, source: Source) -> Program:
        self._programs.append(program := Program(source, self._wanted, self._seed))
        program.load()
        return program

    def best(
        self, attempt: Callable[[Program], _T], trouble: Callable[[_T], Trouble]
    ) -> tuple[_T, str]:
        """Try again with help only if that is needed. If the help counts, also say what it was.

        Help counts if it lessens the trouble, or if both runs were stopped and got as far.
        """
        result = attempt(self.own)
        if any(alone := trouble(result)) and self.may_be_helped:
            with_help = trouble(helped := attempt(self.helped))
            counts = with_help < alone or (with_help == alone and alone.was_stopped)
            if counts and (used := self.helped.from_above):
                return helped, f"finds {listed(sorted(used))} only from a folder above its own"
        return result, ""

    @property
    def may_be_helped(self) -> bool:
        """We always hear what code imports. If all its work is in the copy, not what it opens."""
        source = self.source
        has_a_folder_above = source.top not in (None, source.path.parent)
        return bool(self.own.from_above) or (has_a_folder_above and not source.real)

"""Own folder first: a file from a folder above may help someone's code, but never harms it."""

from collections.abc import Callable, Collection
from functools import cached_property
from math import inf
from typing import Final, Self, TypeVar

from focdle.judge.file_names import listed
from focdle.judge.runner.program import Program
from focdle.judge.runner.workspace import Source

_T = TypeVar("_T")
# The two worst degrees of trouble. With either, help is likely to show more of the truth.
STUCK: Final = 1e9  # The code answered, but then something stopped it.
NOWHERE: Final = inf  # It never answered.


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
        self, attempt: Callable[[Program], _T], trouble: Callable[[_T], float]
    ) -> tuple[_T, str]:
        """Try again with help only if that is needed. If the help counts, also say what it was.

        A result's trouble is 0 if all is well. Help counts if it lessens the trouble, or if both
        runs are `STUCK`, or both get `NOWHERE`.
        """
        result = attempt(self.own)
        if (alone := trouble(result)) and self.may_be_helped:
            helped = attempt(self.helped)
            counts = trouble(helped) < alone or trouble(helped) == alone >= STUCK
            if counts and (used := self.helped.from_above):
                return helped, f"finds {listed(sorted(used))} only from a folder above its own"
        return result, ""

    @property
    def may_be_helped(self) -> bool:
        """We always hear what code imports. If all its work is in the copy, not what it opens."""
        source = self.source
        has_a_folder_above = source.top not in (None, source.path.parent)
        return bool(self.own.from_above) or (has_a_folder_above and not source.real)

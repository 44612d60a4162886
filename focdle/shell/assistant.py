"""The `assist` command of either game: one answer for a file, or a conversation on a terminal."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Final, Generic, TypeVar

from focdle.shell.lines import MAX_TURNS
from focdle.shell.terminal import BadInput, count, is_interactive, replies, say, stream, warn
from focdle.shell.text import read_text, tidy

MAX_EXAMPLES: Final = 20
PROBE: Final = "It cannot be the secret, but it helps to tell the others apart."

_Turn = TypeVar("_Turn")


@dataclass(frozen=True)
class Advice:
    remaining: int
    candidates: tuple[str, ...]  # Up to `MAX_EXAMPLES` of those that remain.
    next_guess: str
    remark: str  # Why the guess helps, if it cannot be the secret. It starts a new line.


def clash(turns: Sequence[_Turn], has_secret: Callable[[tuple[_Turn, ...]], object]) -> list[int]:
    """Find the indices of turns that no secret fits, none of which can be spared. May be none."""
    if has_secret(tuple(turns)):
        return []
    needed = list(range(len(turns)))
    for index in reversed(range(len(turns))):
        others = [other for other in needed if other != index]
        if not has_secret(tuple(turns[other] for other in others)):
            needed = others
    return needed


@dataclass
class Assistant(ABC, Generic[_Turn]):
    """A game fills in its words and the abstract methods."""

    size: int | None  # The secret's length, if the user gave it.

    turn_word: ClassVar[str]
    secret_word: ClassVar[str]
    size_option: ClassVar[str]
    default_size: ClassVar[int]
    examples_shown: ClassVar[int]  # As many as fit a line of 80 at any size.
    how_to_reply: ClassVar[str]

    @abstractmethod
    def read_board(self, text: str) -> list[tuple[int, _Turn]]:
        """Give each turn after its line number."""

    @abstractmethod
    def read_reply(self, history: tuple[_Turn, ...], reply: str) -> _Turn:
        """Read a whole turn, or the feedback on the suggested guess."""

    @abstractmethod
    def size_of(self, turn: _Turn, /) -> int: ...

    @abstractmethod
    def is_win(self, turn: _Turn, /) -> bool: ...

    @abstractmethod
    def objection(self, size: int, history: tuple[_Turn, ...], /) -> tuple[list[int], str] | None:
        """If no secret fits, give the indices of the turns to blame, and say why."""

    @abstractmethod
    def advise(self, size: int, history: tuple[_Turn, ...], /) -> Advice: ...

    @abstractmethod
    def secrets(self, size: int, history: tuple[_Turn, ...], /) -> Iterable[str]: ...

    @abstractmethod
    def show(self, history: tuple[_Turn, ...], *, stderr: bool) -> None: ...

    def size_for(self, history: tuple[_Turn, ...]) -> int:
        return self.size or (self.size_of(history[0]) if history else self.default_size)

    def run(self, file: Path | None, *, list_all: bool, as_json: bool) -> None:
        if file is None and is_interactive() and not as_json:
            self._converse(list_all)
            return
        board = self.read_board(read_text(file))
        if self.size is None and not board:
            missing = f"no {self.turn_word}s were found"
            raise BadInput(f"{missing}: for an empty board, give {self.size_option}")
        history = tuple(turn for _, turn in board)
        advice = self._advice(history, [line for line, _ in board])
        self.show(history, stderr=as_json or list_all)  # So that the reading can be checked.
        secrets = self.secrets(self.size_for(history), history) if list_all else advice.candidates
        if as_json:  # There may be millions of secrets, and no symbol of theirs needs an escape.
            stream(
                [f'{{"remaining": {advice.remaining}, "candidates": ['],
                (
                    f', "{secret}"' if place else f'"{secret}"'
                    for place, secret in enumerate(secrets)
                ),
                [f'], "next_guess": {json.dumps(advice.next_guess)}}}\n'],
            )
        elif list_all:
            warn(self._describe(advice))
            stream(f"{secret}\n" for secret in secrets)
        else:
            say(self._describe(advice))

    def _converse(self, list_all: bool) -> None:
        history: tuple[_Turn, ...] = ()
        guide = f"{self.how_to_reply}\nType undo to take a {self.turn_word} back, or quit to stop."
        say(f"{guide}\n{self._describe(self._advice(history))}")
        for reply in replies():
            if tidy(reply) in ("quit", "q", "exit"):
                return
            if tidy(reply) in ("help", "?"):
                say(guide)
                continue
            try:
                changed = self._after(history, reply)
                history, advice = changed, self._advice(changed)
            except BadInput as error:
                warn(f"Nothing changed: {error}")
                continue
            self.show(history, stderr=False)
            if history and self.is_win(history[-1]):
                say(f"Solved {advice.next_guess} in {count(len(history), 'guess', 'guesses')}.")
                return
            if list_all and history:
                stream(f"{secret}\n" for secret in self.secrets(self.size_for(history), history))
            say(self._describe(advice))

    def _after(self, history: tuple[_Turn, ...], reply: str) -> tuple[_Turn, ...]:
        if tidy(reply) == "undo":
            if not history:
                raise BadInput(f"there is no {self.turn_word} to undo")
            return history[:-1]
        if len(history) == MAX_TURNS:
            raise BadInput(f"a board has at most {MAX_TURNS} {self.turn_word}s")
        return (*history, self.read_reply(history, reply))

    def _advice(self, history: tuple[_Turn, ...], lines: Sequence[int] = ()) -> Advice:
        if objection := self.objection(self.size_for(history), history):
            indices, why = objection
            where = ", ".join(f"line {lines[index]}" for index in indices) + ": " if lines else ""
            raise BadInput(where + why)
        return self.advise(self.size_for(history), history)

    def _describe(self, advice: Advice) -> str:
        examples = advice.candidates[:: -(-len(advice.candidates) // self.examples_shown)]
        lead = ", such as:" if advice.remaining > len(examples) else ":"
        left = f"{count(advice.remaining, self.secret_word)} left{lead}\n  {'  '.join(examples)}"
        return f"{left}\nNext guess: {advice.next_guess}{advice.remark}"

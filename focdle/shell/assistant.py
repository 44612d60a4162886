"""A board of either game: `assist` advises on the next turn, and `review` looks back."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import ClassVar, Final, Generic, TypeVar

from focdle.shell.lines import blank_out
from focdle.shell.review import PRINTED, Cost, Reviewed, expected_left, review_lines
from focdle.shell.terminal import (
    BadInput,
    count,
    is_interactive,
    progress,
    say,
    say_verbatim,
    stream,
    warn,
)
from focdle.shell.text import read_text, tidy

MAX_EXAMPLES: Final = 20
_PROBE: Final = "It cannot be the secret, but it helps to tell the others apart."

_Turn = TypeVar("_Turn")


@dataclass(frozen=True)
class Advice:
    remaining: int
    candidates: tuple[str, ...]  # Up to `MAX_EXAMPLES` of those that remain.
    next_guess: str
    can_win: bool  # The next guess may be the secret.


def probe_remark(winner: str) -> str:
    """Say why a hint is worth trying though it cannot win, and give a guess that can."""
    return f"{_PROBE}\nThis one can: {winner}"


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
    after_a_probe: ClassVar[str] = ""  # More to say of a guess that cannot be the secret.
    why_no_cost: ClassVar[str] = "? marks a turn with too many secrets left to play out."

    @abstractmethod
    def read_board(self, text: str) -> list[tuple[int, _Turn]]:
        """Give each turn after its line number."""

    @abstractmethod
    def read_reply(self, history: tuple[_Turn, ...], above: str, reply: str) -> _Turn:
        """Read a whole turn, or the feedback on the guess that is alone in the line above."""

    @abstractmethod
    def guesses_alone(self, line: str, number: int, /) -> list[str]:
        """List the ways to read a line as that turn's guess. A whole turn has none."""

    @abstractmethod
    def guesses_beside_a_slip(self, line: str, /) -> list[str]:
        """List what may be the guess in a line whose feedback is mistyped, the likeliest first."""

    @abstractmethod
    def is_feedback(self, line: str, /) -> bool: ...

    @abstractmethod
    def guess_of(self, turn: _Turn, /) -> str: ...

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
    def group_sizes(self, history: tuple[_Turn, ...], guess: str, /) -> Iterable[int]:
        """Count the secrets left that would give this guess each answer."""

    @abstractmethod
    def cost(self, history: tuple[_Turn, ...], guess: str, ours: str, /) -> Cost:
        """Let the solver finish from each of two guesses, and give the difference of the means."""

    @abstractmethod
    def show(self, history: tuple[_Turn, ...], *, stderr: bool) -> None: ...

    def is_unfinished(self, text: str, /) -> bool:
        """Tell whether a pasted turn goes on in the next line."""
        return False

    def known_size(self, history: tuple[_Turn, ...]) -> int | None:
        return self.size or (len(self.guess_of(history[0])) if history else None)

    def size_for(self, history: tuple[_Turn, ...]) -> int:
        return self.known_size(history) or self.default_size

    def review_command(self) -> str:
        return "review"

    def answer(self, file: Path | None, *, list_all: bool, as_json: bool) -> None:
        history = self._read(file)
        if self.size is None and not history:
            missing = f"no {self.turn_word}s were found"
            raise BadInput(f"{missing}: for an empty board, give {self.size_option}")
        self.show(history, stderr=as_json or list_all)  # So that the reading can be checked.
        size = self.size_for(history)
        advice = self.advise(size, history)
        if as_json:  # There may be millions of secrets, and no symbol of theirs needs an escape.
            secrets = self.secrets(size, history) if list_all else advice.candidates
            stream(
                [f'{{"remaining": {advice.remaining}, "candidates": ['],
                (
                    f', "{secret}"' if place else f'"{secret}"'
                    for place, secret in enumerate(secrets)
                ),
                [f'], "next_guess": "{advice.next_guess}", '],
                [f'"won": {json.dumps(self.is_won(history))}}}\n'],
            )
        elif list_all:
            warn(self.describe(history, advice))
            stream(f"{secret}\n" for secret in self.secrets(size, history))
        else:
            say(self.describe(history, advice))

    def review(self, file: Path | None, *, as_json: bool) -> None:
        if file is None and is_interactive():
            warn("Paste the board. Then press Ctrl-D, or on Windows Ctrl-Z and Enter.")
        if not (history := self._read(file)):
            raise BadInput(f"no {self.turn_word}s were found, so there is nothing to review")
        self.show(history, stderr=as_json)
        self._review(history, as_json)

    def offer_review(self, history: tuple[_Turn, ...], typed: Iterator[str]) -> None:
        """End a game. Only a person is waited for, as a program may never close the input."""
        if history and is_interactive():
            warn("Type review to see how each guess did, or press Enter to finish.")
            if tidy(next(typed, "")) in ("review", "r", "yes", "y"):
                self._review(history, as_json=False)
        elif history:
            command = self.review_command()
            warn(f"To see how each guess did, give this output to the {command} command.")

    def _review(self, history: tuple[_Turn, ...], as_json: bool) -> None:
        size, turns, firsts = self.size_for(history), [], dict[object, int]()
        # A turn that is made again leaves the position as it was. Only a second guess is stored.
        same = [
            firsts.setdefault((frozenset(history[:n]), n > 1), n) for n in range(len(history) + 1)
        ]
        state = cache(lambda n: self.advise(size, history[:n]))
        expected = cache(lambda n, guess: expected_left(self.group_sizes(history[:n], guess)))
        cost = cache(lambda n, guess, ours: self.cost(history[:n], guess, ours))
        with progress(len(history), after_seconds=1) as advance:
            advance("playing each turn out", 0)
            for guess, (n, next_n) in zip(map(self.guess_of, history), pairwise(same), strict=True):
                before, after, ours = (
                    state(n).remaining,
                    state(next_n).remaining,
                    state(n).next_guess,
                )
                figures = before, expected(n, guess), after, ours, expected(n, ours)
                price = (0.0, True) if guess == ours else cost(n, guess, ours)
                turns.append(Reviewed(guess, *figures, *price))
                advance("playing each turn out", 1)
        if as_json:
            answer = {"won": self.is_won(history), "turns": list(map(asdict, turns))}
            say_verbatim(json.dumps(answer, indent=2))
        else:
            say("\n".join(review_lines(turns, list(map(self.is_win, history)), self.why_no_cost)))

    def is_won(self, history: tuple[_Turn, ...]) -> bool:
        return bool(history) and self.is_win(history[-1])

    def _read(self, file: Path | None) -> tuple[_Turn, ...]:
        board = self.read_board(PRINTED.sub(blank_out, read_text(file)))
        return self.checked(tuple(turn for _, turn in board), [line for line, _ in board])

    def checked(self, history: tuple[_Turn, ...], lines: Sequence[int] = ()) -> tuple[_Turn, ...]:
        if objection := self.objection(self.size_for(history), history):
            indices, why = objection
            where = ", ".join(f"line {lines[index]}" for index in indices) + ": " if lines else ""
            raise BadInput(where + why)
        return history

    def describe(self, history: tuple[_Turn, ...], advice: Advice) -> str:
        if self.is_won(history):
            return f"Solved {advice.next_guess} in {count(len(history), 'guess', 'guesses')}."
        examples = advice.candidates[:: -(-len(advice.candidates) // self.examples_shown)]
        lead = ", such as:" if advice.remaining > len(examples) else ":"
        left = f"{count(advice.remaining, self.secret_word)} left{lead}\n  {'  '.join(examples)}"
        remark = "" if advice.can_win else f"\n{_PROBE}{self.after_a_probe}"
        return f"{left}\nNext guess: {advice.next_guess}{remark}"

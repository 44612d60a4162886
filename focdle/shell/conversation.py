"""`assist` on a terminal: a board that is typed one line at a time."""

from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from focdle.shell.assistant import Assistant
from focdle.shell.lines import MAX_TURNS
from focdle.shell.terminal import BadInput, is_interactive, replies, say, stream, warn
from focdle.shell.text import tidy

_Turn = TypeVar("_Turn")


def help_with(game: Assistant[_Turn], file: Path | None, *, list_all: bool, as_json: bool) -> None:
    if file is None and is_interactive() and not as_json:
        Conversation(game, list_all).run()
    else:
        game.answer(file, list_all=list_all, as_json=as_json)


@dataclass(frozen=True)
class _Guess:
    """One that waits for its feedback."""

    line: str  # It is read together with its feedback, as two lines of a file are.
    shown: str
    is_own: bool = True
    may_be_feedback: bool = False


class Conversation(Generic[_Turn]):
    history: tuple[_Turn, ...]
    _suggestion: _Guess
    _guess: _Guess  # The one that feedback alone is for.
    _begun: str  # The lines so far of a pasted turn that goes on.

    def __init__(self, game: Assistant[_Turn], list_all: bool = False) -> None:
        self._game, self._list_all = game, list_all
        self._prefers_feedback = False  # The user has said so, of a line that could be either.
        self._go_to(())

    def run(self) -> None:
        game = self._game
        guide = (
            f"{game.how_to_reply}\nOr type your guess alone, and then its feedback.\n"
            f"Type undo to take a {game.turn_word} back, or quit to stop."
        )
        say(f"{guide}\n{game.describe(self.history, self._advice)}")
        for line in filter(str.strip, replies(self.prompt)):
            if tidy(line) in ("quit", "q", "exit"):
                return
            if tidy(line) in ("help", "?"):
                say(guide)
                continue
            before = self.history
            try:
                self.hear(line)
            except BadInput as error:
                whose = "your" if self._guess.is_own else "the suggested"
                now = f"Feedback alone is now for {whose} guess, {self._guess.shown}."
                warn(f"Nothing changed: {error}\n{now}")
            if self.history != before:
                self._show()
            if game.is_won(self.history):
                return

    def prompt(self) -> str:
        return "... > " if self._begun else f"Feedback for {self._guess.shown}> "

    def hear(self, line: str) -> None:
        """Take one line. If it is refused, the board and the guess that waits stay as they are."""
        game, begun, self._begun = self._game, self._begun, ""
        if tidy(line) == "undo":
            self._undo(is_in_a_turn=bool(begun) or self._guess.is_own)
        elif tidy(line) in ("yes", "y") and self._guess.may_be_feedback:
            line, self._guess, self._prefers_feedback = self._guess.line, self._suggestion, True
            self._record(line)
        elif game.is_unfinished(text := begun + line):
            self._begun = f"{text}\n"
        elif not (guesses := game.guesses_alone(text, len(self.history) + 1)):
            self._record(text)
        elif not game.is_feedback(text):
            self._guess = _Guess(text, self._of_the_right_size(guesses))
        elif self._guess.is_own or self._prefers_feedback:
            self._record(text)
        else:
            self._guess = _Guess(text, self._of_the_right_size(guesses), may_be_feedback=True)
            warn(
                "Ambiguous: that could be a guess or feedback. If it is your guess, type its "
                "feedback. If it is feedback on the suggested guess, type yes."
            )

    def _of_the_right_size(self, guesses: list[str]) -> str:
        size = self._game.known_size(self.history)
        if not (fitting := [guess for guess in guesses if size in (None, len(guess))]):
            raise BadInput(f"the secret has length {size}, and this has {len(guesses[0])}")
        return " or ".join(fitting)

    def _record(self, text: str) -> None:
        game, history = self._game, self.history
        if len(history) == MAX_TURNS:
            raise BadInput(f"a board has at most {MAX_TURNS} {game.turn_word}s")
        self._go_to(game.checked((*history, game.read_reply(history, self._guess.line, text))))

    def _undo(self, *, is_in_a_turn: bool) -> None:
        if not (self.history or is_in_a_turn):
            raise BadInput(f"there is no {self._game.turn_word} to undo")
        self._go_to(self.history if is_in_a_turn else self.history[:-1])

    def _go_to(self, history: tuple[_Turn, ...]) -> None:
        self.history, self._begun = history, ""
        self._advice = self._game.advise(self._game.size_for(history), history)
        suggested = self._advice.next_guess
        self._guess = self._suggestion = _Guess(suggested, suggested, is_own=False)

    def _show(self) -> None:
        game, history = self._game, self.history
        game.show(history, stderr=False)
        if self._list_all and history and not game.is_won(history):
            stream(f"{secret}\n" for secret in game.secrets(game.size_for(history), history))
        say(game.describe(history, self._advice))

"""`assist` on a terminal: a board that is typed one line at a time."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from focdle.shell.assistant import Assistant
from focdle.shell.lines import MAX_TURNS, typed_problem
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
            before, waited = self.history, self._guess
            try:
                self.hear(line)
            except BadInput as error:
                whose = "your" if self._guess.is_own else "the suggested"
                now = f"Feedback alone is now for {whose} guess, {self._guess.shown}."
                lead = "Nothing changed" if self._guess == waited else "Only the guess was kept"
                warn(f"{lead}: {error}\n{now}")
            if self.history != before:
                self._show()
            if game.is_won(self.history):
                return

    def prompt(self) -> str:
        return "... > " if self._begun else f"Feedback for {self._guess.shown}> "

    def hear(self, line: str) -> None:
        """Take one line. If it is refused, a good guess in it waits, and nothing else changes."""
        game, begun, self._begun = self._game, self._begun, ""
        if tidy(line) == "undo":
            self._undo(is_in_a_turn=bool(begun) or self._guess.is_own)
        elif tidy(line) in ("yes", "y") and self._guess.may_be_feedback:
            self._record(self._suggestion, self._guess.line)
            self._prefers_feedback = True
        elif game.is_unfinished(text := begun + line):
            self._begun = f"{text}\n"
        else:
            try:
                self._take(text)
            except BadInput as error:
                self._keep_the_guess(text)
                why = error if game.is_feedback(text) else typed_problem(text, error)
                raise BadInput(why) from error

    def _take(self, text: str) -> None:
        game, waiting = self._game, self._guess
        if waiting.may_be_feedback and self._is_same_feedback(waiting.line, text):
            raise BadInput(
                "that spells the line before it again, so it is still ambiguous. If it is feedback "
                "on the suggested guess, type yes. If the line before is your guess, type the two "
                f"on one line: {waiting.shown} {text.strip()}"
            )
        if not (guesses := game.guesses_alone(text, len(self.history) + 1)):
            self._record(waiting, text)
        elif not game.is_feedback(text):
            self._wait(text, guesses)
        elif waiting.is_own or self._prefers_feedback:
            self._record(waiting, text)
        else:
            self._wait(text, guesses, may_be_feedback=True)
            warn(
                "Ambiguous: that could be a guess or feedback. If it is your guess, type its "
                "feedback. If it is feedback on the suggested guess, type yes."
            )

    def _is_same_feedback(self, *lines: str) -> bool:
        with suppress(BadInput):
            turns = {self._game.read_reply(self.history, self._suggestion.line, t) for t in lines}
            return len(turns) == 1
        return False

    def _keep_the_guess(self, refused: str) -> None:
        """Its feedback may be typed again alone, and must not then go to another guess."""
        game, history = self._game, self.history
        try:  # It may be a whole turn that no secret fits.
            parts = [game.guess_of(game.read_reply(history, "", refused))]
        except BadInput:
            parts = game.guesses_beside_a_slip(refused)
        for part in parts:
            with suppress(BadInput):
                if guesses := game.guesses_alone(part, len(history) + 1):
                    self._wait(part, guesses)
                    break

    def _wait(self, line: str, guesses: list[str], *, may_be_feedback: bool = False) -> None:
        size = self._game.known_size(self.history)
        if not (fitting := [guess for guess in guesses if size in (None, len(guess))]):
            raise BadInput(f"the secret has length {size}, and this has {len(guesses[0])}")
        self._guess = _Guess(line, " or ".join(fitting), may_be_feedback=may_be_feedback)

    def _record(self, guess: _Guess, text: str) -> None:
        game, history = self._game, self.history
        if len(history) == MAX_TURNS:
            raise BadInput(f"a board has at most {MAX_TURNS} {game.turn_word}s")
        self._go_to(game.checked((*history, game.read_reply(history, guess.line, text))))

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

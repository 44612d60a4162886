"""`focdle assist` and `focdle review`: help with a board's next turn, and with its past ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from focdle.cli import advice
from focdle.cli.boards import board, lists, rows
from focdle.cli.commands.options import DEFAULT_DIFFICULTY, Difficulty, Hard
from focdle.cli.display.tiles import show_board
from focdle.shell.assistant import Advice, Assistant
from focdle.shell.conversation import help_with
from focdle.shell.entry import BoardFile, Json, ListAll
from focdle.shell.review import Cost
from focdle.spec import History, Row, guess_of, is_win
from focdle.tasks import candidates, partition


def assist(
    file: BoardFile = None,
    difficulty: Difficulty = None,
    hard: Hard = False,
    list_all: ListAll = False,
    as_json: Json = False,
) -> None:
    """Get help with a game played elsewhere.

    Given a file or piped input, it answers once. On a terminal it goes row by row.

    \b
    Examples:
      focdle assist --difficulty 8
      echo "1-4+7=4 G..YYG." | focdle assist --json
    """
    help_with(Focdle(difficulty, hard), file, list_all=list_all, as_json=as_json)


def review(
    file: BoardFile = None, difficulty: Difficulty = None, hard: Hard = False, as_json: Json = False
) -> None:
    """Say how many guesses each turn of a board cost.

    \b
    Examples:
      focdle review board.txt
      focdle solve --strategy mine.py:create_better_guess | focdle review
    """
    Focdle(difficulty, hard).review(file, as_json=as_json)


@dataclass
class Focdle(Assistant[Row]):
    hard: bool = False

    turn_word, secret_word, examples_shown = "row", "secret", 4
    size_option, default_size = "--difficulty", DEFAULT_DIFFICULTY
    after_a_probe = "\nFor a guess that can, use assist --hard."
    why_no_cost = "{} cannot be played in hard mode, which allows only equations that fit."
    how_to_reply = (
        "Type the colours that the suggested guess got (G green, Y yellow, . grey).\n"
        "Or type your own guess and its colours,\nas in 1-4+7=4 G..YYG."
    )

    guess_of = staticmethod(guess_of)
    is_win = staticmethod(is_win)
    objection = staticmethod(advice.objection)
    show = staticmethod(show_board)
    guesses_alone = staticmethod(board.guesses_alone)
    guesses_beside_a_slip = staticmethod(rows.guesses_beside_a_slip)
    is_unfinished = staticmethod(lists.is_unfinished)

    def read_board(self, text: str) -> board.Board:
        return board.read_board(text, self.size)

    def read_reply(self, history: History, above: str, reply: str) -> Row:
        return board.read_reply(above, reply, self.known_size(history), len(history) + 1)

    def is_feedback(self, line: str) -> bool:
        return rows.colours_alone(line) is not None

    def review_command(self) -> str:
        return "review --hard" if self.hard else "review"

    def advise(self, size: int, history: History) -> Advice:
        return advice.advise(size, history, hard=self.hard)

    def cost(self, history: History, guess: str, ours: str) -> Cost:
        return advice.cost(history, guess, ours, hard=self.hard)

    def secrets(self, size: int, history: History) -> Iterable[str]:
        return candidates(history, size)

    def group_sizes(self, history: History, guess: str) -> Iterable[int]:
        return map(len, partition(guess, candidates(history, len(guess))).values())

"""`mastermind assist` and `review`: help with a board's next turn, and with its past ones."""

from focdle.shell.assistant import Assistant
from focdle.shell.conversation import help_with
from focdle.shell.entry import BoardFile, Json, ListAll
from mastermind.cli import advice, boards
from mastermind.cli.options import DEFAULT_LENGTH, Length
from mastermind.cli.tiles import show_board
from mastermind.cli.turns import code_alone, guesses_beside_a_slip, is_feedback, read_turn
from mastermind.game import History, Turn, is_win


def assist(
    file: BoardFile = None, length: Length = None, list_all: ListAll = False, as_json: Json = False
) -> None:
    """Get help with a game played elsewhere.

    Given a file or piped input, it answers once. On a terminal it goes turn by turn.

    \b
    Examples:
      mastermind assist --length 5
      echo "RRGB 2" | mastermind assist --json
    """
    help_with(Mastermind(length), file, list_all=list_all, as_json=as_json)


def review(file: BoardFile = None, length: Length = None, as_json: Json = False) -> None:
    """Say how many guesses each turn of a board cost.

    \b
    Examples:
      mastermind review board.txt
      mastermind solve --strategy first | mastermind review
    """
    Mastermind(length).review(file, as_json=as_json)


class Mastermind(Assistant[Turn]):
    turn_word, secret_word, examples_shown = "turn", "list", 6
    size_option, default_size = "--length", DEFAULT_LENGTH
    how_to_reply = (
        "Type how many positions the suggested guess got right.\n"
        "Or type your own guess and its number,\nas in RRGB 2."
    )

    read_board = staticmethod(boards.read_board)
    is_win = staticmethod(is_win)
    objection = staticmethod(advice.objection)
    advise = staticmethod(advice.advise)
    cost = staticmethod(advice.cost)
    group_sizes = staticmethod(advice.group_sizes)
    secrets = staticmethod(advice.spell_remaining)
    show = staticmethod(show_board)
    guesses_beside_a_slip = staticmethod(guesses_beside_a_slip)
    is_feedback = staticmethod(is_feedback)

    def guess_of(self, turn: Turn) -> str:
        return advice.spell(turn.guess)

    def read_reply(self, history: History, above: str, reply: str) -> Turn:
        return read_turn(reply, code_alone(above))

    def guesses_alone(self, line: str, number: int) -> list[str]:
        return [advice.spell(code)] if (code := code_alone(line)) else []

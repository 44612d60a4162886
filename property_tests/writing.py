"""The ways in which people write a board, and a prompt to type one at."""

from focdle.shell.assistant import Advice
from focdle.shell.conversation import Conversation
from focdle.spec import Colour

NOTATIONS = [
    "GY.",
    "gyb",
    "GY-",
    "GPX",
    "210",
    "🟩🟨⬛",
    "🟧🟦⬜",
    ["🟩\ufe0f", "🟪\ufe0f", "⬜\ufe0f"],
    ["Green", "YELLOW", "gray"],
    [":large_green_square:", ":yellow_square:", ":black_large_square:"],
]
LABELS = ["", "{}. ", "{}.", "{}) ", "({}) ", "{}: ", "{} ", "{},", "{}\t", "{} - ", "#{} "]
LABELS += ["| {} | ", "Guess #{}: ", "Row {} - ", "try {} ", "- {}. ", "- {}) "]
LABELS += ["- ", "* ", "+ ", "• ", "> "]
LINKS = [" ", ",", "\t", " - ", " -- ", " -> ", " => ", " = ", ": ", " | ", " → ", " -", "-"]
BREAKS = ["\n", "\n\n", "\r\n   ", " # my own\n", "\n# then\n", " ->\n", " -\n", ":\n"]


def marks(row, notation):
    return [notation[list(Colour).index(clue.colour)] for clue in row]


def talking(game, suggestion):
    """Start `assist`'s conversation, with no solver behind it."""
    game.advise = lambda *_: Advice(1, (), suggestion, can_win=True)
    game.objection = lambda *_: None
    return Conversation(game)

"""The `mastermind` command."""

from focdle.shell.entry import make_app, run
from mastermind.cli import assist, bench, check, games

_ABOUT = """Find a hidden list of red, green and blue, told only how many positions match.

\b
Examples:
  mastermind solve RRGB
  mastermind play --length 5
  mastermind assist board.txt
"""
_GAMES = (games.solve, games.play, assist.assist, assist.review, bench.bench)
app = make_app("mastermind", _ABOUT, *_GAMES, check.check)


def main() -> None:
    run("mastermind", app)

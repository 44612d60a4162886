"""The commands, gathered under one name."""

from focdle.cli.commands import assist, bench, check, mark, play, solve
from focdle.shell.entry import make_app

_ABOUT = """FoCdle is Wordle with equations, such as 25+4*12=73.

\b
Examples:
  focdle solve "25+4*12=73"
  focdle play --difficulty 8
  focdle assist board.txt
"""
_GAMES = (solve.solve, play.play, assist.assist, assist.review, bench.bench)
app = make_app("focdle", _ABOUT, *_GAMES, check.check, mark.mark)

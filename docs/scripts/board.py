"""Remake `docs/board.svg` from what `focdle solve` really prints."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

SECRET = "25+4*12=73"


def main() -> None:
    terminal = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color", "COLUMNS": "80"}
    command = [sys.executable, "-m", "focdle", "solve", SECRET]
    output = subprocess.check_output(command, env=os.environ | terminal, text=True)
    console = Console(record=True, width=60, file=io.StringIO())
    console.print(Text.from_ansi(output.rstrip()))
    picture = console.export_svg(title=f'focdle solve "{SECRET}"', unique_id="board")
    offline = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # It fetches no fonts.
    (Path(__file__).parents[1] / "board.svg").write_text(offline, encoding="utf-8")


if __name__ == "__main__":
    main()

"""`all_info` as JSON or as its `repr`, read by pattern and never by evaluation."""

import re
from typing import Final

from focdle.cli.notation import NAMES, stray_symbols
from focdle.cli.terminal import BadInput

NEXT_ROW: Final = "\x1e"  # Parts rows that stand on one line.

_QUOTE: Final = r"""['"‘’“”]{1,2}"""  # noqa: RUF001 (real quotes, which CSV may double)
_CELL: Final = re.compile(
    rf"[(\[]\s*([0-9]{{1,2}})\s*,\s*{_QUOTE}(.){_QUOTE}\s*,\s*{_QUOTE} *(\w+) *{_QUOTE}[\s,]*[)\]]"
)
_CELLS: Final = re.compile(rf"{_CELL.pattern}(?:[\s,;]*(?![(\[]\s*0\s*,){_CELL.pattern})*")
_NAMING: Final = re.compile(
    r"""(?m)^\W{0,9}[a-zA-Z_]{1,30}['"]? *[=:] *(?=[(\[][\s(\[]{0,99}0\s*,)"""
)


def rewrite_lists(text: str) -> str:
    """Write each list of cells as a guess and its colours, on the line where it begins."""
    line, seen = 1, 0

    def rewrite(match: re.Match[str]) -> str:
        nonlocal line, seen
        between, cells = text[seen : match.start()], _CELL.findall(match[0])
        line += between.count("\n")
        row = NEXT_ROW * bool(seen and "\n" not in between) + _row(line, cells)
        line, seen = line + match[0].count("\n"), match.end()
        return row + "\n" * match[0].count("\n")

    text = _NAMING.sub(lambda match: "\n" * match[0].count("\n"), text)
    return _CELLS.sub(rewrite, text)


def _row(line: int, cells: list[tuple[str, str, str]]) -> str:
    guess = "".join(symbol for _, symbol, _ in cells)
    problems = stray_symbols(guess)
    problems += [f"{name!r} is not a colour" for _, _, name in cells if name.lower() not in NAMES]
    if [int(position) for position, _, _ in cells] != list(range(len(cells))):
        problems += ["a list needs one (position, symbol, colour) for each position, in order"]
    if problems:
        raise BadInput(f"line {line}: {problems[0]}")
    return f" {guess} {''.join(NAMES[name.lower()] for _, _, name in cells)} "

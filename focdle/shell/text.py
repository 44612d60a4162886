"""Text as people type, paste and save it."""

import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Final

from focdle.shell.terminal import BadInput

_MAX_BYTES: Final = 1_000_000
_LOOKALIKES: Final = (
    dict.fromkeys("\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}", "")
    | dict.fromkeys("\N{MINUS SIGN}\N{HEAVY MINUS SIGN}\u02d7\u2043", "-")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{ASTERISK OPERATOR}✕✖⨯⨉⋅·∙", "*")  # noqa: RUF001 (times)
)


def read_text(file: Path | None) -> str:
    """Read a file or standard input, but only as far as to know that it is too long."""
    if file is None or str(file) == "-":
        return decode(sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b"")
    try:
        with file.open("rb") as stream:
            return decode(stream.read(_MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from error


def decode(data: bytes) -> str:
    if len(data) > _MAX_BYTES:
        raise BadInput("the input is over 1 MB")
    from ftfy import guess_bytes  # Only now, as it is slow to load.

    with suppress(UnicodeError):
        if "\0" not in (text := guess_bytes(data)[0]):
            return text.removeprefix("\N{BYTE ORDER MARK}")
    raise BadInput(
        "the input is not plain text. It may be UTF-16 with no byte-order mark, a damaged file "
        "or a spreadsheet: save it as text in UTF-8"
    )


def plain(text: str) -> str:
    """Undo what keyboards and editors do: wide forms, odd signs, line ends and terminal colours."""
    text = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", "\n".join(text.splitlines()))
    return text.translate({ord(character): _plain(character) for character in set(text)})


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _LOOKALIKES or category in ("Cf", "Pd"):
        return _LOOKALIKES.get(character, "-" if category == "Pd" else "")
    return character if category == "No" else unicodedata.normalize("NFKC", character)  # ² is no 2.


def tidy(text: str) -> str:
    """Also undo case and padding."""
    return " ".join(plain(text).lower().split())

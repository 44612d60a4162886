"""Where the machine, and not someone's work, decides what happens: its shortages and its names."""

import errno
import re
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import Final
from zlib import crc32

_ERRORS: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EAGAIN, errno.EMFILE)
_SHORTAGE: Final = re.compile(
    rf"MemoryError|\[(Errno ({'|'.join(map(str, _ERRORS))})|WinError (8|14|112|1455))\][\w ]*"
)
_SPARE_BYTES: Final = 250_000


def tells_of_a_shortage(text: str) -> bool:
    """Go by an error's text, which is all that a child process or `copytree` passes on."""
    return bool(_SHORTAGE.search(text))


def raise_if_shortage(error: Exception) -> None:
    """Let a lack of disk, memory or processes through a handler that is meant for a bad file."""
    if found := _SHORTAGE.search(
        str(error) if isinstance(error, OSError) else type(error).__name__
    ):
        raise OSError(found[0]) from error


def check_room(folder: PurePath) -> None:
    """Raise unless a program could write a small file here."""
    with TemporaryFile(dir=folder) as file:
        file.write(bytes(_SPARE_BYTES))


def tag(name: str) -> str:
    """Mark a file that cannot have its own name, in a way that an import can work out again."""
    return f"~{crc32(ascii(name).encode()):08x}"

"""Where the machine, and not someone's work, decides what happens: its shortages and its names."""

import errno
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import Final
from zlib import crc32

_ERRORS: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EAGAIN, errno.EMFILE)
_ON_WINDOWS: Final = (8, 14, 112, 1455)
_SPARE_BYTES: Final = 250_000


def is_shortage(error: BaseException | None) -> bool:
    """Tell a lack of disk, memory or processes from what is wrong with a file or with its code."""
    if isinstance(error, OSError):
        return error.errno in _ERRORS or getattr(error, "winerror", None) in _ON_WINDOWS
    return isinstance(error, MemoryError)


def check_room(folder: PurePath) -> None:
    """Raise unless a program could write a small file here."""
    with TemporaryFile(dir=folder) as file:
        file.write(bytes(_SPARE_BYTES))


def tag(name: str) -> str:
    """Mark a file that cannot have its own name, in a way that an import can work out again."""
    return f"~{crc32(ascii(name).encode()):08x}"

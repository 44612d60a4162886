"""Messages between parent and child: tuples of built-in values, each after its length."""

import marshal
from typing import IO


def write(stream: IO[bytes], *message: object) -> None:
    data = marshal.dumps(message)  # type: ignore[arg-type]  # Callers pass only built-in values.
    stream.write(len(data).to_bytes(4) + data)
    stream.flush()


def read(stream: IO[bytes]) -> object:
    """Read one message. At the end of the stream, raise `EOFError`."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(4))))

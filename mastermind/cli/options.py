"""Options that several commands share."""

from typing import Annotated, Final

from focdle.shell.entry import whole_number
from mastermind.guards import MAX_SOLVED_LENGTH

DEFAULT_LENGTH: Final = 4

Length = Annotated[
    int | None, whole_number("The length of the secret.", range(1, MAX_SOLVED_LENGTH + 1))
]

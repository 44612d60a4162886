"""Options that several commands share."""

from typing import Annotated, Final

import typer

from mastermind.guards import MAX_SOLVED_LENGTH

DEFAULT_LENGTH: Final = 4

Length = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_SOLVED_LENGTH, metavar="N", help="The length of the secret."),
]

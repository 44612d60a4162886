"""Options that several commands share."""

from typing import Annotated, Final

import typer

from focdle.shell.entry import whole_number
from focdle.spec.equation import DIFFICULTIES

DEFAULT_DIFFICULTY: Final = 10

Difficulty = Annotated[int | None, whole_number("The length of the secret.", DIFFICULTIES)]
Difficulties = Annotated[
    list[int] | None, whole_number("Repeatable. By default, all nine.", DIFFICULTIES)
]
FixedSeed = Annotated[int, whole_number("The same seed repeats a run.")]
Hard = Annotated[bool, typer.Option("--hard", help="Guess only true equations that fit the rows.")]

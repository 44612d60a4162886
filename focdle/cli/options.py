"""Options that several commands share."""

from typing import Annotated, Final

import typer

from focdle.spec.equation import DIFFICULTIES

DEFAULT_DIFFICULTY: Final = 10

Difficulty = Annotated[
    int | None,
    typer.Option(
        min=DIFFICULTIES[0], max=DIFFICULTIES[-1], metavar="N", help="The length of the secret."
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed repeats a run.")]
FixedSeed = Annotated[int, typer.Option(metavar="N", help="The same seed repeats a run.")]
Hard = Annotated[bool, typer.Option("--hard", help="Guess only true equations that fit the rows.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

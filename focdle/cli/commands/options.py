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
Difficulties = Annotated[
    list[int] | None,
    typer.Option(
        min=DIFFICULTIES[0],
        max=DIFFICULTIES[-1],
        metavar="N",
        help="Repeatable. By default, all nine.",
    ),
]
FixedSeed = Annotated[int, typer.Option(metavar="N", help="The same seed repeats a run.")]
Hard = Annotated[bool, typer.Option("--hard", help="Guess only true equations that fit the rows.")]

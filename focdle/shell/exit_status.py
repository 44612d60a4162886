"""The exit status of either game's `check`."""

from collections.abc import Collection, Mapping
from typing import Annotated, NoReturn

import typer

from focdle.shell.terminal import BadInput, warn

Require = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Fail if this function is missing. Repeatable, or: all."),
]


def required(names: list[str] | None, known: Collection[str]) -> list[str]:
    if unknown := [name for name in names or [] if name not in (*known, "all")]:
        raise BadInput(f"--require takes all or one of {', '.join(known)}, not {unknown[0]!r}")
    return [name for name in known if {name, "all"} & set(names or [])]


def conclude(verdicts: Mapping[str, str], needed: list[str], if_none: str) -> NoReturn:
    if lacking := [name for name in needed if verdicts[name] == "missing"]:
        warn(f"Required, but missing: {', '.join(lacking)}")
    elif set(verdicts.values()) == {"missing"}:
        raise BadInput(if_none)
    raise typer.Exit(0 if not lacking and set(verdicts.values()) <= {"agrees", "missing"} else 1)

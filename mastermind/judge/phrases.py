"""Split an OCaml answer into its phrases, with those of any file that it brings in by `#use`."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Final

from mastermind.judge.ocaml import run_harness

# These directives bring in code or change its meaning. Any other, such as `#trace` or `#quit`,
# only steers a session at the prompt, and would get in the way of ours.
_KEPT_DIRECTIVES: Final = ("mod_use", "load", "load_rec", "directory", "rectypes", "labels")


class BadSyntax(Exception):
    """A file cannot be split. The arguments are OCaml's message, and the names that it defines."""


@dataclass(frozen=True)
class Phrase:
    file: str
    line: int
    text: bytes  # Padded, so that it stands at the line and column that it has in the file.
    names: list[str]


@dataclass
class Splitter:
    answer: Path
    read: Callable[[Path], str]
    folder: Path  # A temporary one, to run OCaml in.
    skipped: list[str] = field(default_factory=list)  # A line about each directive that was.
    _used: set[Path] = field(default_factory=set)

    def phrases(self, path: Path) -> Iterator[Phrase]:
        self._used.add(path.resolve())
        source = re.sub(r"\r\n?", "\n", self.read(path)).encode()
        source = re.sub(rb"\A#!.*", b"", source)  # `ocaml` passes over such a line too.
        (self.folder / "whole__.ml").write_bytes(source)
        events, _ = run_harness(self.folder, "outline", "whole__.ml")
        if errors := [in_words(path.name, text) for kind, text in events if kind == "said"]:
            names = re.findall(r"\b(?:let|and)\s+(?:rec\s+)?(\w+)", source.decode())
            raise BadSyntax(errors[0], names)
        starts = [int(text.partition(" ")[0]) for _, text in events]
        for (start, stop), (kind, text) in zip(
            pairwise([*starts, len(source)]), events, strict=True
        ):
            line, column = source.count(b"\n", 0, start), start - source.rfind(b"\n", 0, start) - 1
            padded = b"\n" * line + b" " * column + source[start:stop]
            if kind == "phrase":
                yield Phrase(path.name, line + 1, padded, text.split()[1:])
            else:
                _, name, argument = text.split(" ", 2)
                yield from self._directive(Phrase(path.name, line + 1, padded, []), name, argument)

    def _directive(self, phrase: Phrase, name: str, argument: str) -> Iterator[Phrase]:
        path, why = self.answer.parent / argument, "it only affects a session at the prompt"
        if name == "use" and os.path.isfile(path) and path.resolve() not in self._used:
            yield from self.phrases(path)
        elif name in _KEPT_DIRECTIVES and argument and os.path.exists(path):
            whole = "".join(f"\\{byte:03}" for byte in os.fsencode(path.resolve()))
            yield Phrase(phrase.file, phrase.line, f'#{name} "{whole}";;'.encode(), [])
        elif name in _KEPT_DIRECTIVES:
            yield phrase
        else:
            if name == "use":
                why = f"{argument} is {'already loaded' if os.path.isfile(path) else 'not there'}"
            elif name == "require":
                why = "the check loads no packages"
            self.skipped.append(f"{phrase.file}, line {phrase.line}: #{name} was skipped, as {why}")


def in_words(file: str, said: str) -> str:
    """Put the toplevel's message on one line, with the user's file name and without the excerpt."""
    lines = [
        line for line in said.split("\t") if not re.match(r"\s*(\d+ \| |\^+\s*$|\.\.\.$)", line)
    ]
    text = re.sub(r"(\./)?(whole__|phrase_\d+)\.ml", lambda _: file, " ".join(lines))
    return " ".join(text.split())[:600]

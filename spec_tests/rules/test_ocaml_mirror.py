"""`exercise.ml`, run by the real OCaml, against the Python on every input up to length 4."""

import os
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from mastermind import Colour, SizeMismatch, feedback, generate_lists, test, valid_lists

PRINTERS = """
let letter = function Red -> "R" | Green -> "G" | Blue -> "B"
let spell code = "[" ^ String.concat "" (List.map letter code) ^ "]"
let lists codes = print_endline (String.concat "" (List.map spell codes))
let count f b = print_endline (try string_of_int (f b) with SizeMismatch -> "SizeMismatch")
"""


def in_ocaml(code):
    return "[" + "; ".join(colour.name.title() for colour in code) + "]"


def lists(codes):
    return "".join("[" + "".join(colour.value for colour in code) + "]" for code in codes)


def count(function, *arguments):
    try:
        return str(function(*arguments))
    except SizeMismatch:
        return "SizeMismatch"


def cases():
    """Yield OCaml statements, each with the lines that Python says it should print."""
    inputs = [code for n in range(5) for code in product(Colour, repeat=n)]
    yield f"let inputs = [{'; '.join(map(in_ocaml, inputs))}]", []
    yield "List.iter (count test) inputs", [count(test, b) for b in inputs]
    for n in range(5):
        yield f"lists (generate_lists {n})", [lists(generate_lists(n))]
    for a in inputs:
        yield (
            f"List.iter (count (feedback {in_ocaml(a)})) inputs",
            [count(feedback, a, b) for b in inputs],
        )
        for x in range(-1, len(a) + 2):
            yield f"lists (valid_lists {in_ocaml(a)} ({x}))", [lists(valid_lists(a, x))]


@pytest.mark.skipif(
    shutil.which("ocaml") is None and "REQUIRE_OCAML" not in os.environ,
    reason="OCaml is not installed (Debian's package is ocaml-nox)",
)
def test_python_and_ocaml_agree(tmp_path):
    statements, answers = zip(*cases(), strict=True)
    exercise = (Path(__file__).parents[1] / "exercise.ml").read_text()
    script = tmp_path / "mirror.ml"
    script.write_text(";;\n".join([exercise, PRINTERS, *statements]))
    printed = subprocess.run(["ocaml", script], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [line for lines in answers for line in lines]
    assert "SizeMismatch" in printed

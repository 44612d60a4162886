"""Kinds of student, each with its verdict on `set_colors` and its place on the tutor's list."""

import json
import sys
from textwrap import indent
from typing import NamedTuple

from spec_tests.judge.helpers import RIGHT as BORROWS
from spec_tests.judge.helpers import WRONG
from spec_tests.judge.plain_python import FRESH, RULE


class Kind(NamedTuple):
    files: dict
    verdict: str
    reason: str = ""  # Words of the reason for which it is listed, if it is.
    note: str = ""  # Words of its own cell.


RIGHT = FRESH + RULE
READS = "GREEN = open({!r}).read()" + RULE
# Only Linux tells these from the file that is there.
MISSPELT = ["Green.txt", "data\\green.txt"] if sys.platform == "linux" else ["a.txt", "data/b.txt"]
OTHERS = ["create_secret", "passes_restrictions", "create_guess"]
QUESTIONS = {
    f"Question {n}/program.py": f"def {f}(*_): pass" for n, f in zip("134", OTHERS, strict=True)
}
KINDS = {
    "right": Kind({"program.py": RIGHT}, "agrees"),
    "a later copy": Kind({"program.py": WRONG, "program (1).py": RIGHT}, "differs", "program (1)"),
    "a notebook": Kind(
        {"work.ipynb": json.dumps({"cells": [{"source": RIGHT}]})}, "missing", "a Jupyter notebook"
    ),
    "wrong": Kind({"program.py": WRONG}, "differs"),
    "a package": Kind(
        {"program.py": "import scipy_.stats\nGREEN = scipy_.stats and 'green'" + RULE},
        "error",
        "scipy_ is missing: if it is a package, install it and run again",
    ),
    "a colon": Kind({"program.py": RIGHT.replace("guess):", "guess)", 1)}, "error", "SyntaxError"),
    "a draft": Kind({"program.py": RIGHT, "draft.py": WRONG}, "agrees"),
    "a file's case": Kind(
        {"program.py": READS.format(MISSPELT[0]), "green.txt": "green"}, "error", MISSPELT[0]
    ),
    "a PDF": Kind({"work.pdf": "%PDF"}, "missing", "handed in"),
    "questions": Kind(QUESTIONS | {"Question 2/program.py": RIGHT}, "agrees"),
    "a final copy": Kind({"program.py": WRONG, "program_final.py": RIGHT}, "differs", "m_final"),
    "an empty file": Kind({"program.py": ""}, "missing", "no file defines"),
    "an unused package": Kind({"program.py": f"import scipy_\n{RIGHT}"}, "agrees"),
    "a bug beside a package": Kind(
        {"program.py": "import scipy_\nGREN = 0" + RULE}, "error", "name 'GREEN' is not defined"
    ),
    "a helper that was left out": Kind(
        {"program.py": "from rules import set_colors"}, "missing", "rules is missing"
    ),
    "a backslash": Kind(
        {"program.py": READS.format(MISSPELT[1]), "data/green.txt": "green"}, "error", MISSPELT[1]
    ),
    "a package in a call": Kind(
        {"program.py": "def set_colors(s, g): import scipy_"}, "error", "scipy_ is missing"
    ),
    "a helper's package": Kind(
        {
            "program.py": "import words\ndef set_colors(s, g): return words.GREEN",
            "words.py": "from scipy_ import *\nGREEN = green()",
        },
        "error",
        "scipy_ is missing",
    ),
    "an exit for a file": Kind(
        {"program.py": f"try: GREEN = open('g.txt').read()\nexcept OSError: exit('No file'){RULE}"},
        "error",
        "g.txt",
    ),
    "a bad default": Kind({"program.py": "def set_colors(s, g=GUESS): pass"}, "error", "GUESS"),
    "two wrong copies": Kind({"program.py": WRONG, "program_final.py": WRONG}, "differs"),
    "a prompt": Kind({"program.py": f"{RIGHT}input()"}, "agrees"),
    "a misspelt name": Kind(
        {"program.py": RIGHT.replace("set_colors", "set_colours")}, "missing", "has set_colours"
    ),
}


def one_function(files, *expected):
    """Another function runs and answers, so that this one alone decides."""
    files = files if isinstance(files, dict) else {"program.py": files}
    return Kind(files | {"task1.py": "def create_secret(n): return ''"}, *expected)


def starting(line):
    return RIGHT.replace("    left =", f"    {line}\n    left =")


SOMETIMES = "if len(secret) == 9: "
GREYS = RIGHT.replace('"grey"', '"gray"')
KINDS |= {
    "a newer Python": one_function(
        "import itertools\n" + starting("itertools.batched_"), "error", "no attribute 'batched_'"
    ),
    "a newer Python on some boards": one_function(
        starting(f"{SOMETIMES}from itertools import batched_"), "error", "ImportError"
    ),
    "a name lost on import": one_function(
        "from itertools import batched_\n" + starting("batched_"),
        "error",
        "lacked batched_: program.py, line 1: on import, it raised ImportError",
    ),
    "a newer decorator": one_function(
        "import typing\n" + RIGHT.replace("def", "@typing.override_\ndef"), "error", "'override_'"
    ),
    "a hint": one_function(
        RIGHT.replace("guess):", "guess) -> List[int]:", 1),
        *(["agrees"] if sys.version_info >= (3, 14) else ["error", "name 'List' is not defined"]),
    ),
    "a task's colon": one_function(
        {"task2.py": RIGHT.replace("guess):", "guess)", 1)}, "error", "SyntaxError"
    ),
    "a forgotten import": one_function(
        starting("random.random()"), "error", "name 'random' is not defined"
    ),
    "a forgotten import behind a bug": one_function(
        starting(f"{SOMETIMES}random\n    if len(secret) == 7: [][0]"), "error", "name 'random'"
    ),
    "three arguments": one_function(
        RIGHT.replace("guess):", "guess, n):", 1), "error", "TypeError"
    ),
    "a near name": one_function(RIGHT.replace("set_colors", "setColors"), "missing", "setColors"),
    "a text file": one_function({"task2.txt": RIGHT}, "missing", "task2.txt: rename it"),
    "a near name in UTF-16": one_function(
        {"a.txt": RIGHT.replace("colors", "colours").encode("utf-16")}, "missing", "a.txt"
    ),
    "a task's notebook": one_function(
        {"task2.ipynb": json.dumps({"cells": [{"source": RIGHT}]})}, "missing", "task2.ipynb"
    ),
    "a task's PDF": one_function({"task2.pdf": "%PDF"}, "missing", "task2.pdf"),
    "under the main guard": one_function(
        "if __name__ == '__main__':\n" + indent(RIGHT, "    "), "missing", "has set_colors, but"
    ),
    "a star that was left out": one_function("from rules import *", "missing", "rules is missing"),
    "our own answer": one_function(BORROWS, "agrees", "set_colors calls our own answer"),
    "an exported notebook": Kind(
        {"a.ipynb": json.dumps({"cells": [{"source": RIGHT}]}), "a.py": RIGHT}, "agrees"
    ),
    "a backup": Kind({"program.py": RIGHT, "program.py.bak": RIGHT}, "agrees"),
    "an index": one_function(
        starting(f"{SOMETIMES}[][0]"),
        "error",
        "",
        "% of calls; raised IndexError: list index out of range",
    ),
    "a variable that is not always set": one_function(
        starting("if len(secret) != 9: n = 0\n    n"), "error", "", "raised UnboundLocalError"
    ),
    "a skeleton below": one_function(
        f'{RIGHT}\ndef set_colors(secret, guess):\n    """To do."""',
        "differs",
        "set_colors is defined on lines",
        "always returns None; is defined more than once",
    ),
    "a skeleton above": one_function(
        f"def set_colors(secret, guess): pass\n{RIGHT}", "agrees", "", "is defined more than once"
    ),
    "never written": one_function(
        {"notes.txt": "No time for set_colors.", "a.py": "# def set_colors(secret, guess):"},
        "missing",
    ),
    "gray": Kind({"program.py": GREYS}, "differs", "", "'gray'; the colours are right"),
    "printing": Kind(
        {"program.py": RIGHT.replace("return list", "print")},
        "differs",
        "",
        "always returns None; prints",
    ),
    "lists": Kind(
        {
            "program.py": RIGHT.replace("list(zip", "list(map(list, zip").replace(
                "colours))", "colours)))"
            )
        },
        "differs",
        "",
        "has lists for its cells; the colours are right",
    ),
}

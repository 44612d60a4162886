"""Kinds of student, each with its verdict on `set_colors` and its place on the tutor's list."""

import json
import sys
from typing import NamedTuple

from spec_tests.judge.helpers import WRONG
from spec_tests.judge.plain_python import FRESH, RULE


class Kind(NamedTuple):
    files: dict
    verdict: str
    reason: str = ""  # Words of the reason for which it is listed, if it is.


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
    "a bug beside a package": Kind({"program.py": "import scipy_\nGREN = 0" + RULE}, "error"),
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
        {"program.py": RIGHT.replace("set_colors", "set_colours")}, "missing", "no file defines"
    ),
}

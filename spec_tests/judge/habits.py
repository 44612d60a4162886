"""A hundred habits and harmless slips of first-year code, each to be put around a right answer."""

from textwrap import indent
from typing import NamedTuple

from spec_tests.judge.plain_python import FRESH, RULE


class Habit(NamedTuple):
    top: str = ""  # Before the function.
    inside: str = ""  # Its first lines.
    end: str = ""  # After it.
    files: dict = {}  # noqa: RUF012 (never changed)


def inside(code, **files):
    return Habit(inside=code, files={f"{name}.py": files[name] for name in files})


def top(code, **files):
    return Habit(top=code, files={f"{name}.py": files[name] for name in files})


def end(code):
    return Habit(end=code)


CALL = "set_colors('1+2*3=7', '1-4+7=4')"
TEXT = {"colours.txt": "green\nyellow\ngrey\n"}
IMPORTS = {
    "standard module in a function": inside("import random"),
    "from a standard module in a function": inside("from collections import Counter"),
    "unloaded module in a function": inside("import fractions, statistics"),
    "numpy in a function": inside("import numpy as np"),
    "hidden in a function": inside("from hidden import GCOUNT_MAX"),
    "helper in a function": inside("import helpers", helpers=FRESH),
    "from a helper in a function": inside("from words import GREEN", words=FRESH),
    "helper of a helper in a function": inside("import one", one="import two", two=FRESH),
    "helper that prints in a function": inside("import loud", loud="print('loading')"),
    "helper with a demo in a function": inside(
        "import demo", demo="if __name__ == '__main__':\n    input()"
    ),
    "helper on a later call": inside("if len(secret) > 7:\n    import late", late=FRESH),
    "helper by its name in a function": inside(
        "import importlib\nimportlib.import_module('named')", named=FRESH
    ),
    "package in a function": Habit(
        inside="from game.const import GREEN",
        files={"game/__init__.py": "", "game/const.py": FRESH},
    ),
    "own module of Python's name in a function": inside("from secrets import GREEN", secrets=FRESH),
    "path changed in a function": Habit(
        inside="import sys\nif 'lib' not in sys.path:\n    sys.path.insert(0, 'lib')\nimport extra",
        files={"lib/extra.py": FRESH},
    ),
    "program imports itself": top("import program"),
    "circular import": top("import circle", circle="import program"),
    "reload": top("import importlib, again\nimportlib.reload(again)", again=FRESH),
    "stars": top("from random import *\nfrom math import *\nfrom time import *\nfrom sys import *"),
    "star from a helper": top("from starred import *", starred=FRESH),
    "import at the end": end("import itertools, re"),
    "import twice": top("import random\nimport random\nimport random as r"),
    "optional package": top("try:\n    import tqdm_\nexcept ImportError:\n    tqdm_ = None"),
    "optional helper": top(
        "try:\n    from fast import GREEN\nexcept ImportError:\n    GREEN = 'green'",
        fast="import numba_\nGREEN = numba_.GREEN",
    ),
    "what an editor imported": top("from email import header\nfrom ast import List"),
    "this": top("import this"),
}
SLIPS = {  # Each assigns to what was meant to be called, or changes a setting.
    "random.seed": "42",
    "random.Random": "42",
    "random.randint": "(1, 99)",
    "random.choice": "['+', '-']",
    "time.sleep": "1",
    "time.time": "0",
    "time.perf_counter": "time.process_time = 0",
    "sys.setrecursionlimit": "10000",
    "sys.exit": "0",
    "sys.argv": "[]",
    "sys.path": "sys.path + ['.']",
    "sys.tracebacklimit": "0",
    "sys.stdin": "None",
    "os.chdir": "'project'",
    "os.path": "'data'",
    "os.getcwd": "'.'",
    "os.listdir": "os.listdir()",
    "os.environ": "{}",
    "re.sub": "re.findall = ''",
    "math.pi": "3.14",
    "string.digits": "'123456789'",
    "builtins.input": "lambda prompt='': '7'",
    "builtins.print": "lambda *words, **options: None",
    "builtins.SYMBOLS": "'0123456789+-*%='",
}
ASSIGNMENTS = {
    f"{name} assigned": top(f"import {name.partition('.')[0]}\n{name} = {value}")
    for name, value in SLIPS.items()
} | {
    "random.seed assigned in a function": inside("import random\nrandom.seed = 42"),
    "numpy.random.seed assigned": top("import numpy as np\nnp.random.seed = 42"),
    "seed assigned in a helper": top("import seeded", seeded="import random\nrandom.seed = 1"),
    "names of built-ins": top("str, sum, max, input, id, type, dict = 1, 2, 3, 4, 5, 6, 7"),
    "names of modules": end("random, time, os, sys, string = 1, 2, 3, 4, 5"),
    "author": top("__author__, __version__, __all__ = 'me', 1.0, []"),
    "__name__ assigned": top("__name__ = 'main'"),
    "__file__ assigned": top("__file__ = 'program.py'"),
    "global counter": Habit("calls = 0", "global calls\ncalls += 1"),
    "attribute of the function": end("set_colors.calls = 0"),
    "hidden's constant": top("import hidden\nhidden.MAX_TRIALS = 1000"),
    "del": end("import random, os\ndel random, os"),
}
SYSTEM = {
    "high recursion limit": top("import sys\nsys.setrecursionlimit(10**6)"),
    "low recursion limit": top("import sys\nsys.setrecursionlimit(50)"),
    "arguments": top("import sys\nlevel = sys.argv[1] if sys.argv[1:] else 10"),
    "argparse": top("import argparse\noptions = argparse.ArgumentParser().parse_args()"),
    "own path appended": top("import sys\nsys.path.append('..')\nsys.path.append('C:/Users/me')"),
    "Path on the path": top("import pathlib, sys\nsys.path.insert(0, pathlib.Path('.'))"),
    "chdir here": top("import os\nos.chdir(os.path.dirname(os.path.abspath(__file__)))"),
    "chdir up": end("import os\nos.chdir('..')"),
    "clear the screen": top("import os\nos.system('cls' if os.name == 'nt' else 'clear')"),
    "environment": top("import os\nos.environ['PYTHONHASHSEED'] = '0'"),
    "output folder": top("import os\nos.makedirs('output', exist_ok=True)"),
    "sleep": top("import time\ntime.sleep(0.05)"),
    "timer": inside("import time\nstart = time.time()"),
    "seed in a function": inside("import random\nrandom.seed(0)"),
    "seed from the clock": top("import random, time\nrandom.seed(time.time())"),
    "warnings as errors": top("import warnings\nwarnings.simplefilter('error')"),
    "no collector": top("import gc\ngc.disable()"),
    "data read at the top": Habit("GREEN = open('colours.txt').read().split()[0]", files=TEXT),
    "data read in a function": Habit(inside="GREEN = open('colours.txt').read(5)", files=TEXT),
    "log file": inside("with open('log.txt', 'a') as log:\n    log.write(guess)"),
}
TALK = {
    "print in a function": inside("print(secret, guess)"),
    "print of squares": top("print('\\N{LARGE GREEN SQUARE}', flush=True)"),
    "print to stderr": inside("import sys\nprint('debug', file=sys.stderr)"),
    "printed test": end(f"print({CALL})"),
    "asserted test": end(f"assert {CALL}[0][2] == 'green'"),
    "output silenced": top("import os, sys\nsys.stdout = open(os.devnull, 'w', encoding='utf-8')"),
    "output restored": end("import sys\nsys.stdout = sys.__stdout__"),
    "output rewrapped": Habit(
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "print(guess), print(secret, file=sys.stderr)",
    ),
    "output reconfigured": top("import sys\nsys.stdout.reconfigure(encoding='utf-8')"),
    "logging": Habit("import logging\nlogging.basicConfig(level=10)", "logging.debug(guess)"),
    "prompt at the top": top("name = input('Your name? ')"),
    "press enter": end("input('Press Enter to finish')"),
    "menu": end("while True:\n    if input('> ') == '7':\n        break"),
    "main guard": end("if __name__ == '__main__':\n    exit(input())"),
    "doctest": end("import doctest\ndoctest.testmod()"),
    "unittest": end("import unittest\nunittest.main(exit=False, argv=['program'])"),
    "cached helper": top("from functools import lru_cache\n@lru_cache\ndef twice(n): return 2 * n"),
    "dataclass": top("from dataclasses import dataclass\n@dataclass\nclass Cell:\n    n: 'int'"),
}
# Beside other habits, these may break a standard module that our own code needs.
SABOTEURS = {"random.Random assigned", "os.path assigned", "os.getcwd assigned"}
HABITS = IMPORTS | ASSIGNMENTS | SYSTEM | TALK


def with_habits(*names):
    """Give the files of a right answer that has these habits."""
    tops, insides, ends, files = zip(*(HABITS[name] for name in names), strict=True)
    signature, body = RULE.strip().split("\n", 1)
    lines = [FRESH, *tops, signature, indent("\n".join(insides), "    "), body, *ends, ""]
    return {"program.py": "\n".join(lines)} | {name: own[name] for own in files for name in own}

"""Answers that get the word `green` in many ways, and plain Python to say which are right."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from spec_tests.helpers import environment, info, write_files, zipped

RULE = """
def set_colors(secret, guess):
    left = [s for s, g in zip(secret, guess) if s != g]
    colours = (
        GREEN if s == g else "grey" if g not in left else left.remove(g) or "yellow"
        for s, g in zip(secret, guess)
    )
    return list(zip(range(len(guess)), guess, colours))
"""
FRESH, STALE, BROKEN = "GREEN = 'green'\n", "GREEN = 'blue'\n", "raise RuntimeError('a stray')\n"
ON_PATH = "import os, sys\nsys.path.{}\nfrom NAME import GREEN"
UNZIP = (
    "import os, zipfile\nif not os.path.isdir('book'): zipfile.ZipFile('book.zip').extractall({})\n"
)
# Each gives the word from `data/g.txt`, or from beside it, by other means than opening that path.
HANDLINGS = {
    "bytes": "open(b'data/g.txt').read()",
    "listed bytes": "open(b'data/' + max(os.listdir(b'data'))).read()",
    "scanned bytes": "open(max(entry.path for entry in os.scandir(b'data'))).read()",
    "no path": "'data' in os.listdir(None) and 'green'",
    "detour": "open('data/deep/../g.txt').read()",
    "cut": "os.truncate('data/g.txt', 3) or open('data/g.txt').read() + 'en'",
    "moved": "shutil.move('data', 'new') and open('new/deep/g.txt').read()",
    "emptied": "shutil.rmtree('data') or os.mkdir('data') or os.listdir('data') or 'green'",
}
if os.name == "posix":
    HANDLINGS["linked"] = "os.symlink('data/g.txt', 'link') or open('link').read()"
DATA = dict.fromkeys(["data/g.txt", "data/deep/g.txt"], "green")
# The start of a program, and the files beside it. NAME is a module's.
WAYS = {way: (f"import os, shutil\nGREEN = {HANDLINGS[way]}", DATA) for way in HANDLINGS} | {
    "itself": (FRESH, {}),
    "helper": ("from NAME import GREEN", {"NAME.py": FRESH}),
    "by name": (
        "import importlib\nGREEN = importlib.import_module('NAME').GREEN",
        {"NAME.py": FRESH},
    ),
    "package": (
        "from NAME import GREEN",
        {"NAME/__init__.py": "from .const import GREEN", "NAME/const.py": FRESH},
    ),
    "namespace": ("from lib.NAME import GREEN", {"lib/NAME.py": FRESH}),
    "inserted": (ON_PATH.format("insert(0, 'lib')"), {"lib/NAME.py": FRESH}),
    "appended": (ON_PATH.format("append(os.path.abspath('lib'))"), {"lib/NAME.py": FRESH}),
    "zip on the path": (
        ON_PATH.format("append('code.zip')"),
        {"code.zip": zipped({"helpers.py": FRESH})},
    ),
    "data": ("GREEN = open('g.txt').read()", {"g.txt": "green"}),
    "hidden data": ("GREEN = open('.data/g.txt').read()", {".data/g.txt": "green"}),
    "listed data": (
        "import os\nGREEN = ''.join(open(entry).read() for entry in os.scandir('data'))",
        {"data/g.txt": "green"},
    ),
    "matched data": (
        "import glob\nGREEN = ''.join(open(name).read() for name in glob.glob('*.txt'))",
        {"g.txt": "green"},
    ),
    "own cache": (
        "import os\nos.mkdir('data'); open('data/c', 'a').write('green')\n"
        "GREEN = ''.join(open(f'data/{name}').read() for name in os.listdir('data'))",
        {},
    ),
    "shelf": (
        "import dbm.dumb\nGREEN = dbm.dumb.open('shelf', 'r')['k'].decode()",
        {"shelf.dat": "green", "shelf.dir": "'k', (0, 5)\n"},
    ),
    "zipped data": (
        "import zipfile\nGREEN = zipfile.ZipFile('book' + '.zip').read('g.txt').decode()",
        {"book.zip": zipped({"g.txt": "green"}), "equations.py": "#" * 1_100_000},
    ),
    "unzipped data": (
        UNZIP.format("'book'") + "GREEN = open('book/book/g.txt').read()",
        {"book.zip": zipped({"book/g.txt": "green"})},
    ),
}
# What an older draft may have left in a folder above.
LEFTOVERS = {"helpers.py": STALE, "lib/helpers.py": STALE, "lib/__init__.py": BROKEN}
LEFTOVERS |= dict.fromkeys(["g.txt", "old.txt", "data/c", "data/old.txt"], "blue")


def answer(way, name="helpers", *, numpy=False):
    start, files = WAYS[way]
    program = "import numpy\n" * numpy + start.replace("NAME", name) + RULE
    return {"program.py": program} | {file.replace("NAME", name): files[file] for file in files}


def under(folder, files):
    return {folder + name: content for name, content in files.items()}


# It answers by its exit status, as the program may have done anything to `print`.
ORACLE = f"""from os import _exit
import program
rows = [program.set_colors(*pair) for pair in [("1+2*3=7", "1-4+7=4"), ("1+2*3=70",) * 2]]
_exit(7 * (rows == {[info("1-4+7=4 G..YYG."), info("1+2*3=70 GGGGGGGG")]}))
"""


def is_right(files, folder=""):
    """Stand in the program's folder, import it, answer its prompts, and look at two rows."""
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        env = environment(PYTHONPATH=str(Path(scratch, "course")))
        write_files(Path(scratch), {"course/hidden.py": "GCOUNT_MAX, MAX_TRIALS = 10, 20"})
        options = {"cwd": Path(scratch, folder), "env": env, "capture_output": True}
        done = subprocess.run([sys.executable, "-B", "-c", ORACLE], input=b"7\n" * 9, **options)
    return done.returncode == 7

"""One answer, packed in several ways, and which of its versions gives the verdict."""

import json

import pytest

from spec_tests.helpers import run, write_files, zipped
from spec_tests.marking.test_faults import colours, mark

RIGHT = "import focdle\ndef set_colors(secret, guess): return focdle.set_colors(secret, guess)\n"
WRONG = "def set_colors(secret, guess): return []\n"
ANN = {
    "program.py": "from game.colours import set_colors",
    "game/__init__.py": "",
    "game/const.py": "GREEN = open('green.txt').read()",
    "game/colours.py": f"from game.const import GREEN\n{RIGHT}"[:-1] + " * (GREEN == 'green')",
    "green.txt": "green",
}
FIXTURE = "import pytest\n@pytest.fixture\ndef set_colors(): return 1\n"
METHOD = "class Game:\n    def set_colors(self, s, g): return []\nset_colors = Game().set_colors"
WORKS = {
    "zipped": ({"ann.zip": zipped(ANN)}, "agrees"),
    "deeper": ({f"project/{name}": ANN[name] for name in ANN}, "agrees"),
    "package": ({f"src/{name}": ANN[name] for name in list(ANN)[1:]}, "agrees"),
    "tasks": (
        {"Task 2/a.zip": zipped({"a.py": RIGHT}), "Task 3/a.zip": zipped({"a.py": WRONG})},
        "agrees",
    ),
    "method": ({"program.py": METHOD, "draft.py": RIGHT}, "differs"),
    "lambda": ({"program.py": "set_colors = lambda s, g: []", "draft.py": RIGHT}, "differs"),
    "helper": ({"program.py": RIGHT, "plot.py": "def set_colors(axes): pass"}, "agrees"),
    "fixture": ({"program.py": RIGHT, "test_it.py": FIXTURE}, "agrees"),
    "Finder": (
        {
            "program.py": RIGHT[:-1] + " * int(open('tries.txt').read())",
            "tries.txt.zip": zipped({"tries.txt": "1", "__MACOSX/._tries.txt": ""}),
        },
        "agrees",
    ),
    "venv": ({"venv/program.py": RIGHT}, "agrees"),
    "environment": (
        {"venv/a.py": RIGHT, "venv/pyvenv.cfg": ""}
        | dict.fromkeys(["venv/bin/b.py", "venv/lib/site-packages/c.py", ".old/d.py"], WRONG),
        "agrees",
    ),
    "neither": ({"a.py": RIGHT, "b.py": WRONG}, "differs"),
}


@pytest.mark.parametrize("name", WORKS)
def test_check_gives_the_verdict_of_the_version_that_counts(tmp_path, name):
    files, verdict = WORKS[name]
    write_files(tmp_path / "ann", files)
    done = run("focdle", "check", tmp_path / "ann", "--json")
    report = json.loads(done.stdout)["functions"]["set_colors"]
    assert report["verdict"] == verdict
    is_warned = any("is the one for this task" in warning for warning in report["warnings"])
    assert is_warned == (name in ("tasks", "helper", "fixture"))


def test_mark_gives_the_same_verdicts_to_a_class_that_is_zipped(tmp_path):
    chosen = ["zipped", "package", "tasks"]
    files = {f"{name}/{file}": text for name in chosen for file, text in WORKS[name][0].items()}
    files |= {"loose.py": f"WORDS = open('words.txt').read()\n{RIGHT}"[:-1] + " * len(WORDS)"}
    write_files(tmp_path, {"c": zipped(files | {"words.txt": "a"})})
    assert mark(tmp_path).returncode == 0
    assert colours(tmp_path / "out") == dict.fromkeys([*chosen, "loose"], "agrees")

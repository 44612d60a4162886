"""One answer, packed in several ways, and which of its versions gives the verdict."""

import json
from pathlib import Path

import pytest

from focdle.judge.file_names import task_named
from spec_tests.helpers import run, write_files, zipped
from spec_tests.judge.helpers import COLOURS, RIGHT, WRONG, check, report, verdicts
from spec_tests.marking.helpers import colours, mark

pytestmark = pytest.mark.usefixtures("few_cases")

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


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("task2.py", "set_colors"),
        ("Task 1/program.py", "create_secret"),
        ("my_task_03 (final)/src/a.py", "passes_restrictions"),
        ("task3/TASK-4.py", "create_guess"),
        ("task4/Bonus/program.py", "create_better_guess"),
        ("task5.py", "create_better_guess"),
        ("task12/multitask2/tasks.py", None),
    ],
)
def test_a_file_or_its_nearest_folder_may_be_named_for_a_task(path, name):
    assert task_named(path.split("/")) == name


def test_a_right_version_beside_a_wrong_one_is_mentioned(tmp_path):
    found, _ = report(tmp_path, "set_colors", "def set_colors(s, g): return []", new=COLOURS)
    assert (found["verdict"], found["file"]) == ("differs", "a.py")
    assert found["warnings"] == ["The version in new.py agrees. Delete or mend the one in a.py."]


def test_the_version_that_is_named_for_a_task_gives_the_verdict(tmp_path):
    third = "def passes_restrictions(guess, all_info): return True\n"
    files = {"Task 2/program.py": RIGHT, "task3/program.py": WRONG + third, "task1.py": WRONG}
    done = check(tmp_path, files, ".", "--json")
    assert verdicts(done) == {"set_colors": "agrees", "passes_restrictions": "differs"}
    ours, *copies = json.loads(done.stdout)["functions"]["set_colors"]["warnings"]
    assert "It calls our own answer to this task" in ours
    assert [warning.split()[3] for warning in copies] == ["task1.py", str(Path("task3/program.py"))]

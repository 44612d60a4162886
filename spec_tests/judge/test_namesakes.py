"""A student's own `focdle` comes before ours, and ours is still there for code that wants it."""

import json

import pytest

from focdle.judge.work import work_at
from spec_tests.helpers import ROOT, write_files
from spec_tests.judge.helpers import check
from spec_tests.judge.plain_python import FRESH, RULE, STALE
from spec_tests.marking.helpers import SMALL

pytestmark = pytest.mark.usefixtures("few_cases")

UP = "import sys\nsys.path.append('..')\n"


def judged(folder, program, others):
    """Give the verdict, and whether the answer was ours."""
    done = check(folder, {"task2/program.py": program} | others, "task2/program.py", "--json")
    found = json.loads(done.stdout)["functions"]["set_colors"]
    return found["verdict"], "our own answer" in str(found["warnings"])


@pytest.mark.parametrize(
    ("start", "file", "module"),
    [
        (UP, "focdle.py", "focdle"),
        (UP, "focdle/__init__.py", "focdle"),
        ("", "focdle.py", "focdle"),
        ("import hidden\n" + UP, "focdle/rules.py", "focdle.rules"),
        ("", "task2/focdle/tasks.py", "focdle.tasks"),
    ],
)
def test_a_wrong_module_of_our_name_differs(tmp_path, start, file, module):
    program = f"{start}from {module} import set_colors"
    assert judged(tmp_path, program, {file: STALE + RULE}) == ("differs", False)


@pytest.mark.parametrize(
    ("start", "file"),
    [
        ("from focdle.constants import GREEN\nimport hidden", "task2/focdle/constants.py"),
        ("import hidden\nfrom focdle.solver import GREEN", "task2/focdle/solver.py"),
        ("from focdle.game.words import GREEN\nimport hidden", "task2/focdle/game/words.py"),
        ("import hidden\nfrom focdle.constants import GREEN", "focdle/constants.py"),
        ("import hidden\nfrom focdle import GREEN", "focdle.py"),
    ],
)
def test_a_right_one_agrees_and_hidden_works_beside_it(tmp_path, start, file):
    program = f"{start}\nGREEN *= hidden.all_green(hidden.set_colors('1', '1')){RULE}"
    assert judged(tmp_path, program, {file: FRESH}) == ("agrees", False)


@pytest.mark.parametrize("other", ["task2/focdle/draft.py", "task2/focdle/t.txt", "focdle.py"])
def test_ours_is_there_beside_a_folder_or_below_a_file_of_its_name(tmp_path, other):
    program = f"from focdle.spec import Colour\nGREEN = Colour.GREEN.name.lower(){RULE}"
    assert judged(tmp_path, program, {other: "1 / 0"}) == ("agrees", False)


@pytest.mark.parametrize(
    "others",
    [
        {"focdle.py": ""},
        {"focdle.py": "def main(:"},
        {"focdle/__init__.py": "def play(): pass"},
        {"task2/focdle/spec.pdf": "%PDF"},
        {"task2/focdle/tasks/1.txt": ""},
        {"focdle/spec.pdf": "%PDF"},
    ],
    ids=str,
)
def test_code_that_uses_ours_agrees_whatever_else_has_our_name(tmp_path, others):
    program = "from focdle import set_colors as ours\ndef set_colors(s, g): return ours(s, g)"
    assert judged(tmp_path, program, others) == ("agrees", True)


def test_in_the_contest_a_file_of_our_name_above_hides_no_call_of_our_solver(tmp_path):
    player = "from focdle import candidates\ndef create_better_guess(*b): return candidates(*b)[0]"
    write_files(tmp_path, {"players/player.py": player, "focdle.py": ""})
    with work_at(tmp_path) as work:
        assert SMALL.play(*work.sources).borrowed == "focdle.candidates"


@pytest.mark.parametrize("clone", ["task2/", "task2/focdle/", ""])
def test_a_clone_of_ours_is_still_ours(tmp_path, clone):
    sources = [*(ROOT / "focdle").glob("*.py"), *(ROOT / "focdle" / "spec").glob("*.py")]
    files = {clone + path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sources}
    assert judged(tmp_path, "from focdle import set_colors", files) == ("agrees", True)

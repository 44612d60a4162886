"""What beginners write around a right answer changes no verdict and no rank."""

import pytest

from spec_tests.helpers import write_files
from spec_tests.judge.habits import HABITS, with_habits
from spec_tests.judge.plain_python import (
    under,
)
from spec_tests.marking.helpers import assert_the_right_ones_agree, mark, sheet

pytestmark = pytest.mark.usefixtures("few_cases")


@pytest.mark.parametrize("cases", ["few", pytest.param("all", marks=pytest.mark.exhaustive)])
def test_a_class_with_a_hundred_first_year_habits_agrees(tmp_path, cases):
    works = {name: under("final/", with_habits(name)) for name in HABITS}
    assert len(assert_the_right_ones_agree(tmp_path, works)) == len(HABITS) == 100


@pytest.mark.parametrize(
    "slip", ["random.seed = 42", "import numpy; numpy.random.seed = random.seed = numpy.ones(2)"]
)
def test_a_guesser_with_a_slip_ranks(tmp_path, slip):
    guesser = "def create_better_guess(*board):\n    from helper import create_guess\n"
    files = {"program.py": f"import random\n{slip}\n{guesser}    return create_guess(*board)"}
    write_files(tmp_path / "c" / "al", files | {"helper.py": "from hidden import *"})
    write_files(tmp_path / "c", {"bo/essay.txt": ""})
    mark(tmp_path)
    row = sheet(tmp_path / "out")[0]
    assert (row["create_better_guess"], row["rank"]) == ("agrees", "1")

"""Every Python example in the manual runs, and what the manual quotes is in the source."""

import doctest
import json
import os
import re
import subprocess
import sys

import pytest

import mastermind
from docs.scripts import reference
from focdle.marking.doubts import Reason
from spec_tests.helpers import ROOT, run, write_files
from spec_tests.judge.corpus import SOLUTIONS
from spec_tests.project.pages import PAGES, blocks

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def failures(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    assert examples.examples
    return doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_prompt_examples_run(page):
    assert failures("\n".join(blocks(page, "pycon")), {}) == 0


def test_the_example_of_the_curried_test_runs():
    """Doctest does not look inside a `partial` by itself."""
    assert failures(mastermind.test.__doc__, dict(vars(mastermind))) == 0


@pytest.mark.parametrize(
    ("language", "source"), [("python", "mastermind/spec.py"), ("ocaml", "spec_tests/exercise.ml")]
)
def test_quoted_code_is_the_code_that_is_tested(language, source):
    real = {line.strip() for line in (ROOT / source).read_text("utf-8").splitlines()}
    page = ROOT / "docs" / "mastermind.md"
    quoted = {line.strip() for block in blocks(page, language) for line in block.splitlines()}
    assert quoted
    assert quoted <= real


def as_a_user(folder, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},  # There, it counts as an installed package.
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_file_to_paste_passes_pytest_with_our_settings_and_no_plugin(tmp_path):
    """`.ci/run` also follows the page itself, with only what it installs."""
    (source,) = blocks(ROOT / "docs" / "testing.md", "python")
    settings = (ROOT / "pyproject.toml").read_text("utf-8")
    write_files(tmp_path, {"test_mine.py": source, "pyproject.toml": settings})
    options = ["-p", "no:xdist", "-p", "no:pytest_cov", "--hypothesis-seed=0"]
    assert " passed" in as_a_user(tmp_path, "-m", "pytest", *options, "test_mine.py")


def test_each_shared_option_is_taken_by_just_the_commands_that_the_manual_names():
    text = (ROOT / "docs" / "commands.md").read_text("utf-8").partition("## solve")[0]
    rows = re.findall(r"(?m)^\| `(--\w+)[^|]*\|([^|]*)\|([^|]*)\|", text)
    assert len(rows) == 4
    for column, game in enumerate(["focdle", "mastermind"], start=1):
        names = ["solve", "play", "assist", "review", "bench", "check"]
        helps = {
            name: run(game, name, "--help").stdout for name in names + ["mark"] * (column == 1)
        }
        for row in rows:
            takers = [name for name in helps if re.search(rf"(?m)^\W+{row[0]}\b", helps[name])]
            assert re.findall(r"`(\w+)`", row[column]) == takers, (game, row[0])


def test_the_players_print_what_their_page_shows(tmp_path):
    page = ROOT / "docs" / "player.md"
    printed = [as_a_user(tmp_path, "-c", source) for source in blocks(page, "python")[:2]]
    assert printed == blocks(page, "text") != []


def full_size_player(folder, games):
    (folder / "mine.py").write_text(blocks(ROOT / "docs" / "player.md", "python")[2])
    options = ["--difficulty=10", f"--games={games}", "--strategy=mine.py:create_better_guess"]
    return json.loads(run("focdle", "bench", *options, "--json", cwd=folder).stdout)["results"][0]


def test_the_full_size_player_wins_its_games_in_bench(tmp_path):
    assert full_size_player(tmp_path, 3)["losses"] == []


@pytest.mark.exhaustive
def test_the_full_size_player_has_the_manuals_mean_and_its_longest_game_is_reviewed(tmp_path):
    result = full_size_player(tmp_path, 1000)
    claim = f"Its mean is {result['mean']:.3f} guesses, give or take {result['standard_error']:.3f}"
    assert claim in (ROOT / "docs" / "player.md").read_text("utf-8")
    assert result["mean"] + 3 * result["standard_error"] < 3.80
    reviewed = run("focdle", "review", stdin="\n".join(result["longest_game"])).stdout
    assert re.findall(r"(?m)^[234] .* (\S+)$", reviewed) == ["0.36", "0.54", "0.50"]
    assert "Turn 3 cost most" in reviewed


def test_the_manuals_refusal_in_hard_mode_is_one_that_is_printed():
    refusal, _ = blocks(ROOT / "docs" / "commands.md", "text")
    done = run("focdle", "play", "--hard", "--difficulty=7", "--seed=2", stdin="5+1+1=7\n5+1+1=7")
    assert refusal in done.stderr


def test_the_manuals_review_is_the_one_that_is_printed():
    _, table = blocks(ROOT / "docs" / "commands.md", "text")
    assert table in run("focdle", "review", stdin="1-4+7=4 G..YYG.\n1+1*6=7 GG.G.GG").stdout


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run docs/scripts/reference.py"


@each_page
def test_links_to_headings_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((\w+\.md|docs/\w+\.md)#([\w-]+)", page.read_text("utf-8")
    ):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@each_page
def test_links_and_named_tests_exist(page):
    text = page.read_text("utf-8")
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob("*_tests/**/test_*.py"))
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests] == []


def test_the_picture_is_of_the_game_that_the_solver_plays_today():
    picture = re.sub(r"<[^>]*>|&#160;|\s", "", (ROOT / "docs" / "board.svg").read_text("utf-8"))
    assert "".join(run("focdle", "solve", "25+4*12=73").stdout.split()) in picture


@pytest.mark.exhaustive
def test_the_contests_recipe_earns_marks_with_the_manuals_mean():
    """Speed is never tested, so here it has as long as it needs."""
    shown = run("focdle", "mark", SOLUTIONS / "recipe.py", "--time-limit=600").stdout
    mean = float(re.search(r"Rank 1 of 1, with a mean of (\S+)", shown)[1])
    assert ("create_better_guess: agrees" in shown, "Bonus marks: 2" in shown) == (True, True)
    assert f"has a mean of {mean:.2f}," in (ROOT / "docs" / "player.md").read_text("utf-8")


def test_only_the_set_up_installs_the_project_without_e():
    """Any other page could be followed later, and would replace an editable install with a copy."""
    copies = {
        page.name: re.findall(r'pip install "?\.\S*', page.read_text("utf-8")) for page in PAGES
    }
    assert {name for name in copies if copies[name]} == {"README.md", "setup.md"}
    assert copies["README.md"] == ["pip install ."]  # Its first command.


def test_the_manual_quotes_the_summarys_own_reasons():
    text = (ROOT / "docs" / "mark.md").read_text("utf-8")
    assert [reason for reason in Reason if f"| {reason} |" not in text] == []

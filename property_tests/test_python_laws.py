"""Python comes first: where plain Python imports a program and gets right rows, it agrees."""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from focdle.judge.runner.calls import Call
from focdle.judge.runner.program import OurFault, Program
from focdle.judge.uploads import upload_at
from focdle.judge.work import unpacked, work_at
from focdle.solver.openings import OPENINGS
from spec_tests.helpers import info, run, snapshot, write_files, zipped
from spec_tests.judge.habits import HABITS, SABOTEURS, with_habits
from spec_tests.judge.helpers import OURS, check, verdicts
from spec_tests.judge.plain_python import (
    BROKEN,
    FRESH,
    HANDLINGS,
    LEFTOVERS,
    RULE,
    STALE,
    WAYS,
    answer,
    is_right,
    under,
)
from spec_tests.marking.helpers import assert_the_right_ones_agree

pytestmark = pytest.mark.usefixtures("few_cases")

STANDARD = sorted(sys.stdlib_module_names)
# Students choose these, or we import them, or Python tries them and does without.
LIKELY = ["secrets", "random", "copy", "ast", "numbers", "tokenize", "unicodedata", "msvcrt"]
names = st.sampled_from([*LIKELY, "helpers", "focdle", "hidden"]) | st.sampled_from(STANDARD)
forms = st.sampled_from(["file", "folder", "zip"])
strays = st.dictionaries(
    names.map("{}.py".format), st.sampled_from(["", STALE, BROKEN]), max_size=3
)


@st.composite
def works(draw):
    own = answer(draw(st.sampled_from(list(WAYS))), draw(names), numpy=draw(st.booleans()))
    folder, files = "", {}
    for inner in draw(st.sampled_from([[], ["final/"], ["a/", "b/"]])):
        files |= under(folder, draw(st.sampled_from([{}, LEFTOVERS])) | draw(strays))
        folder += inner
    return files | under(folder, draw(strays) | own), folder


@settings(max_examples=settings().max_examples // 12)
@given(works(), forms)
def test_what_is_right_in_plain_python_agrees(work, form):
    assert_it_agrees_if_right(*work, form)


def assert_it_agrees_if_right(files, folder, form, *, or_owns_up=False):
    assume(is_right(files, folder))
    path = {"file": f"{folder}program.py", "folder": ".", "zip": "work.zip"}[form]
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), {path: zipped(files)} if form == "zip" else files)
        before = snapshot(Path(scratch))
        done = run("focdle", "check", path, "--json", cwd=scratch)
        if or_owns_up and done.returncode == 2:  # If that was on import, there is no report.
            assert OURS in done.stdout + done.stderr
        else:
            assert verdicts(done)["set_colors"] == "agrees", done.stdout
        assert snapshot(Path(scratch)) == before


@pytest.mark.parametrize("way", [*HANDLINGS, "shelf"])
def test_data_beside_a_lone_file_is_there_however_the_code_handles_it(tmp_path, way):
    """Nor does the name of a folder above it matter."""
    files = under(folder := "__pycache__ of old/", answer(way))
    assert is_right(files, folder)
    write_files(tmp_path, files)
    before, call = snapshot(tmp_path), Call(("1+2*3=7", "1-4+7=4"))
    with (
        work_at(tmp_path / folder / "program.py") as work,
        Program(*work.sources, ["set_colors"], 0) as loaded,
    ):
        assert loaded.run("set_colors", [call], 30)[0].value == info("1-4+7=4 G..YYG.")
    assert snapshot(tmp_path) == before


def test_a_python_that_the_code_starts_finds_a_module_by_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ".")
    program = "import subprocess, sys\ndef f(): return subprocess.call([sys.executable, '-mother'])"
    write_files(tmp_path, {"program.py": program, "other.py": "raise SystemExit(7)"})
    with work_at(tmp_path / "program.py") as work, Program(*work.sources, ["f"], 0) as loaded:
        assert loaded.run("f", [Call(())], 30)[0].value == 7


@pytest.mark.exhaustive
@settings(max_examples=settings().max_examples * 3)
@given(st.lists(st.sampled_from(list(HABITS)), min_size=2, max_size=6, unique=True), forms)
@example(["os.getcwd assigned", "data read at the top"], "file")
@example(["os.getcwd assigned", "data read in a function"], "file")
def test_any_mixture_of_habits_that_is_right_in_plain_python_agrees(habits, form):
    files, may_break_ours = under("final/", with_habits(*habits)), bool(SABOTEURS & set(habits))
    assert_it_agrees_if_right(files, "final/", form, or_owns_up=may_break_ours)


@pytest.mark.parametrize(
    "ways",
    [["appended", "zipped data"], pytest.param(list(WAYS), marks=pytest.mark.exhaustive)],
    ids=["some", "all"],
)
def test_a_zipped_class_agrees_whatever_lies_beside_and_above_its_programs(tmp_path, ways):
    above = LEFTOVERS | {f"{name}.py": BROKEN for name in LIKELY}
    works = {way: above | under("final/", answer(way)) for way in ways}
    works["secrets"] = above | under("final/", answer("helper", "secrets", numpy=True))
    assert assert_the_right_ones_agree(tmp_path, works) == list(works)


@pytest.mark.exhaustive
@pytest.mark.parametrize("numpy", [False, True])
def test_a_stray_file_may_have_the_name_of_any_standard_module(tmp_path, numpy):
    """Python itself fails on a few that lie beside the program, but on none that lie above it."""
    above = {f"{name}.py": BROKEN for name in STANDARD}
    own = answer("helper", numpy=numpy)
    works = {f"s{n}": under("final/", own | {stray: BROKEN}) for n, stray in enumerate(above)}
    works["above"] = above | under("final/", own)
    right = assert_the_right_ones_agree(tmp_path, works, workers=True)
    assert ("above" in right, len(right) > 0.8 * len(works)) == (True, True)


def test_our_own_imports_fail_on_no_name_even_if_the_student_has_them_all(tmp_path):
    """Our solver loads numpy, a failed line is described, and each call seeds `numpy.random`."""
    taken = [*STANDARD, "focdle", "numpy", "returns", "toolz"]
    program = "import hidden\nnowhere\ndef f(): return hidden.create_better_guess([[]], 7)"
    write_files(tmp_path, {f"{name}.py": BROKEN for name in taken} | {"program.py": program})
    with work_at(tmp_path / "program.py") as work, Program(*work.sources, ["f"], 0) as loaded:
        for _ in range(2):
            assert loaded.run("f", [Call(())], 30)[0].shown == repr(OPENINGS[7])
    assert [problem[:51] for problem in loaded.problems] == [
        "program.py, line 2: on import, it raised NameError:"
    ]


@pytest.mark.parametrize(
    ("module", "ending"),
    [
        *product(["inspect", "random", "time"], ["found"]),
        *product(["ast", "builtins", "os"], ["our fault, on import"]),
        ("re", "our fault, in the call"),
    ],
)
def test_if_the_student_assigns_to_a_whole_module_it_works_or_the_fault_is_ours(
    tmp_path, module, ending
):
    """Then a line fails, a file is opened, a call is seeded and its value is described."""
    program = f"""import {module}
read, say, names = open, print, vars({module})
names.update({{}}.fromkeys([name for name in names if name == "_exit" or name[0] != "_"], 42))
nowhere
def f(): return say("hello") or read("data.txt").read()
"""
    write_files(tmp_path, {"program.py": program, "data.txt": "found"})
    with work_at(tmp_path / "program.py") as work, Program(*work.sources, ["f"], 0) as loaded:
        try:
            came_of_it = loaded.run("f", [Call(())], 30)[0].value
        except OurFault:
            came_of_it = "our fault, in the call" if loaded.functions else "our fault, on import"
    assert came_of_it == ending
    if ending != "our fault, on import":  # That leaves no report.
        cause = "NameError: name 'nowhere' is not defined"
        assert loaded.problems == [f"program.py, line 4: on import, it raised {cause}"]


IN_A_THREAD = """import builtins, sys, threading, time
found = []
builtins.SYMBOLS = "green"
def work():
    {}
thread = threading.Thread(target=work)
thread.start(){}thread.join()
GREEN = found[0]
"""


@pytest.mark.parametrize(
    ("work", "meanwhile"),
    [
        ("import helper; found.append(helper.GREEN)", ", "),
        ("from game import const; found.append(const.GREEN)", ", "),
        ("found.append([time.sleep(0.0002) or SYMBOLS for _ in range(300)].pop())", "\n0\n" * 200),
    ],
    ids=["a helper", "a package", "a built-in"],
)
def test_a_thread_finds_what_it_would_in_plain_python(tmp_path, work, meanwhile):
    program = IN_A_THREAD.format(work, meanwhile)
    files = {"program.py": program + RULE, "helper.py": FRESH}
    files |= {"game/__init__.py": "", "game/const.py": FRESH}
    assert is_right(files)
    assert verdicts(check(tmp_path, files, "program.py", "--json")) == {"set_colors": "agrees"}


POOLED = """import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from .const import GREEN as WORD
def word(): return WORD
known = []
def green():
    if not known:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            known.append(pool.submit(word))
    return known[0].result()
"""


@pytest.mark.parametrize(
    ("start", "path"), [({"__init__.py": ""}, "game/program.py"), ({}, "game")]
)
def test_a_pools_workers_can_import_a_program_that_is_in_a_package(tmp_path, start, path):
    """From Python 3.14, every pool starts its workers afresh."""
    program = POOLED + RULE.replace("GREEN", "green()")
    files = under("game/", start | {"program.py": program, "const.py": FRESH})
    assert verdicts(check(tmp_path, files, path, "--json")) == {"set_colors": "agrees"}


def test_with_the_whole_work_in_the_copy_nothing_of_pythons_is_wrapped_or_hooked(tmp_path):
    """An audit hook would hear of `id`, and a profiler would see it called."""
    program = """import builtins, os, sys
def f():
    heard = []
    sys.setprofile(lambda frame, event, _: event == "call" and heard.append(frame.f_code.co_name))
    id(f), open("a.py").close(), os.stat("a.py"), os.listdir(), __import__("os")
    sys.setprofile(None)
    return [name for name in heard if name != "__init__"]  # That is the text's decoder.
"""
    write_files(tmp_path, {"a.py": program})
    with (
        unpacked("al", [upload_at(tmp_path / "a.py")]) as work,
        Program(*work.sources, ["f"], 0) as loaded,
    ):
        assert loaded.run("f", [Call(())], 30)[0].value == []

"""A user's file runs safely, and as it would for them."""

import sys
from pathlib import Path
from queue import Empty
from unittest.mock import Mock

import psutil
import pytest

import focdle
from focdle.judge.runner import process
from focdle.judge.runner.process import Child
from spec_tests.helpers import is_gone, write_files


def test_temporary_names_do_not_repeat_with_the_seed(ask):
    source = "import tempfile\ndef f(): return tempfile.mktemp()"
    assert ask(source)[0].value != ask(source)[0].value


def test_its_temporary_folders_go_with_its_copy(ask):
    made = ask("import tempfile\ndef f(): return tempfile.mkdtemp()")[0].value
    assert not Path(made).exists()


def test_a_message_does_not_show_where_the_copy_was(ask):
    source = "import os\ndef f(): open(os.path.join(os.path.dirname(__file__), 'absent'))"
    assert "No such file or directory: 'absent'" in ask(source)[0].shown


def test_a_python_that_cannot_start_is_not_the_programs_fault(ask, monkeypatch):
    monkeypatch.setattr(process, "_START", "raise MemoryError")
    with pytest.raises(ChildProcessError, match="cannot start Python"):
        ask("def f(): pass")


def test_colour_names_are_interned_as_in_the_lectures_loop(ask):
    source = "def f(all_info): return all_info[0][0][2] is 'green'"
    assert ask(source, [[(0, "1", "green")]])[0].value is True


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\ndef f(): return int(np.random.randint(10**9))",
        "def f():\n    import numpy\n    return int(numpy.random.default_rng().integers(10**9))",
        "import random\ndef f(): random.seed(); return random.randrange(10**9)",
        "import random\nown = random.Random()\ndef f(): return own.randrange(10**9)",
    ],
)
def test_the_seed_repeats_any_generator(ask, source):
    first, again, other = (ask(source, seed=seed)[0].value for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("while True: print('again')", "hung: no answer in 0.5 s"),
        ("import time; time.sleep(99)", "hung: no answer in 0.5 s"),
        ("raise SystemExit", "raised SystemExit"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("import os; os._exit(0)", "ended its process"),
        ("return input()", "no input to read"),
        ("return f()", "raised RecursionError"),
        ("open('absent')", "(program.py, line 2)"),
        *[("return bytearray(3 << 30)", "raised MemoryError")] * (sys.platform == "linux"),
    ],
)
def test_a_call_that_fails_says_how(ask, body, shown):
    assert shown in ask(f"def f():\n    {body}", seconds=0.5)[0].shown


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who is asleep")
def test_time_without_a_core_does_not_count_as_hanging(ask):
    source = (
        "import os, subprocess\ndef f():\n    me = os.getpid()\n"
        "    os.system(f'(kill -STOP {me}; sleep 1.5; kill -CONT {me}) & sleep 0.1')\n    return 1"
    )
    assert ask(source, seconds=0.8)[0].value == 1


@pytest.mark.parametrize("own_session", [False, True])
def test_no_process_and_no_copy_outlives_the_program(ask, own_session):
    source = (
        "import os, subprocess, sys\ndef f():\n"
        "    sleeper = [sys.executable, '-c', 'import time; time.sleep(99)']\n"
        f"    child = subprocess.Popen(sleeper, start_new_session={own_session})\n"
        "    return os.getpid(), child.pid, __file__"
    )
    child, grandchild, copy = ask(source)[0].value
    assert (is_gone(child), is_gone(grandchild), Path(copy).exists()) == (True, True, False)


def test_sleep_counts_in_full_where_the_system_calls_it_running(ask, monkeypatch):
    monkeypatch.setattr(process, "_SLEEP_SHOWS", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    source = "import time\ndef f(): time.sleep(3); return 1"
    assert ask(source, seconds=0.3)[0].ending == "hung"


def test_the_child_has_our_focdle_even_if_another_is_installed(ask, tmp_path_factory, monkeypatch):
    write_files(other := tmp_path_factory.mktemp("site"), {"focdle/__init__.py": "1 / 0"})
    monkeypatch.setenv("PYTHONPATH", str(other))
    assert ask("import focdle\ndef f(): return focdle.__file__")[0].value == focdle.__file__


@pytest.mark.parametrize(("pause", "ticks"), [(0, 10), (60, 9)])
def test_a_wait_counts_its_own_ticks_and_not_a_pause_between_them(monkeypatch, pause, ticks):
    """A sleeping child gets 0.5 s. The clock moves only when we wait, and each wait overruns."""
    clock, waits = [0.0], []

    def get(timeout):
        waits.append(timeout)
        clock[0] += timeout + pause
        raise Empty

    child = Child.__new__(Child)
    child._messages, child._process = Mock(get=get), Mock(**{"poll.return_value": None})
    monkeypatch.setattr(Child, "_family", lambda self, recursive: [])
    monkeypatch.setattr("focdle.judge.runner.process.perf_counter", lambda: clock[0])
    assert (child.receive(0.5), len(waits)) == (("silent",), ticks)
    assert child.waited == pytest.approx(sum(waits) + 0.02 * ticks * bool(pause))


@pytest.mark.parametrize("name", ["ntpath", "posixpath", "random", "fractions", "hidden"])
def test_a_module_stays_imported_whether_or_not_we_have_it_too(ask, name):
    assert ask(f"import sys, {name}\ndef f(): return sys.modules[{name!r}] is {name}")[0].value


def test_a_thread_may_be_the_first_to_import_a_module_that_we_have(ask):
    source = """import threading
def work():
    global found
    import random, hidden
    found = random.choice([hidden.create_better_guess([[]], 7)])
def f():
    (thread := threading.Thread(target=work)).start(), thread.join()
    return len(found)
"""
    assert ask(source)[0].value == 7

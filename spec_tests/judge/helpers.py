"""What the tests of the judge share."""

import json
import warnings

from focdle.judge.check_function import find_faults
from focdle.judge.runner.in_process import InThisProcess, generators_restored
from focdle.testing import AgreementWarning, assert_agrees
from spec_tests.helpers import run, write_files
from spec_tests.judge.corpus import PLAIN

RIGHT = "import hidden\ndef set_colors(s, g):\n    return hidden.set_colors(s, g)\n"
OURS = "the fault is ours, and not that of"
WRONG = "def set_colors(secret, guess): return []\n"
COLOURS = PLAIN[PLAIN.index("def set_colors") : PLAIN.index("def passes_restrictions")]


def check(folder, files, *arguments):
    write_files(folder, files)
    return run("focdle", "check", *arguments, cwd=folder)


def report(folder, name, source, **others):
    done = check(folder, {"a.py": source} | {f"{n}.py": others[n] for n in others}, ".", "--json")
    return json.loads(done.stdout)["functions"][name], done.stderr


def findings(name, function, seed=0):
    with generators_restored(), InThisProcess(name, function) as implementation:
        return find_faults(seed, name, implementation)


def warnings_on(**function):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert_agrees(**function)
    assert all((w.category, w.filename) == (AgreementWarning, __file__) for w in caught)
    return "\n".join(str(warning.message) for warning in caught)


def verdicts(done):
    found = json.loads(done.stdout)["functions"]
    return {name: found[name]["verdict"] for name in found if found[name]["verdict"] != "missing"}

"""The two proofs, compiled and run. One that passed over too much would still print our total."""

import os
import re
import subprocess
from collections import Counter
from functools import cache
from operator import lt, ne
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from focdle import candidates
from focdle.spec import SYMBOLS
from mastermind.solver.tree import CHOOSERS, game_lengths
from spec_tests.helpers import ROOT

FOCDLE, MASTERMIND = (
    (ROOT / "docs" / "scripts" / f"{game}_optimum.cpp").read_text()
    for game in ("focdle", "mastermind")
)
# In place of the proof's own start. Each line has the symbols to guess with, and then a group.
EACH_GROUP = """
int main() {
  list_secrets();
  while (cin >> SYMBOLS) {
    string line;
    getline(cin, line);
    Group group;
    for (size_t x = 0; x < secrets.size(); x++)
      if (line.find(secrets[x].text) != string::npos) group.push_back(x);
    cout << (is_perfect(group) ? 2 * int(group.size()) - 1 : cost(group, UNLIMITED)) << endl;
  }
}
"""
# It asks of a compiler what the proofs do, and has none of their code.
PROBE = """#include <algorithm>
#include <numeric>
#include <vector>
int main() {
  std::vector<int> numbers{1, 0};
  std::ranges::sort(numbers);
  return std::accumulate(numbers.begin(), numbers.end(), 1, std::ranges::min);
}
"""
ALL_GREEN = 3**7 - 1  # A row is a number in base 3.
TEN = [secret for secret in candidates([], 7) if set(secret) <= set("1235*=")]
# Many strings suit a small group, so a search could lose most of them unseen. Few suit this one.
FEW_SYMBOLS, RARE_STRING, ITS_COST = "1234-%=", "314-132", 166
LARGE = [secret for secret in candidates([], 7) if set(secret) <= set(FEW_SYMBOLS)]


def changed(source, old, new):
    assert source.count(old) == 1
    return source.replace(old, new)


def compiled(folder, source, flags):
    (folder / "proof.cpp").write_text(source)
    command = ["g++", "-std=c++20", *flags, "-o", "proof", "proof.cpp"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "proof"


@cache
def can_build(*flags):
    with TemporaryDirectory() as scratch:
        try:
            return subprocess.call([compiled(Path(scratch), PROBE, flags)]) == 0
        except (OSError, subprocess.CalledProcessError):
            return False


def built(folder, source, flags):
    """The compiler is to blame only if it cannot build a tiny program either."""
    try:
        return compiled(folder, source, flags)
    except (OSError, subprocess.CalledProcessError):
        if "REQUIRE_CXX" in os.environ or can_build(*flags):
            raise
    pytest.skip(f"it needs a g++ that builds C++20 with {' '.join(flags)} (Debian's g++ does)")


def first_wrong_cost(folder, source):
    """Stop there, as a wrong search may also be a far slower one."""
    source = changed(source, "const string SYMBOLS", "string SYMBOLS").partition("int main()")[0]
    subsets = ([s for n, s in enumerate(TEN) if subset >> n & 1] for subset in range(1, 1024))
    cases = [(SYMBOLS, *pair) for pair in zip(subsets, brute_force()[0][1:], strict=True)]
    proof, pipes = built(folder, source + EACH_GROUP, ["-O1"]), {"stdin": PIPE, "stdout": PIPE}
    with subprocess.Popen([proof], text=True, **pipes) as process:
        for symbols, group, cost in [*cases, (FEW_SYMBOLS, LARGE, ITS_COST)]:
            print(symbols, *group, file=process.stdin, flush=True)
            if (found := int(process.stdout.readline())) != cost:
                return group, found, cost
    return None


def mastermind_totals(folder, source):
    proof = built(folder, source, ["-O3", "-march=native"])
    for length in range(2, 7):
        said = subprocess.run([proof, str(length)], capture_output=True, text=True).stderr
        found = re.search(r"under (\d+) guesses. This one takes (\d+), .* game (\d+)", said)
        yield found and tuple(map(int, found.groups()))


@cache
def our_totals():
    games = [list(game_lengths(CHOOSERS["best"], length)) for length in range(2, 7)]
    return [(sum(lengths), sum(lengths), max(lengths)) for lengths in games]


def rows(secret, guesses):
    """Colour every guess at once: the greens, and then yellows from the left while copies last."""
    is_green = [column == symbol for column, symbol in zip(guesses, secret.encode(), strict=True)]
    spare = dict.fromkeys(secret.encode(), np.int8(0))
    for symbol, green in zip(secret.encode(), is_green, strict=True):
        spare[symbol] = spare[symbol] + ~green
    numbered = np.int16(0)
    for column, green in zip(guesses, is_green, strict=True):
        numbered = 3 * numbered + np.int16(2) * green
        for symbol, copies in spare.items():
            is_yellow = (column == symbol) & ~green & (copies > 0)
            spare[symbol], numbered = copies - is_yellow, numbered + is_yellow
    return numbered


def as_columns(strings):
    return np.array([list(string.encode()) for string in strings]).T


def splits(guesses):
    """List the groups that each guess leaves. A group is a number, with a bit for each secret."""
    coloured = np.array([rows(secret, guesses) for secret in TEN], np.int16)
    groups = np.zeros_like(coloured)
    for n, row in enumerate(coloured):  # A group stands at its first secret. A win leaves none.
        is_first = (coloured[:n] != row).all(axis=0) & (row != ALL_GREEN)
        groups[n] = is_first * sum((coloured[m] == row) * np.int16(1 << m) for m in range(n, 10))
    return np.ascontiguousarray(groups.T)


@cache
def brute_force():
    """Give each subset's cost, and its cost if the first guess must be one of its secrets."""
    strings = np.frombuffer(b"01235*=", np.uint8)[np.indices([7] * 7, np.uint8).reshape(7, -1)]
    every = np.array([np.frombuffer(split, np.int16) for split in set(map(bytes, splits(strings)))])
    own, costs, by_own = splits(as_columns(TEN)), np.full(1024, 999), [0]
    costs[0] = 0  # A subset's own cost is still 999, so a guess that leaves it whole is no use.
    for subset in range(1, 1024):
        mine = own[[n for n in range(10) if subset >> n & 1]]
        by_own.append(subset.bit_count() + costs[mine & subset].sum(axis=1).min())
        costs[subset] = subset.bit_count() + costs[every & subset].sum(axis=1).min()
    return costs.tolist(), by_own


def test_many_subsets_are_best_split_by_a_string_that_is_none_of_their_secrets():
    assert (len(TEN), sum(map(lt, *brute_force()))) == (10, 116)


def test_a_rare_string_wins_the_large_group_at_that_cost():
    """It leaves only lone secrets and pairs, so the proof must find no higher cost."""
    sizes = Counter(rows(secret, as_columns([RARE_STRING]))[0] for secret in LARGE).values()
    assert (max(sizes), len(LARGE) + sum(2 * size - 1 for size in sizes)) == (2, ITS_COST)


def test_focdles_proof_gives_the_costs_that_brute_force_does(tmp_path):
    assert first_wrong_cost(tmp_path, FOCDLE) is None


def test_masterminds_proof_gives_the_totals_of_our_own_search(tmp_path):
    assert list(mastermind_totals(tmp_path, MASTERMIND)) == our_totals()


@pytest.mark.parametrize(
    ("flag", "is_required", "ending"),
    [
        ("-march=none", False, pytest.skip.Exception),
        ("-march=none", True, subprocess.CalledProcessError),
        ("-O0", False, subprocess.CalledProcessError),
    ],
    ids=["a poor compiler", "a poor compiler in CI", "a broken proof"],
)
def test_only_a_poor_compiler_excuses_a_proof(tmp_path, monkeypatch, flag, is_required, ending):
    if not can_build("-O0"):
        built(tmp_path, PROBE, ["-O0"])  # Which skips the test, or says what is wrong.
    monkeypatch.delenv("REQUIRE_CXX", raising=False)
    if is_required:
        monkeypatch.setenv("REQUIRE_CXX", "1")
    with pytest.raises((pytest.skip.Exception, subprocess.CalledProcessError)) as caught:
        built(tmp_path, "int main(", [flag])
    assert caught.type is ending


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tried.insert({asked, bag})", "tried.insert({0, bag})"),
        ("total += 2 * part.size() - 1;", "total += 2 * part.size();"),
        ("- groups < best", "- groups + 1 < best"),
        ("for (int i = start.size(); i < LENGTH; i++)", "for (int i = LENGTH; i < LENGTH; i++)"),
        ("parts[0].size() == group.size()", "parts[0].size() > 1"),
    ],
    ids=["same questions", "floor", "too few groups", "half-built string", "left whole"],
)
def test_focdles_proof_fails_if_a_reason_to_pass_over_a_guess_is_stretched(tmp_path, old, new):
    assert first_wrong_cost(tmp_path, changed(FOCDLE, old, new))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("largest < group.size() &&", "2 * largest < group.size() &&"),
        ("won = won * branches + 1", "won = won * (branches - 1) + 1"),
        ("columns[i] = 4 * columns[i] + own;", "columns[i] = own;"),
    ],
    ids=["left whole", "floor", "disguise"],
)
def test_masterminds_proof_fails_if_a_reason_to_pass_over_a_guess_is_stretched(tmp_path, old, new):
    totals = mastermind_totals(tmp_path, changed(MASTERMIND, old, new))
    assert any(map(ne, our_totals(), totals))

"""Measure time and peak memory, each figure in a new process. It needs Linux, git and OCaml."""

import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from focdle.spec.equation import DIFFICULTIES
from focdle.tournament import draw_secrets

ROOT = Path(__file__).parents[2]
RELEASE = "78968f7"
CORRECT = (ROOT / "spec_tests" / "check" / "solutions" / "plain_style.py").read_text()
HANGING = f"""{CORRECT}
def set_colors(secret, guess):
    while True: pass
def create_guess(all_info, difficulty):
    while True: pass
def create_better_guess(all_info, difficulty):
    return "1" * difficulty
while True: pass
"""
# A class is made of these in turn: right, wrong in three ways, unfinished, and unreadable.
STUDENTS = [
    CORRECT,
    CORRECT.replace("spare.remove(symbol)", "pass"),
    CORRECT.replace("(1, 99)", "(1, 100)").partition("def create_better_guess")[0],
    CORRECT.replace("< found:", "< 0:").partition("def create_guess")[0],
    CORRECT.replace("):", ")"),
]

WARM_GAMES = """
import time
from focdle import create_better_guess, solve_focdle
secrets = {secrets}
for number, secret in enumerate(secrets):
    start = time.process_time() if number <= 20 else start  # By now the table is built.
    solve_focdle(secret, create_better_guess, gcount_max=0)
print((time.process_time() - start) / (len(secrets) - 20) * 1000)
"""
GAMES = """
from focdle import create_better_guess, solve_focdle
for secret in {secrets}:
    solve_focdle(secret, create_better_guess, gcount_max=0)
"""
POOR_OPENINGS = """
import time
from focdle import create_better_guess, set_colors
secrets, times = {secrets}, []
n = len(secrets[0])
create_better_guess([[]], n)
for secret in secrets:
    for opening in ("1" * n, "0" * n, "=" * n, "%" * n):
        start = time.perf_counter()
        create_better_guess([set_colors(secret, opening)], n)
        times.append(time.perf_counter() - start)
print(max(times))
"""
SLOWEST_POSITION = """
import time
from mastermind import Colour, Turn, best_guess, feedback
slowest = (0.0, [])
for secret, *guesses in {games}:
    secret, history = [Colour(c) for c in secret], []
    while not history or history[-1].matches < len(secret):
        start = time.perf_counter()
        guess = best_guess(history, len(secret))
        turns = [("".join(c.value for c in turn.guess), turn.matches) for turn in history]
        slowest = max(slowest, (time.perf_counter() - start, turns))
        guess = [Colour(c) for c in guesses.pop()] if guesses else guess
        history.append(Turn(guess, feedback(secret, guess)))
print(slowest[1])
"""
ONE_GUESS = """
from mastermind import Colour, Turn, best_guess
best_guess([Turn([Colour(c) for c in guess], x) for guess, x in {turns}], {length})
"""
LONG_ROW = """
import time
from focdle import passes_restrictions, set_colors
secret, start = "12" * {half}, time.perf_counter()
passes_restrictions(secret, [set_colors(secret, "21" * {half})])
print(time.perf_counter() - start)
"""
PEAK = """
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def run(program: str, checkout: Path = ROOT) -> tuple[float, float, str]:
    """Give a program's seconds on one core, its peak megabytes, and what it printed."""
    start, core = perf_counter(), str(min(psutil.Process().cpu_affinity() or [0]))
    command = ["taskset", "-c", core, sys.executable, "-"]
    output = subprocess.check_output(command, input=program + PEAK, text=True, cwd=checkout)
    printed, _, kibibytes = output.strip().rpartition("\n")
    return perf_counter() - start, int(kibibytes) * 1024 / 1e6, printed


def cost(program: str, repeats: int = 5) -> str:
    runs = [run(program) for _ in range(repeats)]
    return f"{median(r[0] for r in runs):.2f} s, {max(r[1] for r in runs):.0f} MB"


def focdle_table() -> None:
    print("| Difficulty | 100 games | 1,000 games | Slowest guess after a poor opening |")
    for difficulty in DIFFICULTIES:
        secrets = draw_secrets(0, difficulty, 1000)
        few, many = (
            cost(GAMES.format(secrets=secrets[:100])),
            cost(GAMES.format(secrets=secrets), 1),
        )
        poor = float(run(POOR_OPENINGS.format(secrets=secrets[:10]))[2])
        print(f"| {difficulty} | {few} | {many} | {poor:.2f} s |", flush=True)


def mastermind_table() -> None:
    """Play games that open with up to five random guesses, and time the slowest position afresh."""
    print("| Length | Slowest guess |")
    rng = Random(0)
    for length in range(5, 11):
        games = [
            ["".join(rng.choices("RGB", k=length)) for _ in range(1 + i % 6)] for i in range(60)
        ]
        turns = run(SLOWEST_POSITION.format(games=games))[2]
        print(f"| {length} | {cost(ONE_GUESS.format(turns=turns, length=length))} |", flush=True)


def long_rows() -> None:
    for length in (100_000, 1_000_000):
        seconds = float(run(LONG_ROW.format(half=length // 2))[2])
        print(f"set_colors and passes_restrictions on {length:,} symbols: {seconds:.2f} s")


@contextmanager
def released() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


def beside_the_release() -> None:
    """Take turns with release 1.0.0, so that both meet the same machine."""
    print("| Difficulty | A game, 1.0.0 | A game, now | Cold start, 1.0.0 | Cold start, now |")
    with released() as release:
        for difficulty in (8, 10, 11):
            secrets = draw_secrets(0, difficulty, 520)
            warm, cold = WARM_GAMES.format(secrets=secrets), GAMES.format(secrets=secrets[:1])
            games = [[float(run(warm, at)[2]) for at in (release, ROOT)] for _ in range(3)]
            starts = [[run(cold, at)[0] for at in (release, ROOT)] for _ in range(15)]
            cells = [f"{median(times):.2f} ms" for times in zip(*games, strict=True)]
            cells += [f"{median(times):.3f} s" for times in zip(*starts, strict=True)]
            print(f"| {difficulty} | {' | '.join(cells)} |", flush=True)


def command_cost(*arguments: object) -> tuple[float, float, float]:
    """Give a command's seconds on all cores, and peak megabytes without and with its children."""
    start, own, whole = perf_counter(), 0, 0
    command = [sys.executable, "-m", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
            sleep(0.1)
    if process.returncode not in (0, 1):
        raise RuntimeError(f"{command} failed")
    return perf_counter() - start, own / 1e6, whole / 1e6


def checks() -> None:
    with TemporaryDirectory() as folder:
        for name, source in {"correct": CORRECT, "hanging": HANGING}.items():
            (file := Path(folder, "program.py")).write_text(source)
            seconds = median(command_cost("focdle", "check", file)[0] for _ in range(5))
            print(f"focdle check, a {name} file: {seconds:.1f} s", flush=True)
    answer = ROOT / "spec_tests" / "exercise.ml"
    seconds = median(command_cost("mastermind", "check", answer)[0] for _ in range(5))
    print(f"mastermind check, a correct file: {seconds:.1f} s")


def classes() -> None:
    print("| Students | Time | The command's memory | With all its children |")
    for size in (50, 500):
        with TemporaryDirectory() as folder:
            for number in range(size):
                (home := Path(folder, "class", f"student {number}")).mkdir(parents=True)
                (home / "program.py").write_text(STUDENTS[number % len(STUDENTS)])
            costs = command_cost("focdle", "mark", home.parent, "--out", Path(folder, "out"))
        print("| {} | {:.0f} s | {:.0f} MB | {:.0f} MB |".format(size, *costs), flush=True)


PARTS = {
    "focdle": focdle_table,
    "release": beside_the_release,
    "mastermind": mastermind_table,
    "rows": long_rows,
    "check": checks,
    "mark": classes,
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for part in parser.parse_args().parts:
        PARTS[part]()

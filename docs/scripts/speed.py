"""Measure time and peak memory, each figure in a new process on one core. Needs Linux."""

import os
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter

from focdle.spec.equation import DIFFICULTIES
from focdle.tournament import draw_secrets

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


def run(program: str) -> tuple[float, float, str]:
    """Give a program's seconds from start to exit, its peak megabytes, and what it printed."""
    start = perf_counter()
    output = subprocess.check_output([sys.executable, "-"], input=program + PEAK, text=True)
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


if __name__ == "__main__":
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    focdle_table()
    mastermind_table()
    long_rows()

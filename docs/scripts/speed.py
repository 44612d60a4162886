"""Measure time and peak memory. It needs Linux and OCaml."""

import json
import runpy
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import chain, starmap, takewhile
from pathlib import Path
from random import Random, seed
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep
from timeit import timeit
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

import focdle
from focdle import solve_focdle as solve
from focdle.judge.laws import TASKS
from focdle.judge.runner.program import Function
from focdle.judge.runs import Runs
from focdle.judge.uploads import upload_at
from focdle.judge.work import Work, unpacked, work_at
from focdle.spec import DIFFICULTIES, all_secrets, partition
from focdle.tournament import draw_secrets

ROOT = Path(__file__).parents[2]
PLAIN = ROOT / "spec_tests" / "judge" / "solutions" / "plain_style.py"
CORRECT = PLAIN.read_text()
HANGING = f"""{CORRECT}
def set_colors(secret, guess):
    while True: pass
def create_guess(all_info, difficulty):
    while True: pass
def create_better_guess(all_info, difficulty):
    return "1" * difficulty
while True: pass
"""
# Its Task 3 refuses other strings, so it meets the cases of equations alone too.
STRICT = CORRECT.replace("return True", "return guess.count('=') == 1")
# A class is made of these in turn: right, wrong in three ways, unfinished, and unreadable.
STUDENTS = [
    CORRECT,
    CORRECT.replace("spare.remove(symbol)", "pass"),
    CORRECT.replace("(1, 99)", "(1, 100)").partition("def create_better_guess")[0],
    CORRECT.replace("< found:", "< 0:").partition("def create_guess")[0],
    CORRECT.replace("):", ")"),
]

# In a slow class, each Task 1 calls `eval` up to 100,000 times, and two of 30 never give up.
PATIENT = CORRECT.replace("= 5000", "= 100_000")
SLOW_CLASS = [PATIENT] * 28 + [PATIENT.replace("for _ in range(MAX_TRIALS)", "while True")] * 2

# Guessers that spend most of their time on one thing that first-year code often does.
INNER_LOOPS = {
    "copy.deepcopy": "for _ in range(20): copy.deepcopy(all_info)",
    "eval": "for _ in range(1000): eval('12+34*5')",
    "import random": "for _ in range(30000): import random",
    "os.path.exists": "for _ in range(3000): os.path.exists('absent.txt')",
}
GUESSER = """
import copy, os
def busy(all_info):
    {loop}
def create_better_guess(all_info, difficulty):
    busy(all_info)
    return create_guess(all_info, difficulty)
"""
IN_PLAIN_PYTHON = """
import json, sys, time, program
boards = [[[tuple(cell) for cell in row] for row in board] for board in json.load(sys.stdin)]
start = time.process_time()
for board in boards:
    program.create_better_guess(board, 10)
print(time.process_time() - start)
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
PEAK = """
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def run(program: str) -> tuple[float, float, str]:
    """Give a program's seconds on one core, its peak megabytes, and what it printed."""
    start, core = perf_counter(), str(min(psutil.Process().cpu_affinity() or [0]))
    command = ["taskset", "-c", core, sys.executable, "-"]
    output = subprocess.check_output(command, input=program + PEAK, text=True, cwd=ROOT)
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


def functions() -> None:
    """Time our functions beside plain ones, on boards of six rows at difficulty 10."""
    plain, rng = runpy.run_path(str(PLAIN)), Random(0)
    secrets = draw_secrets(0, 10, 200)
    pairs = [[(secret, focdle.create_guess([], rng=rng)) for _ in range(6)] for secret in secrets]
    boards = [list(starmap(focdle.set_colors, six)) for six in pairs]
    calls: dict[str, Sequence[tuple[object, ...]]] = {
        "set_colors": list(chain(*pairs)),
        "passes_restrictions": list(zip(secrets, boards, strict=True)),
        "create_guess": [(board, 10) for board in boards],
    }
    for name in calls:
        ours, theirs = best_times(calls[name], getattr(focdle, name), plain[name])
        print(f"{name}: {ours * 1e6:.0f} µs, {ours / theirs:.1f} times a plain function")
    [game] = best_times([(secret,) for secret in secrets[:20]], focdle.solve_focdle)
    print(f"solve_focdle with Task 4: {game * 1e3:.0f} ms")
    left = focdle.candidates([], 10)
    few = list(left[::200])  # The spec's time for a secret does not depend on how many there are.
    fast, slow = best_times(
        [("12+34*5=67",)],
        lambda guess: list(map(len, focdle.partition(guess, left).values())),
        lambda guess: list(map(len, partition(guess, few).values())),
    )
    speed = slow / len(few) / (fast / len(left))
    print(f"partition: {fast:.2f} s, {speed:.0f} times the spec's speed")
    [first] = max(best_times([(n,)], lambda n: next(all_secrets(n))) for n in DIFFICULTIES)
    [sevens] = best_times([(7,)], lambda n: list(all_secrets(n)))
    print(f"all_secrets: at most {first:.2f} s for the first, {sevens:.2f} s for difficulty 7")


def best_times(calls: Sequence[tuple[object, ...]], *rivals: Callable[..., object]) -> list[float]:
    """Give each function's processor time for one call, as the best of five runs.

    They take turns, so that a slow moment of the machine does not fall on one of them alone.
    """

    def one_run(function: Callable[..., object]) -> float:
        return timeit(lambda: list(starmap(function, calls)), lambda: seed(0), process_time, 1)

    rounds = [list(map(one_run, rivals)) for _ in range(5)]
    return [min(runs) / len(calls) for runs in zip(*rounds, strict=True)]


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


def reviews() -> None:
    """Time the review of a game of four rows at difficulty 11, in turn with solving it."""
    secret = next(
        s for s in draw_secrets(0, 11, 99) if solve(s, focdle.create_better_guess)[0] == 4
    )
    with TemporaryDirectory() as folder:
        solved = subprocess.check_output([sys.executable, "-m", "focdle", "solve", secret])
        (board := Path(folder, "board.txt")).write_bytes(solved)
        runs = [
            (command_cost("focdle", "solve", secret), command_cost("focdle", "review", board))
            for _ in range(7)
        ]
    seconds, ratio = median(r[0] for _, r in runs), median(r[0] / s[0] for s, r in runs)
    print(f"review: {seconds:.1f} s, {ratio:.1f} times solve, {max(r[1] for _, r in runs):.0f} MB")


def plays() -> None:
    """Win games at each difficulty by following the hints, and give the slowest replies."""
    for flags in ([], ["--hard"]):
        games = [_replies(n, number, flags) for n in DIFFICULTIES for number in range(5)]
        first, later = max(game[0] for game in games), max(max(game[1:]) for game in games)
        print("play", *flags, f"first hint {first:.2f} s, any other reply {later:.2f} s")


def _replies(difficulty: int, number: int, flags: list[str]) -> list[float]:
    options = [f"--difficulty={difficulty}", f"--seed={number}", *flags]
    command, pipe, times = [sys.executable, "-m", "focdle", "play", *options], subprocess.PIPE, []
    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as game:

        def reply(line: str) -> str:
            """The last line of the help shows that the reply before it is over."""
            start = perf_counter()
            print(f"{line}\nhelp", file=game.stdin, flush=True)
            said = "".join(takewhile(lambda text: "give up" not in text, game.stdout))
            times.append(perf_counter() - start)
            return said

        next(line for line in game.stdout if "give up" in line)
        while "You won" not in reply(reply("hint").split()[1]):
            pass
    return times


def checks() -> None:
    with TemporaryDirectory() as folder:
        for name, source in {"correct": CORRECT, "strict": STRICT, "hanging": HANGING}.items():
            (file := Path(folder, "program.py")).write_text(source)
            seconds = median(command_cost("focdle", "check", file)[0] for _ in range(5))
            print(f"focdle check, a {name} file: {seconds:.1f} s", flush=True)
    answer = ROOT / "spec_tests" / "exercise.ml"
    seconds = median(command_cost("mastermind", "check", answer)[0] for _ in range(5))
    print(f"mastermind check, a correct file: {seconds:.1f} s")


def students_code() -> None:
    """Give the time that a guesser is charged, where plain Python takes 1. Each is a best of 9."""
    secret, rng = "25+4*12=73", Random(0)
    rows = [focdle.set_colors(secret, focdle.create_guess([], rng=rng)) for _ in range(14)]
    boards = [rows[:size] for size in range(1, 15)] * 4

    def in_plain_python(file: Path) -> float:
        command, given = [sys.executable, "-B", "-c", IN_PLAIN_PYTHON], json.dumps(boards)
        return float(subprocess.check_output(command, input=given, text=True, cwd=file.parent))

    def as_judged(laid_out: AbstractContextManager[Work]) -> float:
        with laid_out as work, Runs(work.sources[0], TASKS, 0) as runs:
            function = Function(runs.own, "create_better_guess")
            for board in boards:
                function.as_guesser(rng)(board, 10)
        return function.seconds

    for name, loop in INNER_LOOPS.items():
        with TemporaryDirectory() as folder:
            (file := Path(folder, "program.py")).write_text(CORRECT + GUESSER.format(loop=loop))
            runs = [
                (
                    in_plain_python(file),
                    as_judged(work_at(file)),
                    as_judged(unpacked("student", [upload_at(file, "final", file.name)])),
                )
                for _ in range(9)
            ]
        plain, checked, marked = map(min, zip(*runs, strict=True))
        print(f"{name}: {checked / plain:.2f} under check, {marked / plain:.2f} under mark")


def classes() -> None:
    print("| Students | Time | The command's memory | With all its children | --list |")
    for size, programs in [(50, STUDENTS), (500, STUDENTS), (30, SLOW_CLASS)]:
        with TemporaryDirectory() as folder:
            with ZipFile(download := Path(folder, "submissions.zip"), "w", ZIP_DEFLATED) as archive:
                for number in range(size):
                    name = f"student{number}_{1000 + number}_{55000 + number}_program.py"
                    archive.writestr(name, programs[number % len(programs)])
            costs = command_cost("focdle", "mark", download, "--out", Path(folder, "out"))
            listing = command_cost("focdle", "mark", download, "--list")[0]
        print("| {} | {:.0f} s | {:.0f} MB | {:.0f} MB | {:.1f} s |".format(size, *costs, listing))


PARTS = {
    "focdle": focdle_table,
    "functions": functions,
    "mastermind": mastermind_table,
    "review": reviews,
    "play": plays,
    "check": checks,
    "mark": classes,
    "student": students_code,
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for part in parser.parse_args().parts:
        PARTS[part]()

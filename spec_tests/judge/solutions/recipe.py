"""The manual's five steps to an entry for the contest, read plainly, with no tricks for speed."""

import random
import re

from focdle import create_guess
from focdle.spec import SYMBOLS, partition

OPENING = "59%6+37=42180-*"
EQUATIONS, STEPS, TRIES = 50, 2000, 10


def read_clues(all_info, difficulty):
    allowed = [set(SYMBOLS) for _ in range(difficulty)]
    fewest, most = dict.fromkeys(SYMBOLS, 0), dict.fromkeys(SYMBOLS, difficulty)
    for row in all_info:
        for position, symbol, colour in row:
            if colour == "green":
                allowed[position] = {symbol}
            else:
                allowed[position].discard(symbol)
            copies = sum(s == symbol and c != "grey" for _, s, c in row)
            fewest[symbol] = max(fewest[symbol], copies)
            if colour == "grey":
                most[symbol] = copies
    return allowed, fewest, most


def next_symbols(start):
    *earlier, value = re.split(r"[-+*%]", start)
    signs = "=" if len(earlier) == 2 else "+-*%"
    return ["123456789", "0123456789" + signs, signs][len(value)]


def find_equations(all_info, difficulty):
    allowed, fewest, most = read_clues(all_info, difficulty)
    found, tried = [], 0

    def build(start, needed, rest):
        """`rest` is None before the `=`, and then what is left of the result."""
        nonlocal tried
        if len(start) == difficulty:
            found.extend([start] if rest == "" else [])
            return
        symbols = next_symbols(start) if rest is None else rest[:1]
        symbols = [s for s in symbols if s in allowed[len(start)] and start.count(s) < most[s]]
        for symbol in random.sample(symbols, len(symbols)):
            if len(found) >= EQUATIONS or tried >= STEPS:
                return
            tried += 1
            still = needed.replace(symbol, "", 1)
            if len(still) >= difficulty - len(start):
                continue
            if symbol != "=":
                build(start + symbol, still, rest and rest[1:])
            elif (result := eval(start)) > 0:
                build(start + symbol, still, str(result))

    build("", "".join(symbol * fewest[symbol] for symbol in SYMBOLS), None)
    return found


def create_better_guess(all_info, difficulty):
    if not all_info:
        return OPENING[:difficulty]
    equations = find_equations(all_info, difficulty)
    if not equations:
        return create_guess(all_info, difficulty)
    tries = random.sample(equations, min(TRIES, len(equations)))
    return max(tries, key=lambda guess: len(partition(guess, equations)))

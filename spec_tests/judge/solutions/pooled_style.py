"""Right answers that first pool what all the rows say. The last words of a name say how."""

import random
from collections import Counter, defaultdict

SYMBOLS = "0123456789+-*%="


def passes_restrictions_pooled_in_sets(guess, all_info):
    fixed, banned, least, most = {}, defaultdict(set), {}, {}
    for row in all_info:
        found, greyed = Counter(), set()
        for i, symbol, colour in row:
            if colour == "green":
                fixed[i] = symbol
            else:
                banned[i] |= {symbol}
            if colour == "grey":
                greyed.add(symbol)
            else:
                found[symbol] += 1
        for symbol in found:
            least[symbol] = max(least.get(symbol, 0), found[symbol])
        for symbol in greyed:
            most[symbol] = min(most.get(symbol, 15), found[symbol])
    for i, symbol in enumerate(guess):
        if fixed.get(i, symbol) != symbol or symbol in banned[i]:
            return False
    return all(least.get(s, 0) <= guess.count(s) <= most.get(s, 15) for s in SYMBOLS)


def passes_restrictions_pooled_in_bits(guess, all_info):
    allowed, low, exact = [2**15 - 1] * len(guess), [0] * 15, [False] * 15
    for row in all_info:
        copies = [0] * 15
        for i, symbol, colour in row:
            k = SYMBOLS.index(symbol)
            allowed[i] &= 1 << k if colour == "green" else ~(1 << k)
            copies[k] += colour != "grey"
            exact[k] |= colour == "grey"
        for k in range(15):
            if copies[k] > low[k]:
                low[k] = copies[k]
    for k, symbol in enumerate(SYMBOLS):
        if guess.count(symbol) < low[k] or (exact[k] and guess.count(symbol) > low[k]):
            return False
    return all(allowed[i] >> SYMBOLS.index(symbol) & 1 for i, symbol in enumerate(guess))


def passes_restrictions_pooled_without_repeats(guess, all_info):
    rows, facts = [], []
    for row in all_info:
        if row not in rows:
            rows.append(row)
    for row in rows[:15]:
        for i, symbol, colour in row:
            found = sum(cell[1] == symbol and cell[2] != "grey" for cell in row)
            for fact in [(i, symbol, colour == "green"), (symbol, found, colour == "grey")]:
                if fact not in facts:
                    facts.append(fact)
    for first, second, flag in facts:
        if isinstance(first, int):
            if (guess[first] == second) != flag:
                return False
        elif guess.count(first) < second or (flag and guess.count(first) != second):
            return False
    return True


def create_guess_pooled_in_sets(all_info, difficulty):
    fixed, banned = {}, [set() for _ in range(difficulty)]
    for row in all_info:
        for i, symbol, colour in row:
            if colour == "green":
                fixed[i] = symbol
            else:
                banned[i] |= {symbol}
    left = [[s for s in SYMBOLS if s not in banned[i]] for i in range(difficulty)]
    return "".join(fixed.get(i) or random.choice(left[i]) for i in range(difficulty))

"""Right answers, each written in its own way. The last word of a name says how."""

import random
import re
from collections import Counter
from functools import cache
from itertools import product

SYMBOLS = "0123456789+-*%="
GIVE_UP = "No FoCdle found of that difficulty"


def create_secret_with_few_trials(difficulty=10):
    for _ in range(20):
        left = "".join(str(random.randrange(1, 100)) + random.choice("+-*%") for _ in "abc")[:-1]
        if eval(left) >= 1 and len(secret := f"{left}={eval(left)}") == difficulty:
            return secret
    return GIVE_UP


_OWN = random.Random()


def create_secret_with_its_own_generator(difficulty):
    while 7 <= difficulty <= 15:
        a, b, c = (_OWN.randint(1, _OWN.choice([9, 99, 99])) for _ in range(3))
        left = "{}{}{}{}{}".format(a, _OWN.choice("+-*%"), b, _OWN.choice("+-*%"), c)
        if re.fullmatch(r"[1-9]\d*", result := str(eval(left))):  # noqa: SIM102 (a style)
            if len(left + result) + 1 == difficulty:
                return left + "=" + result
    return GIVE_UP


def set_colors_in_two_passes(secret, guess):
    left, colours = list(secret), ["grey"] * len(guess)
    for i in range(len(guess)):
        if guess[i] == secret[i]:
            colours[i], left[i] = "green", None
    for i in range(len(guess)):
        if colours[i] != "green" and guess[i] in left:
            colours[i], left[left.index(guess[i])] = "yellow", None
    return list(zip(range(len(guess)), guess, colours, strict=True))


def set_colors_by_counting(secret, guess):
    misses = [i for i in range(len(secret)) if secret[i] != guess[i]]

    def colour(i):
        before = sum(guess[j] == guess[i] for j in misses if j < i)
        spare = sum(secret[j] == guess[i] for j in misses)
        return "green" if i not in misses else "yellow" if before < spare else "grey"

    print("colouring", guess)
    return [(i, symbol, colour(i)) for i, symbol in enumerate(guess)]


def passes_restrictions_with_bounds(guess, all_info):
    least, most = Counter(), dict.fromkeys(SYMBOLS, len(guess))
    for row in all_info:
        found = Counter(symbol for _, symbol, colour in row if colour != "grey")
        least |= found
        most.update({symbol: found[symbol] for _, symbol, colour in row if colour == "grey"})
    cells = (cell for row in all_info for cell in row)
    placed = all((guess[i] == symbol) == (colour == "green") for i, symbol, colour in cells)
    return placed and all(least[s] <= guess.count(s) <= most[s] for s in SYMBOLS)


def passes_restrictions_by_replay(guess, all_info):
    return all(set_colors_in_two_passes(guess, [c[1] for c in row]) == row for row in all_info)


def _options(all_info, difficulty):
    options = [set(SYMBOLS) for _ in range(difficulty)]
    for i, symbol, colour in (cell for row in all_info for cell in row):
        options[i] &= {symbol} if colour == "green" else set(SYMBOLS) - {symbol}
    return options


def create_guess_from_sets(all_info, difficulty):
    return "".join(random.choice(list(option)) for option in _options(all_info, difficulty))


def create_guess_by_enumerating(all_info, difficulty):
    rows = [[(i, *cell[1:]) for i, cell in enumerate(row)] for row in all_info]
    return create_guess_from_sets(rows, difficulty)


def create_guess_by_columns(all_info, difficulty):
    return create_guess_from_sets(list(zip(*all_info, strict=False)), difficulty)


def create_guess_by_removing(all_info, difficulty):
    options = [list(SYMBOLS) for _ in range(difficulty)]
    for i, symbol, colour in (cell for row in all_info for cell in row):
        if colour == "green":
            options[i] = [symbol]
        else:
            options[i].remove(symbol)
    return "".join(map(random.choice, options))


def create_guess_that_knows_the_shape(all_info, difficulty):
    cells = [cell for row in all_info for cell in row]
    absent = {s for _, s, c in cells if c == "grey"} - {s for _, s, c in cells if c != "grey"}
    options = [option - absent for option in _options(all_info, difficulty)]
    options[0] -= set("0+-*%=")
    options[-1] -= set("+-*%=")
    return "".join(random.choice(sorted(option)) for option in options)


@cache
def _opening(difficulty):
    return ("1234567890+-*%=" * 2)[:difficulty]


def create_better_guess_with_a_cache(all_info, difficulty):
    if not all_info:
        return _opening(difficulty)
    return create_guess_that_knows_the_shape(all_info, difficulty)


def create_better_guess_by_sweeping(all_info, difficulty):
    known = {i: s for row in all_info for i, s, colour in row if colour == "green"}
    tried = {(i, s) for row in all_info for i, s, _ in row}
    untried = [cell for cell in product(range(difficulty), SYMBOLS) if cell not in tried]
    return "".join((dict(untried) | known)[i] for i in range(difficulty))


def create_guess_with_a_last_resort(all_info, difficulty):
    """It uses % only when it must."""
    options = [list("0123456789+-*=") for _ in range(difficulty)]
    for row in all_info:
        for i, symbol, colour in row:
            options[i] = [symbol] if colour == "green" else [s for s in options[i] if s != symbol]
    return "".join(random.choice(symbols or "%") for symbols in options)

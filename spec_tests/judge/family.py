"""Wrong answers made by rule: each has one flaw, at one value of a thing or in pooling rows."""

import random
from functools import partial

SYMBOLS = "0123456789+-*%="
VALUES = {
    "position": range(15),
    "symbol": SYMBOLS,
    "difficulty": range(7, 16),
    "last cell at difficulty": range(7, 16),
    "row": range(1, 16),
    "row from the end": range(1, 16),
    "count": range(9),
}
CELLS = ["position", "symbol", "difficulty", "last cell at difficulty"]
ROWS = ["row", "row from the end"]


def holds(thing, value, size, position, symbol, count=None, row=0, rows=0):
    match thing:
        case "position":
            return position == value
        case "symbol":
            return symbol == value
        case "difficulty":
            return size == value
        case "last cell at difficulty":
            return size == value == position + 1
        case "row":
            return row + 1 == value
        case "row from the end":
            return rows - row == value
    return count == value


def set_colors(flaw, here, secret, guess):
    spare = [s for s, g in zip(secret, guess, strict=True) if s != g]
    row = []
    for i, symbol in enumerate(guess):
        kind = "green" if symbol == secret[i] else "spent" if symbol in secret else "absent"
        if kind == "spent" and symbol in spare:
            spare.remove(symbol)
            kind = "yellow"
        colour = kind if kind in ("green", "yellow") else "grey"
        if flaw == kind and here(len(guess), i, symbol, secret.count(symbol)):
            colour = "grey" if kind == "yellow" else "yellow"
        row.append((i, symbol, colour))
    return row


def passes_restrictions(flaw, here, guess, all_info):
    for number, row in enumerate(all_info):
        proved = [symbol for _, symbol, colour in row if colour != "grey"]
        for i, symbol, colour in row:
            found, has = proved.count(symbol), guess.count(symbol)
            broken = []
            if (guess[i] == symbol) != (colour == "green"):
                broken.append(colour)
            if has < found or (colour == "grey" and has > found):
                broken.append("too few" if has < found else "too many")
            too_strict = has > 0 if flaw == "grey means absent" else has > found
            if broken or too_strict:
                is_here = here(len(guess), i, symbol, found, number, len(all_info))
                if [rule for rule in broken if not (is_here and flaw in (rule, "cell unread"))]:
                    return False
                strict_on = {"grey means absent": "grey", "yellow is a limit": "yellow"}.get(flaw)
                if is_here and too_strict and colour == strict_on:
                    return False
    return True


def create_guess(flaw, here, all_info, difficulty):
    options = [set(SYMBOLS) for _ in range(difficulty)]
    for number, row in enumerate(all_info):
        for i, symbol, colour in row:
            if not (flaw == colour and here(difficulty, i, symbol, None, number, len(all_info))):
                options[i] &= {symbol} if colour == "green" else set(SYMBOLS) - {symbol}
    return "".join(random.choice(sorted(symbols)) for symbols in options)


COLOURS = ["green", "yellow", "grey"]
COUNTS = ["too few", "too many", "cell unread", "grey means absent", "yellow is a limit"]
FLAWS = [
    (set_colors, ["green", "yellow", "spent", "absent"], [*CELLS, "count"]),
    (passes_restrictions, COLOURS + COUNTS, [*CELLS, "row", "count"]),
    (passes_restrictions, ["cell unread"], ["row from the end"]),
    (create_guess, COLOURS, [*CELLS, *ROWS]),
]


def is_no_flaw(function, flaw, thing, value):
    """Tell the few that change no answer on any board that the function must handle."""
    if function is create_guess:  # Task 4 wins by its 15th guess, and repeats every green.
        return thing in ROWS and (
            value == 15 or ((flaw, thing) == ("green", ROWS[1]) and value > 1)
        )
    if thing == "count":  # Only a symbol that is found can be green, yellow, spent or too few.
        return value > 0 if flaw == "absent" else value == 0 and flaw not in ("too many", COUNTS[2])
    # A grey in the first cell follows no yellow, so the counts alone already ban its symbol there.
    return (flaw, thing, value) == ("grey", "position", 0) or (flaw, value) == ("absent", "=")


FAMILY = {
    f"{function.__name__}: {flaw}, {thing} {value}": (
        function.__name__,
        partial(function, flaw, partial(holds, thing, value)),
    )
    for function, flaws, things in FLAWS
    for flaw in flaws
    for thing in things
    for value in VALUES[thing]
    if not is_no_flaw(function, flaw, thing, value)
}
FLAWLESS = {function.__name__: partial(function, None, lambda *_: True) for function, *_ in FLAWS}


def facts_of(all_info):
    """Give each fact with the numbers of the rows that state it."""
    said = {}
    for number, row in enumerate(all_info):
        proved = [symbol for _, symbol, colour in row if colour != "grey"]
        facts = {("green" if c == "green" else "ban", i, s) for i, s, c in row}
        facts |= {("least", s, proved.count(s)) for s in proved}
        facts |= {("most", s, proved.count(s)) for _, s, c in row if c == "grey"}
        for fact in sorted(facts, key=str):
            said.setdefault(fact, []).append(number)
    return said


def pooled(slip, kind, guess, all_info):
    """Pool the rows' facts, but let a slip lose some of one kind."""
    said = facts_of(all_info)
    return all(
        is_met(guess, *fact) or (fact[0] == kind and slip(Known(all_info, said, fact)))
        for fact in said
    )


def is_met(guess, kind, first, second):
    if kind in ("green", "ban"):
        return (guess[first] == second) == (kind == "green")
    return guess.count(first) >= second if kind == "least" else guess.count(first) <= second


class Known:
    def __init__(self, all_info, said, fact):
        self.rows, self.all_info = said[fact], all_info
        self.different = [row for n, row in enumerate(all_info) if row not in all_info[:n]]
        self.colours = [[cell[2] for cell in row] for row in all_info]
        self.alike = [other for other in said if other[:2] == fact[:2]]  # As the bans in one place.
        self.place = self.alike.index(fact)
        # The rows that prove fewer copies of the symbol, or as many but set no limit.
        self.weaker = [
            n
            for other in said
            if other[:2] == ("least", fact[1])
            for n in said[other]
            if n not in self.rows
        ]

    def only_in(self, is_skipped):
        return all(map(is_skipped, self.rows))


KINDS = ["green", "ban", "least", "most"]
JOINT = {
    "said twice is unsaid": (KINDS, lambda k: len(k.rows) % 2 == 0),
    "said thrice is unsaid": (KINDS, lambda k: len(k.rows) == 3),
    "said by two different rows is unsaid": (
        KINDS,
        lambda k: len(k.rows) == 2 and k.all_info[k.rows[0]] != k.all_info[k.rows[1]],
    ),
    "a repeated row is skipped": (
        KINDS,
        lambda k: k.only_in(lambda n: k.all_info.count(k.all_info[n]) > 1),
    ),
    "the first count stands": (KINDS[2:], lambda k: min(k.weaker, default=99) < k.rows[0]),
    "the last count stands": (KINDS[2:], lambda k: max(k.weaker, default=-1) > k.rows[-1]),
    "an all-grey row is skipped": (
        ["most"],
        lambda k: k.only_in(lambda n: set(k.colours[n]) == {"grey"}),
    ),
    "an all-yellow row is skipped": (
        ["ban", "least"],
        lambda k: k.only_in(lambda n: set(k.colours[n]) == {"yellow"}),
    ),
    "earlier colours hide a row": (
        KINDS[1:],
        lambda k: k.only_in(lambda n: k.colours[n] in k.colours[:n]),
    ),
    "later colours hide a row": (
        KINDS[1:],
        lambda k: k.only_in(lambda n: k.colours[n] in k.colours[n + 1 :]),
    ),
}
for n in range(1, 14):
    JOINT[f"the first {n} in a place"] = ["ban"], lambda k, n=n: k.place >= n
    JOINT[f"the last {n} in a place"] = ["ban"], lambda k, n=n: len(k.alike) - k.place > n
for n in range(1, 15):
    JOINT[f"the first {n} different rows"] = (
        KINDS,
        lambda k, n=n: k.only_in(lambda row: k.all_info[row] in k.different[n:]),
    )
POOLED = {
    f"{title}, for {kind}": partial(pooled, slip, kind)
    for title, (kinds, slip) in JOINT.items()
    for kind in kinds
}

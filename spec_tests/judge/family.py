"""Wrong answers made by rule: each is right but for one flaw, at one value of one thing."""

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

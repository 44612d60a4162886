"""A correct solution in the course's manner. The check's tests break it in one place at a time."""

import random

MAX_TRIALS = 5000
SYMBOLS = "0123456789+-*%="


def create_secret(difficulty):
    for _ in range(MAX_TRIALS):
        a, b, c = [random.randint(1, 99) for _ in range(3)]
        left = f"{a}{random.choice('+-*%')}{b}{random.choice('+-*%')}{c}"
        result = eval(left)
        if result > 0 and len(f"{left}={result}") == difficulty:
            return f"{left}={result}"
    return "No FoCdle found of that difficulty"


def set_colors(secret, guess):
    spare = [s for s, g in zip(secret, guess, strict=True) if s != g]
    row = []
    for i, symbol in enumerate(guess):
        if symbol == secret[i]:
            row.append((i, symbol, "green"))
        elif symbol in spare:
            spare.remove(symbol)
            row.append((i, symbol, "yellow"))
        else:
            row.append((i, symbol, "grey"))
    return sorted(row)


def passes_restrictions(guess, all_info):
    for row in all_info:
        for i, symbol, colour in row:
            if (guess[i] == symbol) != (colour == "green"):
                return False
            found = len([1 for _, s, c in row if s == symbol and c != "grey"])
            if guess.count(symbol) < found:
                return False
            if colour == "grey" and guess.count(symbol) > found:
                return False
    return True


def create_guess(all_info, difficulty):
    options = [list(SYMBOLS) for _ in range(difficulty)]
    for row in all_info:
        for i, symbol, colour in row:
            if colour == "green":
                options[i] = [symbol]
            elif symbol in options[i]:
                options[i].remove(symbol)
    return "".join(random.choice(symbols) for symbols in options)


def create_better_guess(all_info, difficulty):
    for _ in range(5):
        guess = create_guess(all_info, difficulty)
        if passes_restrictions(guess, all_info):
            break
    return guess

"""A verdict on Task 4 rests on its clues, its wins and its chance, and never on how it opens."""

import random
from itertools import product

import pytest

from spec_tests.judge.helpers import findings

SYMBOLS = "0123456789+-*%="
FIXED = ["12+34-56*78%9=1", "98*76%54-32+1=9"]


def like_an_equation(length):
    a, b, c = (random.randint(1, 9) for _ in range(3))
    return f"{a}{random.choice('+-*')}{b}{random.choice('+-*')}{c}=".ljust(length, str(a))


# Each gives the first guesses, or None to leave the guess to the rest of the function.
OPENINGS = {
    "none": lambda turn, n: None,
    "one fixed": lambda turn, n: None if turn else FIXED[0][:n],
    "one of two": lambda turn, n: None if turn else random.choice(FIXED)[:n],
    "like an equation": lambda turn, n: None if turn else like_an_equation(n),
    "all different": lambda turn, n: None if turn else "".join(random.sample(SYMBOLS, n)),
    "one digit": lambda turn, n: None if turn else random.choice("123") * n,
}
DRAWN = ["none", "one of two", "like an equation", "all different", "one digit"]


def among(favourites):
    return lambda allowed, tried: random.choice([s for s in allowed if s in favourites] or allowed)


PREFERENCES = {
    "any": lambda allowed, tried: random.choice(allowed),
    "digits": among("0123456789"),
    "no 0 or %": among("123456789+-*="),
    "two favourites": among("1+"),
    "untried": lambda allowed, tried: among(set(SYMBOLS) - tried)(allowed, tried),
    "the first two": lambda allowed, tried: random.choice(allowed[:2]),
    "weighted": lambda allowed, tried: random.choice([*allowed[:1] * 200, *allowed]),
    "the first": lambda allowed, tried: allowed[0],
}


def judged(opening, preference, alphabet, seed):
    def create_guess(all_info, difficulty):
        if guess := OPENINGS[opening](len(all_info), difficulty):
            return "".join(s if s in alphabet else alphabet[0] for s in guess)
        options = [list(alphabet) for _ in range(difficulty)]
        for i, symbol, colour in (cell for row in all_info for cell in row):
            options[i] = [symbol] if colour == "green" else [s for s in options[i] if s != symbol]
        tried = {symbol for row in all_info for _, symbol, _ in row}
        return "".join(PREFERENCES[preference](allowed, tried) for allowed in options)

    return findings("create_guess", create_guess, seed)


def on_five_seeds(family, step):
    """Only one in every `step` is quick, on the first seed."""
    return [
        pytest.param(*each, seed, marks=[pytest.mark.exhaustive] * bool(seed or n % step))
        for seed in range(5)
        for n, each in enumerate(family)
    ]


@pytest.mark.parametrize(
    ("opening", "preference", "seed"), on_five_seeds(list(product(OPENINGS, PREFERENCES)), 7)
)
def test_a_right_task_4_agrees_however_it_opens_if_it_draws_somewhere(opening, preference, seed):
    never_draws = preference == "the first" and opening in ("none", "one fixed")
    faults = [fault.words for fault in judged(opening, preference, SYMBOLS, seed).faults]
    assert faults == ["never chooses at random"] * never_draws


@pytest.mark.parametrize(
    ("opening", "symbol", "seed"), on_five_seeds(list(product(OPENINGS, SYMBOLS)), 16)
)
def test_a_task_4_that_lacks_a_symbol_fails_however_it_opens(opening, symbol, seed):
    found = judged(opening, "any", SYMBOLS.replace(symbol, ""), seed)
    assert found.faults[0].words.startswith("raised IndexError")
    if opening in DRAWN:
        (words,) = (w for w in found.warnings.values() if w.startswith("never opens with"))
        assert symbol in words.split()

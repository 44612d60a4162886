"""Calls from played games, made without the judge's code: an oracle for what it must catch."""

from functools import cache
from random import Random

from focdle import create_guess, passes_restrictions, set_colors
from focdle.spec import DIFFICULTIES, SYMBOLS
from focdle.tournament import draw_secrets


def near(rng, text):
    symbols, (i, j) = list(text), rng.sample(range(len(text)), 2)
    symbols[i], symbols[j] = rng.choice([(text[j], text[i]), (rng.choice(SYMBOLS), text[j])])
    return "".join(symbols)


PLAYERS = [
    lambda rng, secret, rows: create_guess(rows, len(secret), rng=rng),
    lambda rng, secret, rows: "".join(rng.choices(SYMBOLS, k=len(secret))),
    lambda rng, secret, rows: "".join(rng.sample(secret, len(secret))),
    lambda rng, secret, rows: "".join(rng.choices(rng.sample(SYMBOLS, 2), k=len(secret))),
    lambda rng, secret, rows: near(rng, near(rng, secret)),
    lambda rng, secret, rows: near(rng, "".join(c[1] for c in rows[-1]) if rows else secret[::-1]),
]


@cache
def calls(name, games=18):
    """List arguments for a function, each with the spec's answer, or None if that is random."""
    rng, found = Random(0), []
    for difficulty in DIFFICULTIES:
        for number, secret in enumerate(draw_secrets(0, difficulty, games)):
            player, rows = PLAYERS[0 if name == "create_guess" else number % len(PLAYERS)], []
            while len(rows) < 15 and (played := player(rng, secret, rows)) != secret:
                rows = [*rows, set_colors(secret, played)]
                if name == "set_colors":
                    found.append(((secret, played), rows[-1]))
                elif name == "create_guess":
                    found.append(((rows, difficulty), None))
                else:
                    guesses = [secret, *(near(rng, secret) for _ in range(8))]
                    found += [((g, rows), passes_restrictions(g, rows)) for g in guesses]
    return found

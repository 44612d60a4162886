"""Secrets and guesses, made of drawn parts. Smaller parts give smaller secrets and fewer edits."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations, product
from typing import Final

from focdle.judge.draws import absent_from, with_symbol
from focdle.spec import DIFFICULTIES, SYMBOLS, VALUES, Expression, Operator, equate
from focdle.spec.secret import could_make

PAIRS: Final = list(product(Operator, repeat=2))
PICKS: Final = DIFFICULTIES[-1] + 3  # Numbers for a guess: one for each place, and three to spare.


def secret_from(length: int | None, values: Sequence[int], pair: Sequence[str]) -> str | None:
    """Join three values by two operators. A part that cannot fit gives way to one that can."""
    fitted: list[int] = []
    for value in values:
        fitted.append(_fit(length, fitted, value) if length else value)
    a, b, c = fitted
    pairs = sorted(PAIRS, key=lambda other: (other[0] != pair[0], other[1] != pair[1]))
    equations = (equate(Expression(a, first, b, second, c)) for first, second in pairs)
    texts = (str(equation) for equation in equations if equation.result > 0)
    return next((text for text in texts if length in (None, len(text))), None)


def _fit(length: int, before: list[int], value: int) -> int:
    rests = list(product((9, 99), repeat=2 - len(before)))  # The greatest value of each width.

    def fits(value: int) -> bool:
        return any(could_make(length, *[*before, value, *rest]) for rest in rests)

    if fits(value):
        return value
    options = list(filter(fits, VALUES))
    return options[(value - 1) % len(options)]


def short_stand_in(secret: str, picks: bytes) -> str:
    """Let each zero pick offer a shorter secret that has the two symbols at that place.

    No small change of values leads from `55*93*39=199485` to a short secret with `99` in it.
    """
    pieces = [secret[place : place + 2] for place in range(len(secret) - 1) if not picks[place]]
    return min([secret, *filter(None, map(_shortest_with, pieces))], key=len)


@cache
def _shortest_with(piece: str) -> str | None:
    value = int("".join(filter(str.isdigit, piece)) or 1) or 1
    made = (secret_from(None, v, pair) for v in permutations([1, 1, value]) for pair in PAIRS)
    return min((text for text in made if text and piece in text), key=len, default=None)


def overwrite(secret: str, picks: bytes) -> str:
    """Let each place keep its symbol, or take any other."""
    return _one_each(secret, secret[:3] + SYMBOLS * 2, picks)


def repeat(secret: str, picks: bytes) -> str:
    """Let each place keep its symbol, or take one of up to three that the secret has."""
    few = [secret[pick % len(secret)] for pick in picks[-1 - picks[-1] % 3 :]]
    return _one_each(secret, "".join(few) * 9, picks)


def _one_each(secret: str, symbols: str, picks: bytes) -> str:
    options = [own + symbols for own in secret]
    return "".join(option[pick % len(option)] for option, pick in zip(options, picks, strict=False))


def miss(secret: str, picks: bytes) -> str:
    """Use only symbols that the secret lacks, so that all are grey."""
    blank = absent_from(secret)[0]
    return "".join(blank if symbol in secret else symbol for symbol in overwrite(secret, picks))


def rotate(secret: str, picks: bytes) -> str:
    """Move every symbol along, so that most or all are yellow."""
    steps = 1 + picks[0] % (len(secret) - 1)
    return secret[steps:] + secret[:steps]


def shuffle(secret: str, picks: bytes) -> str:
    left = list(secret)
    return "".join(left.pop(pick % len(left)) for pick in picks[: len(secret)])


def put(secret: str, picks: bytes) -> str:
    """Change one symbol, often to another of the secret's."""
    place = picks[0] % len(secret)
    others = (secret + SYMBOLS * 2).replace(secret[place], "")
    return with_symbol(secret, place, others[picks[1] % len(others)])


def swap(secret: str, picks: bytes) -> str:
    """Let two different symbols change places."""
    guess, i = list(secret), picks[-1] % len(secret)
    others = [place for place, symbol in enumerate(secret) if symbol != secret[i]]
    j = others[picks[-2] % len(others)]
    guess[i], guess[j] = guess[j], guess[i]
    return "".join(guess)


def swap_and_copy(secret: str, picks: bytes) -> str:
    """Move a symbol, and give it a second copy, of which only one can be yellow."""
    guess = list(swap(secret, picks))
    guess[picks[0] % len(secret)] = secret[picks[-1] % len(secret)]
    return "".join(guess)


# The first is the one that a failure shrinks to. Two are listed twice, to come up more often.
EDITS: Final = (overwrite, put, swap, swap_and_copy, shuffle, repeat, overwrite, put, overwrite)
ONE_COLOUR: Final = (miss, rotate)  # These tell little apart, so they come up less often.

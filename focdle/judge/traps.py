"""Rows built to order, each with a guess that breaks one of its restrictions and no other.

A wrong answer is often right but for one position, symbol, difficulty or count. So there is a trap
of every kind for every value of each, wherever a real secret allows one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import cycle, product
from random import Random
from typing import Final, NamedTuple

from toolz import groupby

from focdle.judge.draws import (
    absent_from,
    any_secret,
    changed_symbols,
    repetitive_secrets,
    with_symbol,
)
from focdle.spec import DIFFICULTIES, SYMBOLS


class Kind(IntEnum):
    """What the row has at the trap's position, and what the guess does wrong."""

    GREEN = auto()  # A green. The guess moves its symbol away.
    YELLOW_BAN = auto()  # A yellow. The guess moves a copy of its symbol there.
    GREY_BAN = auto()  # The same for a grey that follows a yellow.
    TOO_FEW = auto()  # A yellow. The guess has lost a copy of its symbol.
    TOO_FEW_BY_GREEN = auto()  # The same for a green, with a yellow copy elsewhere.
    TOO_FEW_BY_GREY = auto()  # The same for a grey that follows a yellow.
    TOO_MANY = auto()  # A grey whose symbol is found elsewhere. The guess has one copy more.
    ABSENT = auto()  # A grey whose symbol the secret lacks. The guess has it somewhere else.


_ON_GREEN: Final = (Kind.GREEN, Kind.TOO_FEW_BY_GREEN)
_ON_GREY: Final = (Kind.GREY_BAN, Kind.TOO_FEW_BY_GREY, Kind.TOO_MANY, Kind.ABSENT)
_BANS: Final = (Kind.YELLOW_BAN, Kind.GREY_BAN)
_ADDS: Final = (Kind.TOO_MANY, Kind.ABSENT)


class Aim(NamedTuple):
    """What a trap is about. In a request for one, None leaves the choice open."""

    kind: Kind
    difficulty: int | None = None
    position: int | None = None
    symbol: str | None = None
    copies: int | None = None  # Of the symbol, in the secret.
    greens: int | None = None  # How many of those the row has green. The rest are yellow.


@dataclass(frozen=True)
class Trap:
    aim: Aim
    secret: str
    played: str  # The guess that makes the row.
    breaker: str
    twins: tuple[str, ...]  # These pass. The first is the secret.


def requests(aim: Aim) -> list[Aim]:
    """List the requests that a trap meets."""
    return [
        Aim(aim.kind, aim.difficulty, aim.position),
        Aim(aim.kind, symbol=aim.symbol),
        Aim(aim.kind, copies=aim.copies, greens=aim.greens),
    ]


@lru_cache(maxsize=1)
def traps(seed: int) -> list[Trap]:
    """Build a trap for each request that no earlier one has met."""
    rng = Random(f"traps {seed}")
    drawn = [any_secret(rng, difficulty) for difficulty in DIFFICULTIES for _ in range(6)]
    stock = [(secret, symbol) for secret in drawn for symbol in SYMBOLS]
    stock += [
        (s, symbol) for s in repetitive_secrets() for symbol in SYMBOLS if s.count(symbol) > 1
    ]
    rng.shuffle(stock)
    by_size = groupby(lambda item: len(item[0]), stock)
    by_symbol = groupby(lambda item: item[1], stock)
    by_copies = groupby(lambda item: item[0].count(item[1]), stock)
    built, met = [], set[Aim]()
    for kind in Kind:
        # With the fewest copies, no other cell can stand in for one that is overlooked.
        fewest = min(copies for copies in by_copies if _greens(kind, copies))
        simplest = groupby(lambda item: len(item[0]), by_copies[fewest])
        cells = [(Aim(kind, n, at), n) for n in DIFFICULTIES for at in range(n)]
        wanted = [(aim, shelves[n]) for shelves in (simplest, by_size) for aim, n in cells]
        wanted += [(Aim(kind, symbol=symbol), by_symbol[symbol]) for symbol in SYMBOLS]
        wanted += [
            (Aim(kind, copies=copies, greens=greens), by_copies[copies])
            for copies in sorted(by_copies)
            for greens in _greens(kind, copies)
        ]
        for request, shelf in wanted:
            if request not in met and (trap := next(_traps_for(rng, request, shelf), None)):
                built.append(trap)
                met.update(requests(trap.aim))
    return built


def _greens(kind: Kind, copies: int) -> range:
    """Give the numbers of a symbol's copies that a row of this kind can have green."""
    if (kind is Kind.ABSENT) != (copies == 0):
        return range(0)
    needs_yellow = kind is not Kind.GREEN and kind not in _ADDS
    return range(kind in _ON_GREEN, copies + 1 - needs_yellow)


def _traps_for(rng: Random, request: Aim, shelf: list[tuple[str, str]]) -> Iterator[Trap]:
    """Try the secrets in turn, each with every choice that the request leaves open."""
    kind, start = request.kind, rng.randrange(len(shelf))
    if request.position == 0 and kind in _ON_GREY and kind not in _ADDS:
        return  # No yellow can come before it.
    for secret, symbol in shelf[start:] + shelf[:start]:
        size, copies = len(secret), secret.count(symbol)
        positions = range(size) if request.position is None else [request.position]
        counts = _greens(kind, copies) if request.greens is None else [request.greens]
        choices = [
            c for c in product(positions, counts) if (secret[c[0]] == symbol) == (kind in _ON_GREEN)
        ]
        for at, greens in rng.sample(choices, len(choices)) if choices else []:
            if guesses := _build(rng, kind, secret, symbol, at, greens):
                yield Trap(Aim(kind, size, at, symbol, copies, greens), secret, *guesses)


def _build(
    rng: Random, kind: Kind, secret: str, symbol: str, at: int, greens: int
) -> tuple[str, str, tuple[str, ...]] | None:
    """Lay out the symbol's copies in the row, and then move, drop or add one in the secret."""
    places = sorted(range(len(secret)), key=lambda place: (place != at, rng.random()))
    own = [place for place in places if secret[place] == symbol]
    others = [place for place in places if secret[place] != symbol]
    wanted = len(own) - greens + (kind in _ON_GREY)  # The yellows, and any grey to their right.
    misses = [place for place in others if place <= at or kind not in _ON_GREY][:wanted]
    # A copy is put where the row lacks it, unless that is the very ban to be broken.
    targets = [at] if kind in _BANS else [place for place in others if place not in misses]
    if len(misses) < wanted or not targets:
        return None
    displaced, gained = secret[targets[0]], with_symbol(secret, targets[0], symbol)
    if kind in _ADDS:
        breaker = gained
    else:  # A copy is taken from where the row does not have it green, unless that is the green.
        source = at if kind is Kind.GREEN else own[greens]
        breaker = with_symbol(gained if kind in (Kind.GREEN, *_BANS) else secret, source, displaced)
    rest = _filled(rng, secret, {symbol, displaced}, rng.choice([0, 0.4, 1]))
    played = "".join(symbol if n in misses or n in own[:greens] else s for n, s in enumerate(rest))
    return played, breaker, (secret, gained) if kind is Kind.TOO_FEW else (secret,)


def harmless_guesses(rng: Random, trap: Trap) -> Iterator[str]:
    """Make different guesses for the rows around a trap's, which crowd its position with bans."""
    changed = changed_symbols(trap.secret, trap.breaker)
    others = absent_from(changed)
    for symbol in cycle(rng.sample(others, len(others))):
        guess = _filled(rng, trap.secret, changed, rng.choice([0, 0.4]))
        yield with_symbol(guess, trap.aim.position or 0, symbol)


def _filled(rng: Random, secret: str, changed: set[str], luck: float) -> str:
    """Avoid the symbols that a trap's guesses change, so as to say nothing against any of them."""
    fillers = [symbol for symbol in SYMBOLS + secret if symbol not in changed]
    return "".join(
        s if s in fillers and rng.random() < luck else rng.choice(fillers) for s in secret
    )

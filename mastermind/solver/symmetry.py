"""The symmetry that makes searching quick: most guesses are another guess in disguise.

Feedback does not change if the positions are reordered, or if the colours are renamed within a
position. A change of that kind that leaves every past guess as it was also leaves the candidates as
they were. So guesses that differ by one are equally good, and one of each class is enough.
"""

from functools import lru_cache

import numpy as np

from mastermind.solver.packed import Lists, all_lists


@lru_cache(maxsize=32)  # The parts of one guess are searched in turn, and share their past.
def distinct_guesses(past: tuple[int, ...], length: int) -> Lists:
    """List the first guess of each class that the past guesses cannot tell apart.

    >>> len(distinct_guesses((), 6)), len(distinct_guesses((int(all_lists(6)[0]),), 6))
    (1, 7)
    """
    # A colour's role at a position is the set of turns that guessed it there. Positions with the
    # same three roles are alike, and a guess's class is how often it plays each role of each kind.
    weights: dict[tuple[int, ...], dict[int, int]] = {}
    roles = [_roles(past, place) for place in reversed(range(length))]
    kinds = [tuple(sorted(position)) for position in roles]
    scale = 1
    for kind in dict.fromkeys(kinds):
        radix = kinds.count(kind) + 1
        weights[kind] = dict(zip(kind, (0, scale, scale * radix), strict=True))
        scale *= radix**2

    classes = np.zeros(1, dtype=np.int64)  # (guess,) in the order of `all_lists`
    for kind, position in zip(kinds, roles, strict=True):
        classes = np.add.outer(classes, [weights[kind][role] for role in position]).ravel()
    return all_lists(length)[np.sort(np.unique(classes, return_index=True)[1])]


def _roles(past: tuple[int, ...], place: int) -> list[int]:
    """For each colour, set one bit for each turn that guessed it at this place."""
    return [
        sum((guess >> 3 * place + colour & 1) << turn for turn, guess in enumerate(past))
        for colour in range(3)
    ]

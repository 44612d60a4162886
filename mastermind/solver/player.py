"""`best_guess`, the solver's front door. Importing it loads no numpy."""

from collections.abc import Sequence

from mastermind.game import NoListFits, Turn, of_length
from mastermind.guards import as_solved_length
from mastermind.spec import Code


def best_guess(history: Sequence[Turn], length: int) -> Code:
    """Choose the next guess after any history, for lengths up to 10.

    Up to length 6 the guess is optimal, and at 7 too as long as its guesses are followed.
    The best guess need not be a candidate: this one tells the last three apart.

    >>> from mastermind import Colour
    >>> best_guess([Turn([Colour.RED] * 3, 2), Turn([Colour.GREEN] * 3, 0)], 3)
    (RED, GREEN, BLUE)
    """
    from mastermind.solver.choice import choose, remaining  # Only now, because they load numpy.
    from mastermind.solver.packed import pack, unpack

    turns, length = of_length(history, length), as_solved_length(length)
    candidates = remaining(turns, length)
    if not len(candidates):
        raise NoListFits
    past = tuple(dict.fromkeys(pack(turn.guess) for turn in turns))
    return unpack(choose(past, candidates, length), length)

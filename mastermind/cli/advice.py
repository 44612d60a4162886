"""What a board tells its player: the lists left or why there are none, and what a turn cost.

The solver is imported where it is used, because it loads numpy, which `--help` does not need.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from returns.curry import partial

from focdle.shell.assistant import MAX_EXAMPLES, Advice, clash
from focdle.shell.review import Cost
from mastermind.cli.turns import read_code
from mastermind.game import History, fits
from mastermind.solver.player import best_guess
from mastermind.spec import Code

_ALWAYS_QUICK: Final = 8  # At a greater length, playing out too many lists would take minutes.
_MOST_PLAYED: Final = 500


def spell(code: Code) -> str:
    """Write a list as its initials."""
    return "".join(colour.value for colour in code)


def count_remaining(length: int, history: History) -> int:
    from mastermind.solver.choice import remaining

    return len(remaining(history, length))


def spell_remaining(length: int, history: History) -> Iterator[str]:
    from mastermind.solver.choice import remaining
    from mastermind.solver.packed import unpack

    return (spell(unpack(int(packed), length)) for packed in remaining(history, length))


def advise(length: int, history: History) -> Advice:
    """Sum up a board that some list fits."""
    examples = tuple(islice(spell_remaining(length, history), MAX_EXAMPLES))
    guess = best_guess(history, length)
    return Advice(count_remaining(length, history), examples, spell(guess), fits(history, guess))


def group_sizes(history: History, guess: str) -> Iterable[int]:
    from mastermind.solver.choice import remaining
    from mastermind.solver.packed import feedbacks, pack

    answers = feedbacks(pack(read_code(guess)), remaining(history, len(guess)))
    return Counter(answers.tolist()).values()


def cost(history: History, guess: str, ours: str) -> Cost:
    from mastermind.solver.choice import choose, remaining
    from mastermind.solver.packed import pack
    from mastermind.solver.tree import games_after

    if not history:  # By symmetry, every first guess is as good as any other.
        return 0.0, True
    length, past = len(guess), tuple(pack(turn.guess) for turn in history)
    lists = remaining(history, length)
    if length > _ALWAYS_QUICK and len(lists) > _MOST_PLAYED:
        return None, False
    mine, theirs = (
        sum(games_after(choose, past, pack(read_code(g)), lists, length)) for g in (guess, ours)
    )
    return (mine - theirs) / len(lists), True


def objection(length: int, history: History) -> tuple[list[int], str] | None:
    """If no list fits, give the indices of the turns to blame, and say why."""
    for index, turn in enumerate(history):
        if (size := len(turn.guess)) != length:
            return [index], f"turn {index + 1} has {size} colours, but the length is {length}"
    if not (indices := clash(history, partial(count_remaining, length))):
        return None
    *others, last = (str(index + 1) for index in indices)
    return indices, f"turns {', '.join(others)} and {last} clash: no list fits them together"

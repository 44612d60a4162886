"""What a board tells its player: the lists left, or why there are none."""

from collections.abc import Iterator
from itertools import islice

from focdle.shell.assistant import MAX_EXAMPLES, PROBE, Advice, clash
from mastermind.game import History, fits
from mastermind.solver.choice import remaining
from mastermind.solver.packed import unpack
from mastermind.solver.player import best_guess
from mastermind.spec import Code


def spell(code: Code) -> str:
    """Write a list as its initials."""
    return "".join(colour.value for colour in code)


def spell_remaining(length: int, history: History) -> Iterator[str]:
    return (spell(unpack(int(packed), length)) for packed in remaining(history, length))


def advise(length: int, history: History) -> Advice:
    """Sum up a board that some list fits."""
    examples = tuple(islice(spell_remaining(length, history), MAX_EXAMPLES))
    guess = best_guess(history, length)
    remark = "" if fits(history, guess) else f"\n{PROBE}"
    return Advice(len(remaining(history, length)), examples, spell(guess), remark)


def objection(length: int, history: History) -> tuple[list[int], str] | None:
    """If no list fits, give the indices of the turns to blame, and say why."""
    for index, turn in enumerate(history):
        if (size := len(turn.guess)) != length:
            return [index], f"turn {index + 1} has {size} colours, but the length is {length}"
    if not (indices := clash(history, lambda turns: len(remaining(turns, length)))):
        return None
    *others, last = (str(index + 1) for index in indices)
    return indices, f"turns {', '.join(others)} and {last} clash: no list fits them together"

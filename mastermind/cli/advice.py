"""What a board tells its player: the lists left, or why there are none."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Final

from mastermind.game import History
from mastermind.solver.choice import remaining
from mastermind.solver.packed import unpack
from mastermind.solver.player import best_guess
from mastermind.spec import Code

MAX_EXAMPLES: Final = 20


@dataclass(frozen=True)
class Advice:
    remaining: int
    candidates: tuple[str, ...]  # The first `MAX_EXAMPLES` of those that remain.
    next_guess: str


def spell(code: Code) -> str:
    """Write a list as its initials."""
    return "".join(colour.value for colour in code)


def spell_remaining(history: History, length: int) -> Iterator[str]:
    return (spell(unpack(int(packed), length)) for packed in remaining(history, length))


def advise(history: History, length: int) -> Advice:
    """Sum up a board that some list fits."""
    examples = tuple(islice(spell_remaining(history, length), MAX_EXAMPLES))
    return Advice(len(remaining(history, length)), examples, spell(best_guess(history, length)))


def clashing_turns(history: History, length: int) -> list[int]:
    """Find the indices of turns that no list fits, none of which can be spared. May be none."""
    if misfits := [index for index, turn in enumerate(history) if len(turn.guess) != length]:
        return misfits[:1]
    if len(remaining(history, length)):
        return []
    needed = list(range(len(history)))
    for index in reversed(range(len(history))):
        others = [other for other in needed if other != index]
        if not len(remaining([history[other] for other in others], length)):
            needed = others
    return needed


def explain_clash(history: History, length: int, clash: list[int]) -> str:
    """Put the result of `clashing_turns` into words."""
    *others, last = (index + 1 for index in clash)
    if others:
        return f"turns {', '.join(map(str, others))} and {last} clash: no list fits them together"
    return f"turn {last} has {len(history[last - 1].guess)} colours, but the length is {length}"

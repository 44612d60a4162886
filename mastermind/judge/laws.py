"""The calls that an answer to the exercise is tried on, and what each must give."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Final, NamedTuple

from mastermind import spec
from mastermind.spec import Code, Colour, SizeMismatch, generate_lists

EXHAUSTIVE_LENGTH: Final = 4  # Every call on lists up to this long is tried, and some longer ones.
FUNCTIONS: Final = ("feedback", "test", "generate_lists", "valid_lists")

Arguments = tuple[Code | int, ...]


@dataclass(frozen=True)
class Raised:
    """What a call gave if it gave no value."""

    name: str  # Of the exception.
    description: str = ""


Answer = int | tuple[Code, ...] | Raised | None  # None is a value that can be no right answer.


class Breach(NamedTuple):
    expected: Answer
    rule: str
    about: Code | None = None  # The list that the rule's `{}` stands for.


@cache
def calls(name: str, seed: int) -> list[Arguments]:
    """List the arguments to try, the smallest first."""
    rng = Random(seed)
    short = [code for n in range(EXHAUSTIVE_LENGTH + 1) for code in generate_lists(n)]

    def longer(n: int) -> Code:
        return tuple(rng.choices(rng.sample(list(Colour), rng.randint(2, 3)), k=n))

    match name:
        case "feedback":
            pairs = sorted(((a, b) for a in short for b in short), key=lambda p: len(p[0] + p[1]))
            for a in map(longer, [n for n in range(5, 21) for _ in range(10)]):
                pairs += [(a, a), (a, longer(len(a))), (a, a[1:]), (a[:-1], a)]
            return list(pairs)
        case "test":
            return [(b,) for b in sorted([*short, longer(6)], key=lambda b: len(b) != 3)]
        case "generate_lists":
            return [(n,) for n in range(8)]
    guesses = [*short, *map(longer, [5, 5, 5, 6])]
    return [(b, x) for b in guesses for x in [*range(len(b) + 2), -1]]


def edge(name: str, arguments: Arguments) -> str | None:
    """Name the edge case that a call is, unless it is an ordinary one."""
    match arguments:
        case (tuple(a), tuple(b)) if len(a) != len(b):
            return "unequal lengths"
        case (tuple(b),) if name == "test" and len(b) != 3:
            return "unequal lengths"
        case (() | 0, *_):
            return "the empty list"
        case (tuple(b), int(x)) if not 0 <= x <= len(b):
            return "a feedback that no secret can give"
    return None


@cache  # Each answer is tried on the same calls.
def expected(name: str, arguments: Arguments) -> Answer:
    """Ask the spec."""
    function: Callable[..., Answer] = getattr(spec, name)
    try:
        return function(*arguments)
    except SizeMismatch:
        return Raised(SizeMismatch.__name__)


def breach(name: str, arguments: Arguments, answer: Answer) -> Breach | None:
    """Judge an answer. Lists may come in any order."""
    match right := expected(name, arguments), answer:
        case Raised(wanted), Raised(got) if got == wanted:
            return None
        case Raised(), _:
            return Breach(right, "Lists of different lengths must raise SizeMismatch.")
        case _, Raised():
            return Breach(right, "It must return an answer for these arguments.")
        case int(), _:
            rule = "It counts the positions at which the guess and the secret have the same colour."
            secret = " The secret is blue, green, red." if name == "test" else ""
            return None if answer == right else Breach(right, rule + secret)
        case tuple(wanted_lists), tuple(lists):
            return _compare(name, wanted_lists, lists)
    return Breach(right, "It returns a list of lists of colours.")


def _compare(name: str, right: tuple[Code, ...], lists: tuple[Code, ...]) -> Breach | None:
    which = "of that length" if name == "generate_lists" else "that would give that feedback"
    copies, wanted = Counter(lists), set(right)
    rules = [
        (
            f"It gives only lists {which}, but {{}} is not one.",
            [c for c in lists if c not in wanted],
        ),
        (f"It gives every list {which}, but {{}} is missing.", [c for c in right if not copies[c]]),
        ("It gives each list once, but {} is repeated.", [c for c in lists if copies[c] > 1]),
    ]
    return next((Breach(right, rule, codes[0]) for rule, codes in rules if codes), None)


def show(answer: Answer, spell: Callable[[Code], str], between: str) -> str:
    """Write an answer in some language, given how that writes a list and separates items."""
    if isinstance(answer, Raised):
        return answer.description or f"raises {answer.name}"
    if isinstance(answer, tuple):
        first = between.join(map(spell, answer[:9]))
        return f"[{first}{between}...] ({len(answer):,} lists)" if len(answer) > 9 else f"[{first}]"
    return str(answer)

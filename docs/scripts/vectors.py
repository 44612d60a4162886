"""Rewrite `docs/vectors/`: calls and the spec's answers, for use in other languages.

The calls are chosen to cover the rules, so that a port with any one slip fails some of them.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import astuple
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import Final, TypeVar

import focdle
import mastermind
from focdle import set_colors, spec, to_all_info, to_history
from focdle.judge.cases import guess_cases, miss_cases, trap_cases
from focdle.judge.draws import MAX_ROWS
from focdle.judge.played import near_misses
from focdle.judge.traps import Kind, Trap, traps
from focdle.spec.guess import options
from focdle.spec.histories import as_history
from mastermind import Colour, generate_lists

FOLDER: Final = Path(__file__).parents[1] / "vectors"

Call = tuple[str, *tuple[object, ...]]  # A function's name, and its arguments.
_T = TypeVar("_T")

# What each name in a vector stands for.
FOCDLE: Final[dict[str, Callable[..., object]]] = {
    "broken_rule": lambda text: spec.parse(text).swap().map(lambda f: f.rule.name).value_or(None),
    "elements": lambda text: _elements(spec.parse(text).unwrap()),
    "read_board": lambda all_info, n: to_all_info(as_history(to_history(all_info), n)),
    "set_colors": focdle.set_colors,
    "passes_restrictions": focdle.passes_restrictions,
    "permitted_symbols": lambda all_info, difficulty: options(to_history(all_info), difficulty),
    "fits": lambda all_info, secret: spec.fits(to_history(all_info), secret),
    "show": lambda info: spec.show(to_history([info])[0]),
    "all_green": focdle.all_green,
    "partition": lambda guess, secrets: {
        spec.show(row): part for row, part in spec.partition(guess, secrets).items()
    },
}
MASTERMIND: Final[dict[str, Callable[..., object]]] = {
    **{n: getattr(mastermind, n) for n in ("feedback", "test", "generate_lists", "valid_lists")},
    "fits": lambda turns, secret: mastermind.fits([mastermind.Turn(*t) for t in turns], secret),
    "partition": lambda guess, secrets: {
        str(x): part for x, part in mastermind.partition(guess, secrets).items()
    },
}

# A secret, a guess that is easy to colour wrongly, and a string that is easy to judge wrongly.
_HARD: Final = """
    1+2*3=7 1-4+7=4 1++===7      1+2*3=7 3+3+3=9 1+2*3=3      1+2*3=7 2*2+2=6 2+2*2=6
    1+2*3=7 3+1+1=5 2+3-1=4      1+2*3=7 1+3*2=7 1+3*2=7      2+1+1=4 1+3*1=4 2+2*1=4
    5*3%6=3 6*2-6=6 5*3%6=3      1+3%2=2 4-1%4=3 6*7%8=2      1*71%13=6 1*71%34=3 1*71%13=6
    25+4*12=73 25+4*72=17 25+4*12=73
""".split()  # noqa: SIM905 (a table)
_TEXTS: Final = """
    83+19-100=2 01+2*3=7 1+2*3=07 1+2*3=9 1+2-3=0 1+2-5=-2 8/2+1=5 1+2%0=1 21*3=63 2**3+1=9
    1+2*3=7 9-3-2=4 7%4*3=9 7*4%3=1 9-7%4=6 1-2+5=4 99*99*99=970299
    9-2*3=3 5+7%4=8 9%5%3=1 1+2*3=7+ 100+1-2=99 1+02+3=6 1+2*3=0
    1+1-1=1 1-1-1=-1 1+2*3=6 1+2*3=8 1+2*3=-7 1+2*3=70 10*10+5=105 1+2-3=00 1+2-3=-0 1+2-5=-02
    1+2*3=99999999999999999999 99999999999999999999+1+1=3 1+2*3=+7 1+2*3==7 1+2*3=7=7 1+2+3+4=10
    -1+2*3=5 =1+2*3=7 1+-2*3=5 7=1+2*3 1=2*3=7 1+2*3=7.0 (1+2)*3=9 1+2x3=7 1+2*٣=7 1+2*3=7,
""".split()  # noqa: SIM905 (a table)


def _elements(equation: spec.Equation) -> list[object]:
    return [*astuple(equation.expression), equation.result]


def _texts() -> Iterator[str]:
    yield from _TEXTS
    yield from ("", " 1+2*3=7", "1+2*3=7 ", "1+2*3=7\n")
    yield from ("1+2*3=7"[:gone] + "1+2*3=7"[gone + 1 :] for gone in range(7))
    for first, second in product(spec.Operator, repeat=2):
        yield from _groupings(first, second)
    for place, value in product(range(3), ["0", "99", "100", "09"]):  # Both edges, in each place.
        values = [value if other == place else "1" for other in range(3)]
        yield f"{'+'.join(values)}={sum(map(int, values))}"
    # These values break the first four rules. Take them two at a time, then with the last two.
    for one, other in combinations(["1/1", "", "01", "100"], 2):
        yield from (f"{one}+1+{other}=102", f"{other}+1+{one}=102")
    for slip in ["1/1", "", "01", "100"]:
        yield from (f"{slip}+1+1=7", f"1-{slip}*2={1 - 2 * int(slip) if slip.isdigit() else -1}")
    yield from ("1-2*3=5", "1-2*3=-4", "100+1+1=0102")


def _groupings(first: str, second: str) -> list[str]:
    """Find values that tell grouping from the left and from the right apart, and give both."""

    def apply(x: int, operator: str, y: int) -> int:
        return {"+": x + y, "-": x - y, "*": x * y, "%": x % y if y else 0}[operator]

    results = [
        (
            f"{a}{first}{b}{second}{c}",
            apply(apply(a, first, b), second, c),
            apply(a, first, apply(b, second, c)),
        )
        for a, b, c in product(range(2, 20), repeat=3)
        if len({a, b, c}) == 3
    ]
    positive = [
        (left == right, text, left, right) for text, left, right in results if min(left, right) > 0
    ]
    _, text, *both = min(positive, key=lambda found: found[0])
    return [f"{text}={result}" for result in dict.fromkeys(both)]


def _covering(items: Iterable[_T], features: Callable[[_T], set[Hashable]]) -> Iterator[_T]:
    """Take the item that adds the most features, again and again, until none adds any."""
    left = [(item, features(item)) for item in items]
    while left:
        item, covered = max(left, key=lambda pair: len(pair[1]))
        yield item
        left = [(other, rest) for other, own in left if (rest := own - covered)]


def _of_a_trap(trap: Trap) -> set[Hashable]:
    aim = trap.aim
    is_last = aim.position == len(trap.secret) - 1
    return {
        (aim.kind, "copies", aim.copies),
        (aim.kind, "first, last or between", aim.position == 0, is_last),
        ("yellows", aim.kind is Kind.TOO_MANY, (aim.copies or 0) - (aim.greens or 0)),
        ("position", aim.position),
        ("symbol", aim.symbol),
        ("difficulty", aim.difficulty, is_last),
    }


def focdle_calls() -> Iterator[Call]:
    for secret, guess, probe in zip(_HARD[::3], _HARD[1::3], _HARD[2::3], strict=True):
        yield "set_colors", secret, guess
        yield "passes_restrictions", probe, [set_colors(secret, guess)]
    yield from (("broken_rule", text) for text in _texts())
    yield from (("set_colors", secret, secret) for secret in ("1+2*3=7", "99*99*99=970299"))
    rng, chosen = Random(0), list(_covering(traps(0), _of_a_trap))
    places = [(0, MAX_ROWS - 1), (MAX_ROWS - 1, 0), (1, 0), (0, 1), (2, 2), (7, 7)]
    for number, trap in enumerate(chosen):
        yield "set_colors", trap.secret, trap.played
        for case in trap_cases(rng, trap, *(places[number] if number < len(places) else (0, 0))):
            yield "passes_restrictions", case.guess, to_all_info(case.history)
    for miss in _covering(near_misses(0), lambda miss: set(miss.bearings)):
        for case in miss_cases(miss)[:2]:
            yield "passes_restrictions", case.guess, to_all_info(case.history)
    for kind in (Kind.GREEN, Kind.YELLOW_BAN, Kind.TOO_FEW, Kind.TOO_MANY):  # On crowded boards.
        trap = next(trap for trap in chosen if trap.aim.kind is kind)
        for place in places[: 1 + (kind is Kind.YELLOW_BAN)]:
            case = trap_cases(rng, trap, *place[::-1])[0]
            yield "passes_restrictions", case.guess, to_all_info(case.history)
    row, two_cells = set_colors("1+2*3=7", "3+1+1=5"), [(0, "3", "green"), (1, "+", "grey")]
    late_yellow = [*row[:2], (2, "1", "grey"), row[3], (4, "1", "yellow"), *row[5:]]
    boards = [[], [[]], [row], [row, row], [row[:3]], [row[3:]], [row[::2]], [late_yellow]]
    for board in [*boards, [row, set_colors("1+1*6=7", "6666666")]]:
        yield "passes_restrictions", "1+2*3=7", board
        yield "fits", board, "1+2*3=7"
        yield "permitted_symbols", board, 7
    for guess in ("35*2-1=69", "35+=14%%3=", "45*2-1=89"):
        yield "passes_restrictions", guess, [two_cells]
    clash = [[(0, "1", "grey"), (1, "2", "green")], [(0, "1", "green"), (1, "3", "green")]]
    yield from (("permitted_symbols", board, 10) for board in ([], [two_cells], clash))
    by_size = {(case.difficulty, len(case.history)): case for case in guess_cases(0)}
    for size in [*((n, n - 6) for n in spec.DIFFICULTIES), (7, 14), (15, 14)]:
        yield "permitted_symbols", to_all_info(by_size[size].history), size[0]
    for info in (row, row[::2], two_cells, set_colors("1+2*3=7", "1+2*3=7"), row[1:2], []):
        yield from (("show", info), ("all_green", info))
    yield from (("elements", text) for text in ("1+2*3=7", "25+4*12=73", "99-10%7=96"))
    cells = [(0, "1", " Green "), (6, "1", "GRAY"), (7, "1", "grey"), (-1, "1", "grey")]
    cells += [(0, "1", "blue"), (0, "12", "grey")]
    for odd in [*([cell] for cell in cells), [cells[0]] * 2, [(0, "1")], [(True, "1", "grey")]]:
        yield "read_board", [odd], 7
    for guess in ("1111111", "1+2*3=7"):
        yield "partition", guess, ["1+2*3=7", "1+1+1=3", "1+3*2=7", "1+1*6=7"]


def mastermind_calls() -> Iterator[Call]:
    """Every call on the shortest lists, then each position and each length on longer ones."""
    red, green, blue = Colour
    short = [code for n in range(3) for code in generate_lists(n)]
    yield from (("feedback", a, b) for a, b in product(short, repeat=2) if len(a) == len(b))
    for n in range(13):
        code = ((red, green, green, blue) * 4)[:n]
        longer = (*code, blue)
        yield from (("feedback", *pair) for pair in [(code, code), (code, longer), (longer, code)])
        yield "feedback", code, code[::-1]
        yield "feedback", (green,) * 13, (*(red,) * n, green, *(blue,) * (12 - n))
    yield from (("test", code) for code in generate_lists(3))
    yield from (("test", (blue, green, red, red, red)[:n]) for n in (0, 1, 2, 4, 5))
    yield from (("generate_lists", n) for n in range(6))
    guesses = [*short, (red, green, blue), (red, red, red), (blue, green, green, red)]
    yield from (("valid_lists", b, x) for b in guesses for x in range(-1, len(b) + 2))
    turns = [((red, red), 1), ((green, green), 1)]
    yield from (("fits", turns[:n], code) for n in (0, 2) for code in generate_lists(2))
    yield "fits", [((red, red), 0), ((red,), 0)], (red, red)
    yield from (("partition", b, generate_lists(len(b))) for b in guesses[:2] + guesses[-4:-1])


def _vector(functions: dict[str, Callable[..., object]], call: Call) -> str:
    name, *arguments = call
    try:
        answer = {"returns": functions[name](*arguments)}
    except (mastermind.SizeMismatch, focdle.InvalidClue, TypeError) as error:
        answer = {"raises": type(error).__name__}
    vector = {"function": name, "arguments": arguments, **answer}
    return json.dumps(vector, default=lambda colour: colour.name.title())


def files() -> dict[Path, str]:
    """Write each list of vectors as JSON, one to a line."""
    games = {"focdle": (FOCDLE, focdle_calls()), "mastermind": (MASTERMIND, mastermind_calls())}
    return {
        FOLDER / f"{game}.json": "[\n"
        + ",\n".join(dict.fromkeys(_vector(functions, call) for call in calls))
        + "\n]\n"
        for game, (functions, calls) in games.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text, newline="\n")

"""Rewrite `docs/vectors/`: calls and the spec's answers, for use in other languages."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Final

from focdle import passes_restrictions, set_colors
from focdle.judge.cases import Case, colouring_cases, guess_cases, restriction_cases
from focdle.judge.draws import rows_for
from focdle.plain import to_all_info
from focdle.spec import parse
from focdle.spec.guess import options
from mastermind.judge import laws

FOLDER: Final = Path(__file__).parents[1] / "vectors"

Vector = dict[str, object]

# A secret, a guess that is easy to colour wrongly, and a string that is easy to judge wrongly.
_HARD: Final = """
    1+2*3=7 1-4+7=4 1++===7      1+2*3=7 3+3+3=9 1+2*3=3      1+2*3=7 2*2+2=6 2+2*2=6
    1+2*3=7 3+1+1=5 2+3-1=4      1+2*3=7 1+3*2=7 1+3*2=7      2+1+1=4 1+3*1=4 2+2*1=4
    5*3%6=3 6*2-6=6 5*3%6=3      1+3%2=2 4-1%4=3 6*7%8=2      1*71%13=6 1*71%34=3 1*71%13=6
""".split()  # noqa: SIM905 (a table)
_TEXTS: Final = """
    83+19-100=2 01+2*3=7 1+2*3=07 1+2*3=9 1+2-3=0 1+2-5=-2 8/2+1=5 1+2%0=1 21*3=63 2**3+1=9
    1+2*3=7 9-3-2=4 7%4*3=9 7*4%3=1 9-7%4=6 1-2+5=4 99*99*99=970299
""".split()  # noqa: SIM905 (a table)


def focdle_vectors() -> Iterator[Vector]:
    rng = Random(0)
    hard = list(zip(_HARD[::3], _HARD[1::3], _HARD[2::3], strict=True))
    colourings = [Case(len(s), s, guess=guess) for s, guess, _ in hard]
    judgings = [Case(len(s), s, rows_for(s, [guess]), probe) for s, guess, probe in hard]
    yield from _calls(colourings, judgings)
    for text in _TEXTS:
        broken = parse(text).alt(lambda failure: failure.rule.name).swap().value_or(None)
        yield {"function": "broken_rule", "arguments": [text], "returns": broken}
    short = [case for case in restriction_cases(0) if 0 < len(case.history) <= 3]
    yield from _calls(rng.sample(colouring_cases(0), 120), rng.sample(short, 120))
    for case in [case for case in guess_cases(0) if len(case.history) <= 2][:30]:
        arguments = [to_all_info(case.history), case.difficulty]
        permitted = options(case.history, case.difficulty)
        yield {"function": "permitted_symbols", "arguments": arguments, "returns": permitted}


def _calls(colourings: list[Case], judgings: list[Case]) -> Iterator[Vector]:
    for case in colourings:
        pair = str(case.secret), case.guess
        yield {"function": "set_colors", "arguments": pair, "returns": set_colors(*pair)}
    for case in judgings:
        call = case.guess, to_all_info(case.history)
        verdict = passes_restrictions(*call)
        yield {"function": "passes_restrictions", "arguments": call, "returns": verdict}


def mastermind_vectors() -> Iterator[Vector]:
    """The edge cases are the smallest, so they come first: empty lists and unequal lengths."""
    rng, calls = Random(0), {name: laws.calls(name, 0) for name in laws.FUNCTIONS}
    same = [call for call in calls["feedback"] if isinstance(laws.expected("feedback", call), int)]
    chosen = [
        *((name, call) for name in calls for call in calls[name][:5] if name != "test"),
        *(("valid_lists", call) for call in calls["valid_lists"][5:60]),
        *(("test", call) for call in calls["test"][:35]),
        *(("feedback", call) for call in calls["feedback"][5:30] + rng.sample(same, 120)),
        *(("valid_lists", call) for call in rng.sample(calls["valid_lists"][60:700], 40)),
    ]
    for name, call in chosen:
        answer = laws.expected(name, call)
        result = {"raises": answer.name} if isinstance(answer, laws.Raised) else {"returns": answer}
        yield {"function": name, "arguments": call, **result}


def files() -> dict[Path, str]:
    """Write each list of vectors as JSON, one to a line."""
    games = {"focdle": focdle_vectors(), "mastermind": mastermind_vectors()}
    lines = {
        game: [json.dumps(v, default=lambda colour: colour.name.title()) for v in games[game]]
        for game in games
    }
    return {FOLDER / f"{game}.json": "[\n" + ",\n".join(lines[game]) + "\n]\n" for game in games}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text, newline="\n")

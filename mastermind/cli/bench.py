"""`mastermind bench`: each strategy plays every secret."""

import json
from operator import itemgetter

from focdle.shell.entry import Json
from focdle.shell.terminal import progress, say, say_verbatim
from mastermind.cli.options import DEFAULT_LENGTH, Length


def bench(length: Length = None, as_json: Json = False) -> None:
    """Compare the solver with simpler strategies, on every secret.

    They are most entropy, Knuth's minimax, and the first candidate.

    \b
    Examples:
      mastermind bench --length 5
      mastermind bench --length 8 --json
    """
    from mastermind.solver.tree import CHOOSERS, game_lengths  # Only now, as it loads numpy.

    length = length or DEFAULT_LENGTH
    secrets, results = 3**length, []
    with progress(len(CHOOSERS) * secrets) as advance:
        for name, chooser in CHOOSERS.items():
            total = longest = 0
            for guesses in game_lengths(chooser, length):
                total, longest = total + guesses, max(longest, guesses)
                advance(name, 1)
            figures = {"total": total, "mean": total / secrets, "longest": longest}
            results.append({"strategy": name, **figures})
    if as_json:
        say_verbatim(
            json.dumps({"length": length, "secrets": secrets, "results": results}, indent=2)
        )
        return
    say(f"Guesses over all {secrets:,} secrets of length {length}")
    say("strategy    total    mean  longest")
    for result in sorted(results, key=itemgetter("total")):
        say("{strategy:<8} {total:>8} {mean:>7.4f} {longest:>8}".format(**result))

"""Search long for Mastermind's strategies, and rewrite them in `mastermind/solver/strategies/`.

That of length 8 comes from `mastermind_optimum.cpp`.
"""

import json
from collections.abc import Iterator
from multiprocessing import Pool
from typing import Final

from rich.progress import track

from mastermind.solver.book import BOOK
from mastermind.solver.choice import EXACT_UP_TO
from mastermind.solver.exact import Past, Search
from mastermind.solver.packed import Lists, all_lists, feedbacks, unpack

# How many guesses are tried at each position. With no limit, the result is proved optimal.
WIDTHS: Final = {6: None, 7: None, 9: 2, 10: 2}


def find_branch(job: tuple[int, int]) -> dict[str, str]:
    """Find the stored guesses for one length, after one feedback on the opening."""
    length, first_feedback = job
    search, small = Search(length, WIDTHS[length]), EXACT_UP_TO.get(length, 40)

    def walk(path: str, past: Past, before: Lists) -> Iterator[tuple[str, str]]:
        candidates = before[feedbacks(past[-1], before) == int(path[-1])]
        if len(candidates) > small:
            guess = search.plan(past, candidates).guess
            yield path, "".join(colour.value for colour in unpack(guess, length))
            for feedback in range(length):
                yield from walk(f"{path}{feedback}", (*past, guess), candidates)

    lists = all_lists(length)
    return dict(walk(str(first_feedback), (int(lists[0]),), lists))


def main() -> None:
    jobs = [(length, feedback) for length in WIDTHS for feedback in range(length)]
    strategies: dict[int, dict[str, str]] = {length: {} for length in WIDTHS}
    with Pool() as pool:
        branches = track(pool.imap(find_branch, jobs), "searching", len(jobs))
        for (length, _), branch in zip(jobs, branches, strict=True):
            strategies[length] |= branch
    for length, strategy in strategies.items():
        (BOOK / f"{length}.json").write_text(json.dumps(strategy, indent=0) + "\n", newline="\n")


if __name__ == "__main__":
    main()

"""Find the solver's nine openings again, and rewrite `focdle/solver/openings.py` with them."""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from focdle.solver.tuning import find_opening
from focdle.spec.equation import DIFFICULTIES

MODULE = Path(__file__).parents[2] / "focdle" / "solver" / "openings.py"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    find = partial(find_opening, parser.parse_args().seed)
    entries = []
    with ProcessPoolExecutor() as pool:
        for opening in pool.map(find, DIFFICULTIES):
            entries.append(f'    {len(opening)}: "{opening}",\n')
            print(entries[-1], end="", flush=True)
    head, brace, _ = MODULE.read_text().partition("{\n")
    MODULE.write_text(head + brace + "".join(entries) + "}\n")


if __name__ == "__main__":
    main()

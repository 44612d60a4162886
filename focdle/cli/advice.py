"""What a board tells its player: the secrets left or why there are none, costs, and colours.

The solver is imported where it is used, because it loads numpy, which `--help` does not need.
"""

from typing import Final

from returns.curry import partial

from focdle.shell.assistant import MAX_EXAMPLES, Advice, clash
from focdle.shell.review import Cost
from focdle.spec import SYMBOLS, Colour, History

_PINS: Final = 125  # So a position of up to 2,000 secrets is exact.
_HARD_PINS: Final = 375  # Here groups of one size differ more, so as good a sample is larger.


def advise(difficulty: int, history: History, *, hard: bool = False) -> Advice:
    """Sum up a board that some secret fits."""
    from focdle.solver.candidates import Candidates, fitting_secrets
    from focdle.solver.player import best_guess, hard_guess
    from focdle.solver.search import spread_sample

    secrets = fitting_secrets(difficulty, history)
    examples = Candidates(difficulty, spread_sample(MAX_EXAMPLES, secrets))
    guess = (hard_guess if hard else best_guess)(difficulty, history)
    return Advice(len(secrets), tuple(examples), guess, guess in Candidates(difficulty, secrets))


def cost(history: History, guess: str, ours: str, *, hard: bool) -> Cost:
    from focdle.solver.candidates import Candidates, fitting_secrets
    from focdle.solver.hard import choose_candidate
    from focdle.solver.player import after_opening, off_book
    from focdle.solver.playout import is_exact, total_guesses

    secrets = fitting_secrets(len(guess), history)
    if hard and guess not in Candidates(len(guess), secrets):
        return None, False
    pins = _HARD_PINS if hard else _PINS

    def total(guess: str) -> float:
        if hard:
            return total_guesses(pins, guess, secrets, choose_candidate, choose_candidate)
        is_opening = not history and guess == ours
        return total_guesses(pins, guess, secrets, after_opening if is_opening else off_book)

    return (total(guess) - total(ours)) / len(secrets), is_exact(pins, secrets)


def remaining(difficulty: int, history: History) -> int:
    """Count the secrets that fit."""
    from focdle.solver.candidates import fitting_secrets

    return len(fitting_secrets(difficulty, history))


def objection(difficulty: int, history: History) -> tuple[list[int], str] | None:
    """If no secret fits, give the indices of the rows to blame, and say why."""
    from focdle.solver.candidates import late_yellows

    for index, row in enumerate(history):
        if len(row) != difficulty:
            why = f"has {len(row)} symbols, but the difficulty is {difficulty}"
            return [index], f"row {index + 1} {why}"
        if late := late_yellows(row):
            why = f"the leftmost {late[0].symbol} would be the yellow"
            return [index], f"no secret can colour row {index + 1} so: {why}"
    if not (indices := clash(history, partial(remaining, difficulty))):
        return None
    *others, last = (str(index + 1) for index in indices)
    if not others:
        return indices, f"no FoCdle fits row {last}"
    rows = f"{', '.join(others)} and {last}"
    return indices, f"rows {rows} clash: each fits some FoCdle, but none fits them together"


def known_symbols(history: History) -> dict[str, Colour | None]:
    """Give each symbol the best colour that it has had, or None if it is untried."""
    seen = {(clue.symbol, clue.colour) for row in history for clue in row}
    return {s: next((colour for colour in Colour if (s, colour) in seen), None) for s in SYMBOLS}

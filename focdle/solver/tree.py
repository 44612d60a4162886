"""Walk the solver's decision tree, which plays every secret while choosing each guess once."""

from collections import Counter
from collections.abc import Callable

from focdle.solver.packed import Secrets, pack, split
from focdle.solver.search import choose

Chooser = Callable[[Secrets, int], str]  # From the candidates and their length to a guess.


def game_lengths(
    length: int, guesses_made: int, parts: list[Secrets], first: Chooser, chooser: Chooser
) -> Counter[int]:
    """Count the games of each length, if `first` makes the next guess and `chooser` the rest."""
    lengths: Counter[int] = Counter()
    for part in parts:
        if len(part) <= 2:  # One is guessed now, and the other next.
            lengths.update(range(guesses_made + 1, guesses_made + 1 + len(part)))
        else:
            lengths.update(games_after(first(part, length), guesses_made, part, chooser))
    return lengths


def games_after(
    guess: str, guesses_made: int, candidates: Secrets, chooser: Chooser = choose
) -> Counter[int]:
    """Count the games of each length, if this is the next guess and `chooser` makes the rest."""
    wins, rest = outcomes(guess, candidates)
    lengths = game_lengths(len(guess), guesses_made + 1, rest, chooser, chooser)
    lengths.update([guesses_made + 1] * wins)
    return lengths


def outcomes(guess: str, candidates: Secrets) -> tuple[int, list[Secrets]]:
    """Count the candidates that a guess wins (0 or 1), and split the others by their rows."""
    parts, winner = split(guess, candidates), pack(guess)
    others = [part for part in parts if part[0] != winner]
    return len(parts) - len(others), others

"""Walk the solver's decision tree, which plays every secret while choosing each guess once."""

from collections import Counter

from focdle.solver.packed import Secrets, pack, split
from focdle.solver.search import choose


def game_lengths(length: int, guesses_made: int, parts: list[Secrets]) -> Counter[int]:
    """Count the games of each length, over positions given by their candidates."""
    lengths: Counter[int] = Counter()
    for part in parts:
        if len(part) <= 2:  # One is guessed now, and the other next.
            lengths.update(range(guesses_made + 1, guesses_made + 1 + len(part)))
        else:
            wins, rest = outcomes(choose(part, length), part)
            lengths.update([guesses_made + 1] * wins)
            lengths.update(game_lengths(length, guesses_made + 1, rest))
    return lengths


def outcomes(guess: str, candidates: Secrets) -> tuple[int, list[Secrets]]:
    """Count the candidates that a guess wins (0 or 1), and split the others by their rows."""
    others = candidates[candidates != pack(guess)]
    return len(candidates) - len(others), split(guess, others)

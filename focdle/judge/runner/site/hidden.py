"""Stands in for the course site's module `hidden`. A child looks for it here last."""

from focdle import GCOUNT_MAX, MAX_TRIALS, NOT_POSSIBLE, tasks  # noqa: F401 (to be imported)


def _lend(name: str) -> None:
    """Wrap one of our functions, so that importing it from here does not count as writing it."""

    def lent(*arguments: object, **options: object) -> object:
        return getattr(tasks, name)(*arguments, **options)

    lent.__name__ = lent.__qualname__ = name  # So that `multiprocessing` can pass it by name.
    globals()[name] = lent


for _name in ("create_secret", "set_colors", "passes_restrictions", "create_guess"):
    _lend(_name)
for _name in ("create_better_guess", "all_green", "solve_focdle"):
    _lend(_name)


def solve_FoCdle(*arguments: object, **options: object) -> tuple[int, str]:
    """The site's own game loop would only play a game on import."""
    return 0, ""

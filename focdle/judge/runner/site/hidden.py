"""Stands in for the course site's module `hidden`. A child looks for it here last."""

from focdle.judge.runner.turns import TURNS

_ours = TURNS.step_in(__import__, "focdle")  # The user may have a module of that name.
GCOUNT_MAX, MAX_TRIALS, NOT_POSSIBLE = _ours.GCOUNT_MAX, _ours.MAX_TRIALS, _ours.NOT_POSSIBLE


def _lend(name: str) -> None:
    """Wrap one of our functions, so that importing it from here does not count as writing it."""
    function = getattr(_ours.tasks, name)

    def lent(*arguments: object, **options: object) -> object:
        if name == "create_better_guess":  # Our solver imports as it goes.
            return TURNS.take(True, lambda: function(*arguments, **options))
        return function(*arguments, **options)

    lent.__name__ = lent.__qualname__ = name  # So that `multiprocessing` can pass it by name.
    globals()[name] = lent


for _name in ("create_secret", "set_colors", "passes_restrictions", "create_guess"):
    _lend(_name)
for _name in ("create_better_guess", "all_green", "solve_focdle"):
    _lend(_name)


def solve_FoCdle(*arguments: object, **options: object) -> tuple[int, str]:
    """The site's own game loop would only play a game on import."""
    return 0, ""

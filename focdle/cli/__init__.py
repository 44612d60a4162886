"""The `focdle` command: its `commands`, the reading of `boards`, and their `display`."""

import os


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only spin.
    # Only now, because each worker process imports this module again, and needs none of that.
    from focdle.cli.commands.app import app
    from focdle.shell.entry import run

    run("focdle", app)

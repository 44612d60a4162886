"""The `focdle` command: its `commands`, the reading of `boards`, and their `display`."""

import sys


def main() -> None:
    try:  # Only now, because each worker process imports this module again, and needs none of that.
        from focdle.cli.commands.app import app
        from focdle.shell.entry import run
    except (ImportError, MemoryError) as error:  # As when memory is short.
        print(f"focdle: cannot start: {str(error).strip() or 'out of memory'}", file=sys.stderr)
        sys.exit(2)
    run("focdle", app)

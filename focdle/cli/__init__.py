"""The `focdle` command: its `commands`, the reading of `boards`, and their `display`."""


def main() -> None:
    # Only now, because each worker process imports this module again, and needs none of that.
    from focdle.cli.commands.app import app
    from focdle.shell.entry import run

    run("focdle", app)

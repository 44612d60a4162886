"""What the command needs before anything else is imported. As a library, this does nothing."""

import os
import sys


def _is_the_command() -> bool:
    if sys.argv[:1] == ["-m"]:  # Python is still looking for the module to run.
        return sys.orig_argv[-len(sys.argv)] in (__package__, f"-m{__package__}")
    return os.path.basename("".join(sys.argv[:1])) in (__package__, f"{__package__}.exe")


def _prepare() -> None:
    if sys.argv[0] == "-m" and not sys.flags.safe_path:
        # The current folder goes last, so that a student's `random.py` cannot replace Python's.
        sys.path.append(sys.path.pop(0))
    import signal

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, leave_at_once)


def leave_at_once(*_: object) -> None:
    """Answer Ctrl-C while there is nothing to tidy up. The command's `main` then takes over."""
    os._exit(130)


if _is_the_command():
    _prepare()

import sys

if not sys.flags.safe_path:  # Look in the current folder last, as it may hold a `random.py`.
    sys.path.append(sys.path.pop(0))

from mastermind.cli import main

main()

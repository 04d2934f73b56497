"""The `certes` program."""

import signal
import sys

from . import _native


def main() -> int:
    # The program deals with Ctrl-C itself, and Python's handler would never get to run.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.program(["certes", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""Runs the program that the wheel holds, as `rl2048` or `python -m rl2048`."""

import os
import signal
import subprocess
import sys

from ._child import PROGRAM


def main() -> None:
    command = [str(PROGRAM), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(PROGRAM, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the program, which first saves its work
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()

"""The gamehall command, for someone who has installed only this package."""

import os
import subprocess
import sys

from gamehall.program import PATH


def main() -> None:
    command = [str(PATH), *sys.argv[1:]]
    if sys.platform == "win32":  # there a process cannot become another
        sys.exit(subprocess.call(command))
    os.execv(PATH, command)


if __name__ == "__main__":
    main()

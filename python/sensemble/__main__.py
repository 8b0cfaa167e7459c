"""The `sensemble` command, which hands over to the program."""

import os
import sys

from ._program import Error, environment, program


def main() -> None:
    try:
        command = [program(), *sys.argv[1:]]
    except Error as error:
        sys.exit(f"error: {error}")
    if sys.platform == "win32":
        import subprocess

        sys.exit(subprocess.call(command, env=environment()))
    os.execve(command[0], command, environment())


if __name__ == "__main__":
    main()

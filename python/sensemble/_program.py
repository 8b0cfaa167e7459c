"""Finds and calls the `sensemble` program."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

PLUGIN_FAILED = 3


class Error(Exception):
    """The program refused a request, or could not finish it."""


def program() -> str:
    name = "sensemble.exe" if sys.platform == "win32" else "sensemble"
    path = os.path.join(os.path.dirname(__file__), "bin", name)
    if not os.path.exists(path):
        raise Error(f"{path} is missing; install the package again")
    return path


def environment() -> dict[str, str]:
    """Plugins run in this interpreter, unless the user names another."""
    return {**os.environ, "SENSEMBLE_PYTHON": os.environ.get("SENSEMBLE_PYTHON") or sys.executable}


def call(arguments: Sequence[str], stdin: str = "", folder: str | None = None) -> str:
    """Gives what it printed. Its notes go to `sys.stderr`, where a notebook shows them too."""
    import subprocess

    done = subprocess.run(
        [program(), *arguments],
        input=stdin.encode(),
        capture_output=True,
        cwd=folder,
        env=environment(),
        check=False,
    )
    notes = done.stderr.decode(errors="replace")
    if done.returncode not in (0, PLUGIN_FAILED):
        _, found, cause = ("\n" + notes).partition("\nerror: ")
        cause = cause.replace(
            "another --out, or add --force", "another `out`, or pass `force=True`"
        )
        raise Error((cause if found else f"{notes}sensemble ended with {done.returncode}").strip())
    sys.stderr.write(notes)
    return done.stdout.decode()

"""Puts a plugin's exception into words for its author."""

from __future__ import annotations

import errno
import os
import sys

from ._native import RAISED

#: Left out of paths, which then read `plugins/mine.py`.
ROOTS: list[str] = []

#: Where a package is not called what it is imported as.
PACKAGES = {
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
    "Stemmer": "pystemmer",
    "bs4": "beautifulsoup4",
}

READING = (
    "A plugin can read only the files beside it, those in a folder of its own name, and the "
    "experiment's `resources`. It can never read data or keys."
)
FORBIDDEN = "A plugin cannot write files, use the network or start programs."


class BrokenRule(Exception):
    """Its message says all that the author needs, so no traceback is shown."""


def explain(error: BaseException) -> str:
    """One line, and then any traceback. An exit, or a lack of memory, ends the worker instead."""
    if isinstance(error, MemoryError):
        # The host knows these words from Rust.
        os.write(2, b"\nmemory allocation of a Python object failed\n")
        os.abort()
    if isinstance(error, SystemExit):
        if isinstance(error.code, str):
            print(error.code, file=sys.stderr)
        os._exit(error.code if isinstance(error.code, int) else int(error.code is not None))
    if isinstance(error, BrokenRule):
        return str(error)

    import traceback

    report = traceback.TracebackException.from_exception(error)
    own = [at for at, frame in enumerate(report.stack) if is_own(frame.filename)]
    place = f" at {report.stack[own[-1]].filename}:{report.stack[own[-1]].lineno}" if own else ""
    what = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, what = f" at {error.filename}:{error.lineno}", error.msg
    # A library's inner frames tell a student nothing, apart from the last.
    frames = [frame for frame in report.stack if not is_plumbing(frame.filename)]
    report.stack[:] = [it for it in frames if is_own(it.filename) or it is frames[-1]]
    report.__suppress_context__, report.__cause__ = True, None

    first = f"{RAISED} {type(error).__name__}{place}: {what.strip()}".split("\n")[0].rstrip(": ")
    lines = report.format() if report.stack or isinstance(error, SyntaxError) else []
    text = "\n".join([first, "".join(lines).rstrip(), advice(error)])
    for root in ROOTS:
        text = text.replace(root, "")
    return text.encode(errors="replace").decode()


def is_own(path: str) -> bool:
    return path.startswith(tuple(ROOTS))


def is_plumbing(path: str) -> bool:
    return path.startswith((os.path.dirname(__file__) + os.sep, "<frozen importlib"))


def advice(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        package = PACKAGES.get(error.name, error.name)
        return (
            f"If `{error.name}` is a package, install it with `{sys.executable} -m pip install "
            f"{package}`. If it is your own, put `{error.name}.py` beside the plugin."
        )
    if isinstance(error, (FileNotFoundError, PermissionError)) and "temporary" not in str(error):
        return READING
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOENT):
        return FORBIDDEN
    if type(error).__name__ in ("EOFError", "BdbQuit"):
        return "A plugin has no keyboard. To debug it, call it through `sensemble.testing`."
    return ""

"""The interpreter's `main` when the host starts it."""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import sys
import traceback  # noqa: F401  (so that each worker has it already)

from . import _native
from ._guest import Guest

tried: set[str] = set()


def fork(imports: list[str]) -> int:
    for name in imports:
        if name not in tried:
            tried.add(name)
            # The plugin will meet any failure again, and be told of it.
            with contextlib.suppress(Exception):
                importlib.import_module(name)
                if "numpy" in sys.modules:
                    importlib.import_module("numpy.random")
    # A worker's collector would otherwise visit, and so copy, all that is imported.
    gc.freeze()
    return os.fork()


def main() -> None:
    _native.close_inherited_files()
    is_worker = sys.argv[-1] == "__worker" or _native.serve_forks(fork)
    os._exit(0 if not is_worker or _native.serve(Guest) else 1)

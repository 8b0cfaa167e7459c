"""Tells the host where this interpreter keeps its packages."""

import sys

# The working folder may hold a `json.py`, or a folder called `sensemble`.
sys.path[:] = [entry for entry in sys.path if entry]

import json  # noqa: E402
import os  # noqa: E402


def is_installed(entry: str) -> bool:
    """Whether it is the interpreter's own, and so not a folder that somebody works in."""
    parts = entry.split(os.sep)
    return (
        (entry + os.sep).startswith(os.path.dirname(os.__file__) + os.sep)
        or not {"site-packages", "dist-packages", "lib-dynload", "DLLs"}.isdisjoint(parts)
        or entry.endswith((".egg", "python{}{}.zip".format(*sys.version_info)))
    )


def distributions(folder: str) -> "list[str]":
    names = os.listdir(folder) if os.access(folder + os.sep, os.R_OK) else []
    return [os.path.join(folder, name) for name in sorted(names) if name.endswith(".dist-info")]


def read(folder: str, name: str) -> str:
    try:
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            return file.read()
    except OSError:
        return ""


def recorded(folder: str) -> "list[str]":
    """What `pip install --target` put in a folder."""
    lines = [line for found in distributions(folder) for line in read(found, "RECORD").splitlines()]
    names = {line.split(",")[0].split("/")[0] for line in lines} - {"", ".", "..", "__pycache__"}
    return [os.path.join(folder, name) for name in sorted(names)]


def editable(distribution: str) -> "list[str]":
    origin = json.loads(read(distribution, "direct_url.json") or "{}")
    if not origin.get("dir_info", {}).get("editable"):
        return []
    from urllib.parse import unquote, urlparse

    folder = unquote(urlparse(origin["url"]).path)
    folder = folder.lstrip("/") if os.name == "nt" else folder
    return [os.path.join(folder, "src"), folder]


def package() -> "dict[str, object]":
    try:
        from sensemble import _native
    except Exception as error:
        return {"Err": str(error)}
    return {"Ok": [_native.__file__, _native.VERSION]}


entries = [os.path.abspath(entry) for entry in sys.path]
installed = [entry for entry in entries if is_installed(entry)]
others = [entry for entry in entries if entry not in installed]
targets = {entry: recorded(entry) for entry in others}
linked = [path for entry in installed for found in distributions(entry) for path in editable(found)]
report = {
    "executable": sys.executable,
    "python": sys.version,
    "extension": package(),
    "path": [entry for entry in entries if entry in installed or targets[entry]],
    "packages": installed + [path for paths in targets.values() for path in paths],
    "libraries": [os.path.join(prefix, "lib") for prefix in (sys.base_prefix, sys.prefix)],
    "projects": others + linked,
}
print("\n" + json.dumps(report))

"""Runs experiments, and reads their run folders."""

from __future__ import annotations

import csv
import html
import io
import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Union

from ._program import Error, call

PathLike = Union[str, "os.PathLike[str]"]
Row = dict[str, Any]

TEXT_COLUMNS = {"data", "measure", "name", "kind", "run", "authors", "failure", "class", "word"}
SHOWN_COLUMNS = ["rank", "name", "held_out", "score", "contribution", "seconds", "failure"]


class PluginWarning(UserWarning):
    """A plugin failed. The run has the results of the others."""


class Run:
    """A run folder. Each table is a list of dicts, which `pandas.DataFrame` takes as it is."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder).absolute()
        if not (self.folder / "results.json").is_file():
            raise Error(f"{folder} is not a run folder, since it has no results.json")

    @property
    def results(self) -> Row:
        """All of `results.json`."""
        results: Row = json.loads((self.folder / "results.json").read_bytes())
        return results

    def board(self, by: str | None = None) -> list[Row]:
        """The leaderboard, with the columns of `board --format csv`. An empty cell is `None`."""
        order = [f"--by={by}"] if by else []
        return rows(call(["board", str(self.folder), "--format=csv", *order]))

    def predict(self, texts: str | Iterable[str], *, allow_changed: bool = False) -> list[Row]:
        """A row for each target, with the fields of `predict --json`.

        `texts[row["line"] - 1][row["start"] : row["end"]]` is the target.
        """
        texts = [texts] if isinstance(texts, str) else list(texts)
        for at, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"texts[{at}] is {text!r}, and not a string")
        # A space in place of each line break or control character keeps every offset.
        lines = [re.sub("[\0-\x1f\x85\u2028\u2029\ufeff]", " ", text) + "\n" for text in texts]
        options = ["--per-line", "--encoding=utf-8"] + ["--allow-changed"] * allow_changed
        printed = call(["predict", str(self.folder), *options], "".join(lines))
        return [row for line in printed.split("\n") if line for row in json.loads(line)]

    def members(self) -> list[Row]:
        """The rows of `members.csv`: class, word, count and fit."""
        return rows(self._read("members.csv", "`task: classes`"))

    def classes(self) -> dict[str, list[str]]:
        """The words of each class."""
        classes: dict[str, list[str]] = {}
        for line in filter(None, self._read("classes.tsv", "`task: classes`").split("\n")):
            name, word = line.split("\t")
            classes.setdefault(name, []).append(word)
        return classes

    def sweep(self) -> list[Row]:
        """The rows of `sweep.csv`."""
        return rows(self._read("sweep.csv", "a `sweep`"))

    def _read(self, name: str, needs: str) -> str:
        if not (self.folder / name).is_file():
            raise Error(f"{self.folder} has no {name}, which only a run with {needs} writes")
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def _is_sweep(self) -> bool:
        return (self.folder / "sweep.csv").is_file()

    def __repr__(self) -> str:
        return f"sensemble.load({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        table = self.sweep() if self._is_sweep() else self.board()
        wanted = list(table[0]) if self._is_sweep() and table else SHOWN_COLUMNS
        columns = [name for name in wanted if any(row[name] is not None for row in table)]

        def line(tag: str, values: Iterable[object]) -> str:
            texts = (f"{it:.3f}" if isinstance(it, float) else it for it in values)
            cells = (html.escape("" if it is None else str(it).split("\n")[0]) for it in texts)
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line("td", (row[name] for name in columns)) for row in table)
        head = f"<caption>{html.escape(self.folder.name)}</caption><thead>{line('th', columns)}"
        return f"<table>{head}</thead><tbody>{body}</tbody></table>"


def load(folder: PathLike) -> Run:
    """Opens a finished run."""
    return Run(folder)


def run(
    experiment: PathLike | Mapping[str, Any],
    out: PathLike | None = None,
    *,
    plugins: PathLike | Iterable[PathLike] = (),
    set: Mapping[str, Any] | None = None,
    force: bool = False,
    cache: bool = True,
    jobs: int | None = None,
    on_failure: Literal["warn", "raise"] = "warn",
) -> Run:
    """Does what `sensemble run` does. Paths in a dict are relative to the working folder.

    `set` overrides values by their dotted keys. `force` replaces an earlier run in `out`.
    """
    paths = [plugins] if isinstance(plugins, (str, os.PathLike)) else plugins
    options = [f"--plugins={os.fspath(path)}" for path in paths]
    options += ["--no-cache"] * (not cache) + [f"--jobs={jobs}"] * (jobs is not None)
    if out is not None:
        options += [f"--out={os.fspath(out)}"] + ["--force"] * force
    overrides = [f"--set={key}={to_json(value)}" for key, value in (set or {}).items()]
    if isinstance(experiment, Mapping):
        import tempfile

        # Paths in an override are relative to the working folder, wherever the file is.
        settings = [f"--set={key}={to_json(value)}" for key, value in experiment.items()]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "experiment.yaml")
            file.write_text("{}")
            printed = call(["run", *settings, *overrides, *options, str(file)])
    else:
        printed = call(["run", *overrides, *options, "--", os.fspath(experiment)])

    finished = Run(out if out is not None else re.findall("^Results: (.*)", printed, re.M)[-1])
    for failure in re.findall(r"^(?:\S+ failed: ).*(?:\n.+)*", printed, re.M):
        if on_failure == "raise":
            raise Error(failure)
        warnings.warn(failure, PluginWarning, stacklevel=2)
    return finished


def to_json(value: object) -> str:
    """JSON is YAML too."""

    def plain(value: Any) -> object:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        return dict(value) if isinstance(value, Mapping) else list(value)

    return json.dumps(value, default=plain, ensure_ascii=False)


def rows(table: str) -> list[Row]:
    reader = csv.DictReader(io.StringIO(table, newline=""))
    return [{name: cell(name, text) for name, text in row.items()} for row in reader]


def cell(column: str, text: str) -> object:
    if not text:
        return None
    if column not in TEXT_COLUMNS:
        try:
            return json.loads(text)
        except ValueError:
            pass
    return text

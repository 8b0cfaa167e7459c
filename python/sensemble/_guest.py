"""Imports a plugin's file in a sealed worker, and finds its class."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import inspect
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from . import _errors, _parameters
from ._calls import Caller
from ._errors import BrokenRule
from ._plugins import RESOURCES, Classifier, Combiner, Plugin
from ._seeds import Seeds

#: Under its own name, a plugin called `random.py` would replace Python's.
PACKAGE = "_plugins"


class Guest:
    def __init__(self, path: str) -> None:
        file = Path(path)
        _errors.ROOTS.append(f"{file.parent.parent}{os.sep}")
        os.chdir(file.parent)
        sys.argv[:] = [file.name]
        sys.dont_write_bytecode = True
        # Last, so that the files beside it hide nothing that is installed.
        sys.path.append(str(file.parent))
        self.seeds = Seeds()
        self.module = import_file(file)
        self.cls = plugin_class(self.module)

    def describe(self) -> dict[str, Any]:
        cls = self.cls
        kinds = [(Classifier, "classifier"), (Combiner, "combiner"), (Plugin, "metric")]
        text = inspect.cleandoc(self.module.__doc__ or cls.__doc__ or "")
        return {
            "kind": next(kind for base, kind in kinds if issubclass(cls, base)),
            "summary": " ".join(text.split("\n\n")[0].split()),
            "authors": names(cls.authors),
            "parameters": json.dumps(_parameters.defaults(cls)),
            "needs_vectors": bool(cls.needs_vectors),
            "needs_dictionary": bool(cls.needs_dictionary) and issubclass(cls, Classifier),
            "prior": cls.prior if isinstance(cls.prior, (int, float)) else None,
            "needs": names(cls.needs),
            "resources": names(cls.resources),
        }

    def validate(self, params: str) -> None:
        given = json.loads(params)
        # Its `__init__` may open a resource, and none is lent for this.
        if not self.cls.resources:
            self.plugin(given)

    def plugin(self, given: dict[str, Any]) -> Plugin:
        plugin = _parameters.configured(self.cls, given)
        try:
            plugin.validate()
        except (ValueError, AssertionError) as error:
            raise BrokenRule(str(error) or "its `validate` failed") from None
        return plugin

    def start(self, params: str, resources: dict[str, str]) -> Caller:
        RESOURCES.update(resources)
        plugin = self.plugin(json.loads(params))
        self.seeds.follow_plugin()
        return Caller(plugin, self.seeds)

    def test(self) -> int:
        found = [value for name, value in vars(self.module).items() if name.startswith("test_")]
        tests = [it for it in found if inspect.isfunction(it) and it.__code__.co_argcount == 0]
        for test in tests:
            test()
        return len(tests)


def names(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else [str(name) for name in value]


def import_file(file: Path) -> ModuleType:
    package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
    package.__path__ = [str(file.parent)]
    name = f"{PACKAGE}.{file.stem.replace('.', '_')}"
    loader = importlib.machinery.SourceFileLoader(name, str(file))
    if b"\0" in loader.get_data(str(file)):
        raise BrokenRule("is not in UTF-8, and may be in UTF-16; save it as UTF-8")
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def plugin_class(module: ModuleType) -> type[Plugin]:
    """The file's one plugin. A class that another derives from, or that is private, is none."""
    classes = dict.fromkeys(it for it in vars(module).values() if isinstance(it, type))
    own = [it for it in classes if issubclass(it, Plugin) and it.__module__ == module.__name__]
    own = [it for it in own if not it.__name__.startswith("_")] or own
    leaves = [it for it in own if not any(other is not it and it in other.__mro__ for other in own)]
    complete = [it for it in leaves if not inspect.isabstract(it)]
    if len(complete) == 1:
        return complete[0]
    if complete:
        listed = " and ".join(f"`{it.__name__}`" for it in complete)
        raise BrokenRule(
            f"defines the plugins {listed}, and a file is one plugin; give each a file of its "
            "own, or start the names of all but one with `_`"
        )
    if leaves:
        missing = " and ".join(f"`{name}`" for name in sorted(leaves[-1].__abstractmethods__))
        raise BrokenRule(f"lacks {missing} in its class `{leaves[-1].__name__}`")
    raise BrokenRule(
        "is not a sensemble plugin; define a class in it that derives from `sensemble.Classifier`, "
        "`Estimator`, `Combiner`, `Metric` or `RowMetric`"
    )

"""A plugin's parameters: its plain class attributes, and the defaults of its `__init__`."""

from __future__ import annotations

import inspect
import json
from typing import Any

from ._errors import BrokenRule
from ._plugins import Plugin

#: A longer value, such as a stop list, is data.
LONGEST_DEFAULT = 500


def defaults(cls: type[Plugin]) -> dict[str, Any]:
    names = [name for name in dir(cls) if not hasattr(Plugin, name) and not is_constant(name)]
    found = {name: inspect.getattr_static(cls, name) for name in names} | arguments(cls)
    return {name: value for name, value in found.items() if is_plain(value)}


def is_constant(name: str) -> bool:
    """`C` is a parameter, as in scikit-learn, and `STOP_WORDS` is not."""
    return name.startswith("_") or (name.isupper() and len(name) > 1)


def arguments(cls: type[Plugin]) -> dict[str, Any]:
    found = {}
    for name, argument in list(inspect.signature(cls.__init__).parameters.items())[1:]:
        if argument.default is not argument.empty:
            found[name] = argument.default
        elif argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            raise BrokenRule(
                f"has no default for `{name}` in `{cls.__name__}.__init__`; give it one"
            )
    return found


def is_plain(value: object) -> bool:
    try:
        return len(json.dumps(value, allow_nan=False)) <= LONGEST_DEFAULT
    except (TypeError, ValueError):
        return False


def configured(cls: type[Plugin], given: dict[str, Any]) -> Plugin:
    """The plugin with these values, which its `__init__` already sees."""
    known = defaults(cls)
    changed = {
        name: like(known[name], value, name)
        for name, value in given.items()
        if name in known and value != json.loads(json.dumps(known[name]))
    }
    passed = {name: changed.pop(name) for name in arguments(cls) if name in changed}
    for name, value in changed.items():
        setattr(cls, name, value)
    return cls(**passed)


def like(default: object, value: Any, name: str) -> object:
    """Refuses a mistyped number or switch. Text and `None` often stand beside other types."""
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise BrokenRule(f"`{name}` must be true or false, not {json.dumps(value)}")
    elif isinstance(default, (int, float)):
        if isinstance(value, bool) or not (value is None or isinstance(value, (int, float))):
            raise BrokenRule(f"`{name}` must be a number, not {json.dumps(value)}")
        if isinstance(default, float) and value is not None:
            return float(value)
    elif isinstance(default, tuple) and isinstance(value, list):
        return tuple(value)
    return value

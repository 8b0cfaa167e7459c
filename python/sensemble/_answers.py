"""Turns what a plugin returns into plain numbers, or names the rule that it breaks."""

from __future__ import annotations

import math
import operator
import reprlib
from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._errors import BrokenRule

#: Scores travel in single precision, which has about this range.
SMALLEST, LARGEST = 1e-30, 1e30


def scores(answer: Any, sense_count: int) -> list[float]:
    if getattr(answer, "ndim", 0) == 2 and len(answer) == 1 and not hasattr(answer, "items"):
        # scikit-learn answers for one instance with a table of one row, or an array of one label.
        answer = answer[0]
    elif getattr(answer, "shape", None) == (1,) and not hasattr(answer, "items"):
        answer = answer[0] if sense_count > 1 and is_sense(answer[0]) else answer

    # A pandas series is no `Mapping`, but its order is not that of the senses.
    if hasattr(answer, "items"):
        values = of_mapping(answer, sense_count)
    elif is_sense(answer):
        values = of_mapping({operator.index(answer): 1.0}, sense_count)
    elif isinstance(answer, Iterable) and not isinstance(answer, (str, bytes, set, frozenset)):
        values = numbers(answer, "score")
    else:
        raise BrokenRule(
            f"`scores` returned {reprlib.repr(answer)}; return a sense such as `example.sense`, "
            "a mapping from senses to scores, or a list with a score for each sense"
        )
    return for_single_precision(values)


def is_sense(value: Any) -> bool:
    return hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0 and not is_float(value)


def is_float(value: Any) -> bool:
    return isinstance(value, float) or getattr(getattr(value, "dtype", None), "kind", "") == "f"


def of_mapping(answer: Mapping[Any, Any], sense_count: int) -> list[float]:
    pairs = dict(answer.items())
    given = numbers(pairs.values(), "score")
    lowest = min(given, default=0.0)
    # A sense that is left out must not beat log-probabilities, but in a `Counter` it counts 0.
    is_zero = lowest >= 0 or hasattr(answer, "__missing__")
    values = [0.0 if is_zero else 2 * lowest - 1] * sense_count
    for sense, score in zip(pairs, given):
        if not (type(sense) is int or is_sense(sense)) or not 0 <= sense < sense_count:
            shown = reprlib.repr(sense)
            raise BrokenRule(f"it chose an unknown sense: {shown}, of {sense_count} senses")
        values[sense] = score
    return values


def numbers(values: Iterable[Any], what: str) -> list[float]:
    items = values.tolist() if hasattr(values, "tolist") else list(values)
    try:
        return array("d", items).tolist()
    except TypeError:
        raise BrokenRule(
            f"each {what} must be one number, but it gave {reprlib.repr(items)}"
        ) from None


def for_single_precision(values: list[float]) -> list[float]:
    """Keeps the winner. A product of probabilities would otherwise round to 0 for every sense."""
    size = max(map(abs, values), default=0.0)
    if size == 0 or not all(map(math.isfinite, values)):
        return values
    winner = values.index(max(values))
    if not SMALLEST < size < LARGEST:
        values = [value / size for value in values]
    rounded = array("f", values).tolist()
    if rounded.index(max(rounded)) != winner:
        rounded[winner] += max(abs(rounded[winner]) * 2**-22, SMALLEST)
    return rounded


def weights(answer: Any) -> Iterable[tuple[Hashable, float]]:
    """A metric's features, each with its weight."""
    if hasattr(answer, "tocoo"):
        sparse = answer.tocoo()
        return zip(zip(sparse.row.tolist(), sparse.col.tolist()), numbers(sparse.data, "weight"))
    if not hasattr(answer, "__iter__") or isinstance(answer, str):
        raise BrokenRule(
            f"`vector` returned {reprlib.repr(answer)}; return a list of features, "
            "a mapping from features to weights, or an array"
        )
    if hasattr(answer, "items"):
        pairs = list(answer.items())
    elif getattr(getattr(answer, "dtype", None), "kind", "O") in "biuf":
        pairs = list(enumerate(answer.ravel().tolist()))
    else:
        pairs = of_items(list(answer))
    return zip((feature for feature, _ in pairs), numbers((it for _, it in pairs), "weight"))


def of_items(items: list[Any]) -> list[tuple[Any, Any]]:
    """Nobody counts floats, so they are a dense vector, or at the end of a pair a weight."""
    if items and (is_float(items[0]) or isinstance(items[0], int)) and any(map(is_float, items)):
        return list(enumerate(items))
    if items and all(isinstance(it, tuple) and len(it) == 2 and is_float(it[1]) for it in items):
        return items
    try:
        return list(Counter(items).items())
    except TypeError as error:
        raise BrokenRule(f"a feature must be a string, number or tuple ({error})") from None

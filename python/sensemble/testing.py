"""Runs a plugin on a few sentences in this process, where tests, notebooks and `pdb` can see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from . import _native
from ._calls import Caller
from ._plugins import Classifier, Metric, RowMetric

__all__ = ["Answer", "classify", "similarity"]


class Answer(NamedTuple):
    sense: str
    scores: dict[str, float]


def classify(classifier: Classifier, training: Iterable[tuple[str, str]], sentence: str) -> Answer:
    """Trains on `(sense, sentence)` pairs, and answers for one more sentence.

    Sentences are split at spaces and not stemmed. Each marks its target `[[like_this]]`.
    """
    classifier.validate()
    pairs = [(sense, text) for sense, text in training]
    return Answer(*_native.classify(Caller(classifier), pairs, sentence))


def similarity(metric: Metric | RowMetric, text: str, a: str, b: str) -> float:
    """The similarity of two words in `text`, whose words are parted by spaces."""
    metric.validate()
    return _native.similarity(Caller(metric), text, a, b)

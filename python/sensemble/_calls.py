"""Calls a plugin's methods for the extension, each with seeded random numbers."""

from __future__ import annotations

import inspect
from array import array
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, cast

from . import _answers
from ._errors import BrokenRule
from ._estimator import Estimator, scores_of_each
from ._native import AllWords, Corpus, Example, Instance, Opinion, SenseEntry, TrainingText
from ._plugins import DictionaryView, Examples, LabelledOpinions, RowMetric
from ._seeds import Seeds


class Model(NamedTuple):
    own: Any
    sense_count: int
    #: Those of the plugin after training. Many keep their model there, as in scikit-learn.
    attributes: dict[str, Any]


class Caller:
    def __init__(self, plugin: Any, seeds: Seeds | None = None) -> None:
        self.plugin = plugin
        self.has_rows = isinstance(plugin, RowMetric)
        # In the user's own process, the random numbers are the user's.
        self.seed = seeds.restart if seeds else lambda _: None
        self.feature_numbers: dict[Hashable, int] = {}
        self.learnt: dict[Hashable, Any] = {}

    def prepare(self, text: TrainingText | Corpus) -> Any:
        self.seed(0)
        return self.plugin.prepare(text)

    def train(
        self,
        examples: list[Example] | list[LabelledOpinions],
        counts: list[int],
        dictionary: tuple[list[SenseEntry], AllWords] | None = None,
    ) -> Model:
        self.seed(len(examples))
        view = dictionary and DictionaryView(*dictionary, partial(self.across_words, dictionary[1]))
        own = self.plugin.train(Examples(examples, counts, view))
        return Model(own, len(counts), dict(vars(self.plugin)))

    def across_words(self, all_words: AllWords, learn: Callable[[AllWords], Any]) -> Any:
        key = (all_words, same_each_time(learn))
        if key not in self.learnt:
            self.seed(0)
            self.learnt[key] = learn(all_words)
        # What is drawn next must not depend on whether this lexelt was the first to ask.
        self.seed(1)
        return self.learnt[key]

    def scores(self, model: Model, instances: list[Instance]) -> list[list[float]]:
        vars(self.plugin).update(model.attributes)
        if instances and type(self.plugin).scores is Estimator.scores:
            self.seed(0)
            answers = scores_of_each(self.plugin, model.own, instances)
            return [_answers.scores(answer, model.sense_count) for answer in answers]
        return [self.scores_of_one(model, instance, instance) for instance in instances]

    def scores_of_one(self, model: Model, row: object, identity: Hashable) -> list[float]:
        self.seed(identity)
        return _answers.scores(self.plugin.scores(model.own, row), model.sense_count)

    def train_on_opinions(
        self, rows: list[tuple[list[Opinion], list[int]]], counts: list[int]
    ) -> Model:
        return self.train([LabelledOpinions(*row) for row in rows], counts)

    def scores_of_opinions(self, model: Model, opinions: list[Opinion]) -> list[float]:
        return self.scores_of_one(model, opinions, tuple(opinions))

    def vector(self, corpus: Corpus, word: str) -> list[tuple[int, float]]:
        self.seed(word)
        numbers = self.feature_numbers
        weights = _answers.weights(self.plugin.vector(corpus, word))
        return [(numbers.setdefault(feature, len(numbers)), weight) for feature, weight in weights]

    def row(self, table: Any, index: int, size: int) -> bytes:
        row = self.plugin.row(table, index)
        if getattr(row, "shape", None) == (size,) and hasattr(row, "tobytes"):
            return bytes(row.astype(float).tobytes())
        values = _answers.numbers(row, "similarity")
        if len(values) != size:
            raise BrokenRule(f"`row` gave {len(values)} similarities, for {size} candidates")
        return array("d", values).tobytes()


def same_each_time(function: Any) -> Hashable:
    """Stands for a lambda or a partial function, of which each `train` makes a new one."""
    if isinstance(function, partial):
        return same_each_time(function.func), repr((function.args, function.keywords))
    function = inspect.unwrap(function)
    return cast(Hashable, getattr(function, "__code__", function))

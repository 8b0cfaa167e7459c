"""Makes a classifier of any estimator that has scikit-learn's `fit` and `predict`."""

from __future__ import annotations

import copy
import sys
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._errors import BrokenRule
from ._native import Example, Instance
from ._plugins import Classifier, Examples, Scores


class Fitted(NamedTuple):
    #: `None` if training had fewer than two senses, which most estimators refuse.
    estimator: Any
    #: Those that it was trained on, in rising order.
    senses: list[int]
    sense_count: int


class Estimator(Classifier):
    """A scikit-learn estimator or pipeline, which is fitted for each fold of each lexelt."""

    @abstractmethod
    def estimator(self) -> Any:
        """Returns one that is not yet fitted."""

    def features(self, instance: Instance, /) -> Any:
        """What the estimator is given for one instance. By default, the context as text."""
        return instance.text

    def train(self, examples: Examples[Example], /) -> Any:
        import numpy as np

        labels = [example.sense for example in examples]
        senses, estimator = sorted(set(labels)), None
        if len(senses) > 1:
            estimator = self.estimator()
            if not hasattr(estimator, "fit") or isinstance(estimator, type):
                raise BrokenRule(
                    f"`estimator` gave {estimator!r}; return one such as `LinearSVC()`"
                )
            # It may be the same object each time, and each lexelt needs its own.
            base = sys.modules.get("sklearn.base")
            estimator = base.clone(estimator, safe=False) if base else copy.deepcopy(estimator)
            estimator.fit(stacked([self.features(it) for it in examples]), np.array(labels))
        return Fitted(estimator, senses, examples.sense_count)

    def scores(self, model: Any, instance: Instance, /) -> Scores:
        return scores_of_each(self, model, [instance])[0]


def scores_of_each(plugin: Estimator, model: Fitted, instances: Sequence[Instance]) -> list[Scores]:
    """Probabilities if there are any, else decision values, else labels. `predict` has the vote."""
    import numpy as np

    estimator, senses, sense_count = model
    if estimator is None:
        return [senses[0] if senses else 0] * len(instances)
    rows = stacked([plugin.features(instance) for instance in instances])
    # The last step is asked twice, and the others need to run only once.
    pipeline = sys.modules.get("sklearn.pipeline")
    if pipeline and type(estimator) is pipeline.Pipeline and len(estimator) > 1:
        for _, step in estimator.steps[:-1]:
            rows = rows if step in (None, "passthrough") else step.transform(rows)
        estimator = estimator[-1]

    labels = np.ravel(estimator.predict(rows))
    if len(labels) != len(instances) or not np.isin(labels, senses).all():
        raise BrokenRule("its estimator must predict one of the training labels for each instance")
    labels = labels.astype(int)
    values = graded(estimator, rows, (len(instances), len(senses)))
    if values is None:
        return list(labels.tolist())
    table = np.repeat(values.min(axis=1, keepdims=True), sense_count, axis=1)
    table[:, getattr(estimator, "classes_", senses)] = values
    # Calibration, or another way to break ties, can make the two disagree.
    (overruled,) = np.nonzero(table.argmax(axis=1) != labels)
    best = table[overruled].max(axis=1)
    table[overruled, labels[overruled]] = best + 1e-6 * np.maximum(abs(best), 1)
    return list(table.tolist())


def graded(estimator: Any, rows: Any, shape: tuple[int, int]) -> Any:
    """A column for each class, or `None`."""
    import numpy as np

    if hasattr(estimator, "predict_proba"):
        values = np.asarray(estimator.predict_proba(rows), dtype=float)
        # A Gaussian with no variance gives NaN, though `predict` has an answer.
        return np.nan_to_num(values, nan=1 / shape[1]) if values.shape == shape else None
    # With three classes, there are as many pairs as classes.
    is_pairwise = getattr(estimator, "decision_function_shape", None) == "ovo" and shape[1] > 2
    if hasattr(estimator, "decision_function") and not is_pairwise:
        values = np.asarray(estimator.decision_function(rows), dtype=float)
        values = np.stack([-values, values], axis=1) if values.ndim == 1 else values
        return values if values.shape == shape else None
    return None


def stacked(rows: list[Any]) -> Any:
    """Arrays and sparse rows become a matrix. Texts, dicts and lists of words stay a list."""
    import numpy as np

    first = rows[0]
    if hasattr(first, "tocsr"):
        return sys.modules["scipy.sparse"].vstack(rows).tocsr()
    is_list = isinstance(first, (list, tuple))
    is_numbers = is_list and first and all(isinstance(it, (int, float, np.number)) for it in first)
    is_array = isinstance(first, np.ndarray) and first.dtype.kind in "biuf"
    if (is_numbers or is_array) and all(len(row) == len(first) for row in rows):
        # In single precision, a row's scores would depend on the size of its batch.
        return np.array(rows, dtype=float if np.asarray(first).dtype.kind == "f" else None)
    return rows

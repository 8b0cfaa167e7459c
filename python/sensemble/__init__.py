"""Word-sense disambiguation and semantic class induction over plugins.

Write a plugin by deriving from `Classifier`, `Estimator`, `Combiner`, `Metric` or `RowMetric`.
Run an experiment with `run`, and open a finished one with `load`.
"""

from . import testing
from ._estimator import Estimator
from ._native import VERSION as __version__
from ._native import (
    AllWords,
    Corpus,
    Dictionary,
    Example,
    Instance,
    Occurrence,
    Opinion,
    SenseEntry,
    Token,
    TrainingText,
    note,
)
from ._plugins import (
    Classifier,
    Combiner,
    Examples,
    LabelledOpinions,
    Metric,
    RowMetric,
    Scores,
    resource,
)
from ._program import Error
from ._runs import PluginWarning, Run, load, run

__all__ = [
    "AllWords",
    "Classifier",
    "Combiner",
    "Corpus",
    "Dictionary",
    "Error",
    "Estimator",
    "Example",
    "Examples",
    "Instance",
    "LabelledOpinions",
    "Metric",
    "Occurrence",
    "Opinion",
    "PluginWarning",
    "RowMetric",
    "Run",
    "Scores",
    "SenseEntry",
    "Token",
    "TrainingText",
    "__version__",
    "load",
    "note",
    "resource",
    "run",
    "testing",
]

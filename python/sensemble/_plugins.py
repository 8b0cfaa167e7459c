"""The classes that a plugin derives from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsFloat, SupportsIndex, TypeVar, Union

from ._errors import BrokenRule
from ._native import AllWords, Corpus, Example, Instance, Opinion, SenseEntry, TrainingText

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

#: A sense, a mapping from senses to scores, or a score for each sense. The highest wins.
Scores = Union[SupportsIndex, Mapping[int, SupportsFloat], Iterable[SupportsFloat]]

T = TypeVar("T")
Learnt = TypeVar("Learnt")

#: The paths of the resources that this worker may open.
RESOURCES: dict[str, str] = {}


class DictionaryView(NamedTuple):
    """What one lexelt's `Examples` know of the dictionary."""

    entries: list[SenseEntry]
    all_words: AllWords
    across_words: Callable[[Callable[[AllWords], Any]], Any]


class Examples(list[T]):
    """One lexelt's training examples. Senses are numbered from 0, the commonest first."""

    def __init__(
        self, examples: Iterable[T], counts: list[int], dictionary: DictionaryView | None = None
    ) -> None:
        super().__init__(examples)
        #: How many examples each sense has.
        self.counts = counts
        self.sense_count = len(counts)
        self.senses = range(len(counts))
        self._dictionary = dictionary

    @property
    def entries(self) -> list[SenseEntry]:
        """What the dictionary says of each sense. Any of them, or all, may have no example."""
        return self._view().entries

    @property
    def all_words(self) -> AllWords:
        """The labelled instances of every word, in this fold."""
        return self._view().all_words

    def across_words(self, learn: Callable[[AllWords], Learnt]) -> Learnt:
        """Gives `learn(all_words)`. Each function is called once for all the lexelts of a fold."""
        learnt: Learnt = self._view().across_words(learn)
        return learnt

    def _view(self) -> DictionaryView:
        if self._dictionary is None:
            raise BrokenRule(
                "asked for the dictionary, which needs `needs_dictionary = True` in a "
                "classifier's class, and a run with an `inventory`"
            )
        return self._dictionary


class LabelledOpinions(list[Opinion]):
    """A combiner's training example: a held-out opinion from each classifier."""

    def __init__(self, opinions: Iterable[Opinion], senses: list[int]) -> None:
        super().__init__(opinions)
        self.sense = senses[0]
        self.senses = senses


class Plugin(ABC):  # noqa: B024
    """Other class attributes, and the defaults of `__init__`, are the plugin's parameters."""

    authors: Sequence[str] = ()
    #: If so, it is skipped in a run that has no encoder.
    needs_vectors = False
    #: If so, a classifier scores all of a word's senses. It is skipped in a run with no inventory.
    needs_dictionary = False
    #: The names of the experiment's `resources` that it opens.
    resources: Sequence[str] = ()
    #: Further inputs that it reads.
    needs: Sequence[str] = ()
    #: The weight that a classifier starts with in the default ensemble, if it is less than 1.
    prior: float | None = None

    def validate(self) -> None:  # noqa: B027
        """Raise `ValueError` to refuse parameters that make no sense, before any work starts."""


class Classifier(Plugin):
    """Chooses a word's sense. It is trained anew for each fold of each lexelt."""

    def prepare(self, text: TrainingText) -> None:
        """Called once, before any training. It may study the text of all words, or read files."""

    @abstractmethod
    def train(self, examples: Examples[Example], /) -> Any:
        """Returns a model of one lexelt's examples."""

    @abstractmethod
    def scores(self, model: Any, instance: Instance, /) -> Scores:
        """Scores the senses for one instance."""


class Combiner(Plugin):
    """Chooses a word's sense from what the classifiers say."""

    @abstractmethod
    def train(self, examples: Examples[LabelledOpinions], /) -> Any:
        """Returns a model of one lexelt's examples."""

    @abstractmethod
    def scores(self, model: Any, opinions: list[Opinion], /) -> Scores:
        """Scores the senses for one instance. The classifiers are in the order of training."""


class Metric(Plugin):
    """Describes a word by its contexts. Two words' similarity is the cosine of their vectors."""

    def prepare(self, corpus: Corpus, /) -> None:
        """Called before the vectors are asked for, and again whenever the corpus is re-parsed."""

    @abstractmethod
    def vector(
        self, corpus: Corpus, word: str, /
    ) -> Mapping[Any, SupportsFloat] | Iterable[Hashable]:
        """Features to be counted, a mapping from features to weights, or a dense vector."""


class RowMetric(Plugin):
    """Works out similarities itself. They must be finite and symmetric."""

    @abstractmethod
    def prepare(self, corpus: Corpus, /) -> Any:
        """Returns whatever is worked out once, for all rows."""

    @abstractmethod
    def row(self, table: Any, index: int, /) -> ArrayLike:
        """The similarities of `corpus.candidates[index]` to every candidate."""


def resource(name: str) -> Path:
    """The file that the experiment lists under this name in its `resources`."""
    if name not in RESOURCES:
        raise BrokenRule(
            f"asked for the resource `{name}`, which needs `resources = [{name!r}]` in its class, "
            "and is open only in its methods, such as `prepare`"
        )
    return Path(RESOURCES[name])

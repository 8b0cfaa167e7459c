from collections.abc import Callable
from typing import Literal, final

import numpy as np
from numpy.typing import NDArray

VERSION: str
RAISED: str

@final
class Token:
    """One word or punctuation mark. It equals the string `written`."""

    written: str
    lower: str
    stem: str
    is_word: bool
    is_number: bool
    is_capitalised: bool
    is_boundary: bool

class Instance:
    """One occurrence of an ambiguous word, the target. An offset counts tokens from it."""

    lexelt: str
    """The word as the data names it, such as `bank.n`."""
    target: Token
    tokens: list[Token]
    """Every token, the target included."""
    words: list[str]
    """The same, in lower case."""
    position: int
    """The target's place in `tokens` and `words`."""
    text: str
    span: tuple[int, int]
    """The target's start and end in `text`."""
    satellites: list[Token]
    """The other words of a phrasal verb."""
    vector: NDArray[np.float32]
    """The encoder's vector for the target. It is empty in a run that has no encoder."""
    topic: NDArray[np.float32]
    """What the context is about, which compares with `SenseEntry.topic`. It is empty unless the
    classifier needs a dictionary and the run has an encoder."""
    is_in_training_text: bool

    def token_at(self, offset: int) -> Token: ...
    def word_at(self, offset: int) -> str:
        """In lower case. Beyond either end of the context, it is empty."""
    def tag_at(self, offset: int) -> str | None:
        """The part of speech, where the data has tags."""
    def window(self, size: int) -> list[tuple[int, Token]]:
        """The tokens within `size` of the target, with their offsets. The target is left out."""
    def context(self) -> list[tuple[int, Token]]:
        """The whole context, as a `window`."""

@final
class Example(Instance):
    """A labelled instance."""

    sense: int
    """If it has several, the commonest."""
    senses: list[int]
    """Any of them counts as right."""

@final
class TrainingText:
    """The training text of all words, without its labels."""

    language: str

    def words(self) -> list[str]:
        """The vocabulary: written forms, lower-case forms and stems."""
    def instances(self) -> list[Instance]: ...
    def passages(self) -> list[list[Token]]:
        """Each distinct context, then each line of `data.unlabelled`."""
    def document_frequency(self, stem: str) -> int: ...
    def idf(self, stem: str) -> float: ...

@final
class SenseEntry:
    """One sense of one word, as the dictionary describes it."""

    name: str
    """Such as `bank%1:14:00::`."""
    word: Token
    """It has `_` for a space."""
    part_of_speech: Literal["n", "v", "a", "r"] | None
    definition: list[Token]
    examples: list[Instance]
    """The dictionary's examples of its meaning. The target of each is its word or a synonym."""
    own_examples: list[Instance]
    """Those whose target is its own word."""
    synonyms: list[SenseEntry]
    relatives: list[tuple[str, SenseEntry]]
    """A relation such as `hypernym`, and one sense of the related meaning. A table has none."""
    category: int
    """Its broad class in WordNet, such as animals or verbs of motion. In a table it is 0."""
    index: int
    """Its place among all the dictionary's senses."""
    synset: int
    """The number of its meaning, which its synonyms share."""
    topic: NDArray[np.float32]
    """The encoder's vector for its definition. It is empty in a run that has no encoder."""

@final
class Dictionary:
    """Every sense of every word."""

    def entries(self) -> list[SenseEntry]: ...
    def entry(self, index: int) -> SenseEntry: ...
    def synsets(self) -> list[SenseEntry]:
        """One sense of each meaning, in the order of `synset`."""

@final
class AllWords:
    """The labelled instances of every word, without those that the fold holds out."""

    dictionary: Dictionary
    text: TrainingText

    def examples(self) -> list[tuple[SenseEntry, Instance]]:
        """An instance that has several senses comes once for each."""
    def examples_of(self, sense: SenseEntry) -> list[Instance]: ...

@final
class Opinion:
    """What one classifier says about one instance."""

    classifier: str
    vote: int
    scores: list[float]
    """A finite score for each sense, on the classifier's own scale."""

    def standardised(self) -> list[float]:
        """The scores with a mean of 0 and a standard deviation of 1."""

@final
class Corpus:
    """Words in lines. Once it is re-parsed, a class is spelt as its first member."""

    candidates: list[str]
    """The words to compare."""

    def words(self) -> list[str]: ...
    def lines(self) -> list[list[str]]: ...
    def count(self, word: str) -> int: ...
    def occurrences(self, word: str) -> list[Occurrence]: ...
    def vector_in_context(self, word: str) -> NDArray[np.float32]: ...
    def vector_alone(self, word: str) -> NDArray[np.float32]: ...
    def vector_of_hypernym(self, word: str) -> NDArray[np.float32]: ...

@final
class Occurrence:
    """One place where a word stands."""

    def word_at(self, offset: int) -> str:
        """Beyond either end of the line, it is empty."""
    def before(self) -> list[str]:
        """The earlier words of the line, nearest first."""
    def after(self) -> list[str]: ...
    def window(self, size: int) -> list[str]:
        """Up to `size` words on each side, within the line."""
    def window_across_lines(self, size: int) -> list[str]: ...

def note(message: str) -> None:
    """Adds a line to the run's notes. It is printed once, so keep it free of counts and words."""

def classify(
    caller: object, training: list[tuple[str, str]], sentence: str
) -> tuple[str, dict[str, float]]: ...
def similarity(caller: object, text: str, a: str, b: str) -> float: ...
def close_inherited_files() -> None: ...
def serve(load: Callable[[str], object]) -> bool: ...
def serve_forks(fork: Callable[[list[str]], int]) -> bool: ...

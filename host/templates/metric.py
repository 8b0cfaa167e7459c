"""Two words are alike if the same words come at the same distances from them."""

from collections import Counter

import sensemble


class MyMetric(sensemble.Metric):
    authors = [""]  # Put your name between the quotes.

    # Other attributes are parameters. An experiment can set them: `params: {window: 3}`.
    window = 2

    # Describes a word by its contexts. The similarity of two words is the cosine of their vectors.
    def vector(self, corpus, word):
        contexts = Counter()
        for occurrence in corpus.occurrences(word):
            # Your idea goes here. Try one side only, or leave the offset out.
            for distance in range(1, self.window + 1):
                for offset in (-distance, distance):
                    contexts[offset, occurrence.word_at(offset)] += 1
        return contexts


# `sensemble check` runs this.
def test_cats_are_more_like_dogs_than_cars():
    text = "cats sleep\ndogs sleep\ncars rust"
    dogs = sensemble.testing.similarity(MyMetric(), text, "cats", "dogs")
    cars = sensemble.testing.similarity(MyMetric(), text, "cats", "cars")
    assert dogs > cars

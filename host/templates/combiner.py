"""A weighted vote: each classifier counts for as much as it was right on held-out examples."""

from collections import Counter

import sensemble


class MyCombiner(sensemble.Combiner):
    authors = [""]  # Put your name between the quotes.

    # Called for one ambiguous word. An example is a list with an opinion from each classifier.
    def train(self, examples):
        weights = []
        for classifier in range(len(examples[0])):
            right = sum(example[classifier].vote in example.senses for example in examples)
            weights.append((right + 1) / (len(examples) + 2))
        return weights

    # Your idea goes here. Try `opinion.standardised()`, which has a score for every sense.
    def scores(self, weights, opinions):
        votes = Counter()
        for opinion, weight in zip(opinions, weights):
            votes[opinion.vote] += weight
        return votes

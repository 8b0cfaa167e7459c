"""Lets the words around the target vote for the senses that they were seen with."""

from collections import Counter, defaultdict

import sensemble


class MyClassifier(sensemble.Classifier):
    authors = [""]  # Put your name between the quotes.

    # Other attributes are parameters. An experiment can set them: `params: {window: 3}`.
    window = 2

    # Your idea goes here. Try `token.stem`, or the offset 0 for "anywhere nearby".
    def clues(self, instance):
        return [(offset, token.lower) for offset, token in instance.window(self.window)]

    # Called with the labelled examples of one ambiguous word. It returns the model.
    def train(self, examples):
        counts = defaultdict(Counter)
        for example in examples:
            for clue in self.clues(example):
                counts[clue][example.sense] += 1
        return counts

    # Called for each new instance of that word. The sense with the highest score wins.
    def scores(self, counts, instance):
        votes = Counter()
        for clue in self.clues(instance):
            seen = counts.get(clue, {})
            total = sum(seen.values())
            for sense, count in seen.items():
                votes[sense] += count / total
        return votes


# `sensemble check` runs this.
def test_a_river_bank_is_a_shore():
    training = [("money", "a savings [[bank]]"), ("shore", "the river [[bank]]")]
    answer = sensemble.testing.classify(MyClassifier(), training, "one river [[bank]]")
    assert answer.sense == "shore"

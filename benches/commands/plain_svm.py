"""Fits the folds of an exported run with no plugin, and prints its answers to the test set."""

import csv
import json
import sys
from collections import Counter, defaultdict

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

Row = dict[str, str]


def answers(train: list[Row], test: list[Row]) -> list[str]:
    senses = [json.loads(row["senses"]) for row in train]
    counts = Counter(sense for own in senses for sense in own)
    labels = [max(sorted(own), key=counts.__getitem__) for own in senses]
    if len(set(labels)) < 2 or not test:
        return labels[:1] * len(test)
    model = make_pipeline(TfidfVectorizer(), LinearSVC())
    model.fit([row["text"] for row in train], labels)
    return list(model.predict([row["text"] for row in test]))


words: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    for row in csv.DictReader(file):
        words[row["word"]][row["split"]].append(row)

for word, splits in words.items():
    train, test = splits["train"], splits["test"]
    for fold in sorted({row["fold"] for row in train}):
        held_out = [row for row in train if row["fold"] == fold]
        answers([row for row in train if row["fold"] != fold], held_out)
    for row, sense in zip(test, answers(train, test)):
        print(word, row["id"], sense)

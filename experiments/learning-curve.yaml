# Accuracy on the bundled sample as the training data grows, averaged over three seeds.
task: wsd
data:
  train: sample/train.xml
  test: sample/test.xml
  test_key: sample/test.key
classifiers: [nb-window1, nb-topical, knn, decision-list, kernel-ridge]
seed: [0, 1, 2]
sweep:
  fraction: [0.1, 0.25, 0.5, 0.75, 1]

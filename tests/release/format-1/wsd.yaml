task: wsd
data: {train: train.csv, test: test.csv}
language: en
classifiers: [nb-window1, nb-topical, knn]

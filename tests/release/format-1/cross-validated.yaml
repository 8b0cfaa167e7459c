task: wsd
data: {train: train.csv}
language: en
method: paper
classifiers: [nb-window1, nb-topical, knn]

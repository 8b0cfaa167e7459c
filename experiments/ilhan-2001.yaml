# The system of Ilhan et al. (2001) on the SENSEVAL-2 English lexical sample.
# Its 23 classifiers are named, so that adding a plugin does not change the result.
task: wsd
data: senseval2-en
method: paper
classifiers:
  - nb-window1
  - nb-window5
  - nb-topical
  - nb-adaptive
  - nb-local-topical
  - nb-distance
  - nb-bernoulli
  - nb-complement
  - nb-collocations
  - nb-undersmoothed
  - nb-selected
  - ngram-lm
  - ngram-backoff
  - centroid
  - second-order
  - knn
  - overlap
  - decision-list
  - boosted-stumps
  - perceptron
  - maxent
  - svm
  - kernel-ridge

# Every content word, against WordNet: trained on SemCor and tested on ALL.
# Needs `sensemble data get wordnet` and `sensemble data get all-words-en`.
task: wsd
inventory: wordnet
data: all-words-en
classifiers: [induced-kernel, graph-walk, latent-lesk, categories, relatives, centrality]

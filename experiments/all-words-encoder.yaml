# The same as all-words.yaml, with a pretrained encoder. The first run encodes SemCor and WordNet, once.
task: wsd
inventory: wordnet
data: all-words-en
encoder: transformer
classifiers:
  [vector-senses, vector-relatives, vector-examples, vector-definitions, vector-topic, induced-kernel, graph-walk, latent-lesk, centrality]

task: classes
data: {corpus: corpus.txt, gold: gold.tsv, min_count: 3}
metrics: [window, bigram, lin]

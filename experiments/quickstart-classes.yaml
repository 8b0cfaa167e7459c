# Finds classes of words in 600 lines of requests to a home assistant, with every metric present.
task: classes
data:
  corpus: sample/corpus.txt
  gold: sample/classes.tsv   # optional, and only used for scoring
  min_count: 3               # rarer words are context, but are put in no class

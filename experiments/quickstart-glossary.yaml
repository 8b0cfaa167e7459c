# A glossary gives the senses, so words with no labelled example are answered too: crane, bass, mole, seal and spring.
task: wsd
inventory: sample/glossary.csv
data:
  train: sample/train.xml
  test: sample/glossary-test.csv

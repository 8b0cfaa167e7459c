# Word-sense disambiguation on the bundled sample, with every classifier that is present.
task: wsd
data:
  train: sample/train.xml
  test: sample/test.xml
  test_key: sample/test.key

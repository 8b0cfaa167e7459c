# The news experiment of Iosif et al. (2006). Their corpus is not public, so this runs on the
# sample. For your own text, add: --set data.corpus=FILE --set data.gold=FILE
task: classes
data:
  corpus: sample/corpus.txt
  gold: sample/classes.tsv
  candidates: gold
method: paper
metrics:
  - {plugin: window, as: window-50, params: {size: 50, counts: binary, cross_lines: true}}
  - {plugin: window, as: window-10, params: {size: 10, counts: binary, cross_lines: true}}
  - {plugin: window, as: window-2, params: {size: 2, counts: binary, cross_lines: true}}
paper: {iterations: 20, classes: 10, margin: 10, pairs: 50}

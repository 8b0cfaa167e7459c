# The best method without an encoder, on the SENSEVAL-2 English lexical sample.
# Every classifier that is present takes part, and the paper's result is shown beside it.
task: wsd
data: senseval2-en

# The best method on the SENSEVAL-2 English lexical sample, with vectors from RoBERTa.
# The first run builds the encoder, downloads its model (500 MB) and encodes every instance.
task: wsd
data: senseval2-en
encoder: transformer

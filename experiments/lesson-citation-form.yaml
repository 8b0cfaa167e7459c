# Ilhan et al., section 2.2: what is lost by reducing the target to its citation form.
task: wsd
data: senseval2-en
method: paper
classifiers: [nb-window1]
sweep:
  params.nb-window1.form: [real, citation]

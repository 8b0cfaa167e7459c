# Ilhan et al., section 2.2: very small and very large windows should beat middling ones.
task: wsd
data: senseval2-en
method: paper
classifiers: [nb-topical]
sweep:
  params.nb-topical.window: [1, 2, 3, 5, 10, 25, 50, 100]

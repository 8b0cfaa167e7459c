# Ilhan et al., section 2.2: heavy smoothing toward the marginal distribution should beat
# light smoothing, and smoothing toward a uniform distribution.
task: wsd
data: senseval2-en
method: paper
classifiers: [nb-topical]
sweep:
  params.nb-topical.smoothing: [1.0e-9, 0.001, 0.01, 0.1, 0.3, 0.6, 0.9]
  params.nb-topical.backoff: [marginal, uniform]

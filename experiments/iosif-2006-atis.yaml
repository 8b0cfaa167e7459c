# The ATIS experiment of Iosif et al. (2006), with the corpus's slot types as gold classes.
task: classes
data: atis
method: paper
metrics:
  - {plugin: window, params: {size: 3, counts: frequency}}
  - bigram
paper:
  iterations: 20      # SI
  classes: 10         # IC
  margin: 5           # SM
  pairs: 50           # NP
  weights: adaptive   # the paper compares this with [0.35, 0.65]
  alone: false        # true adds each metric's own curve, as in the paper's Figure 1

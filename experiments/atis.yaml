# The default method on ATIS, with every metric present and every word a candidate.
task: classes
data: atis

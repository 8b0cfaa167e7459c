//! What one submitter is told. None of it comes from a worker that saw a test instance.

use serde::Serialize;

use crate::engine::Cost;
use crate::evaluation::Estimate;
use crate::plugins::Failure;

#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// Its message may have several lines, as a compiler's does.
    pub failure: Option<Failure>,
    /// It failed once it had seen test data. How, and on which words, could spell that data out.
    pub failed_on_test: bool,
    pub held_out: Option<Estimate>,
    pub cost: Option<Cost>,
    pub log: String,
    pub words: Vec<WordScore>,
    pub mistakes: Vec<Mistake>,
    /// For a metric: common words, each with those that it finds most alike.
    pub neighbours: Vec<(String, Vec<String>)>,
}

/// How many of a lexelt's held-out training instances were answered rightly.
#[derive(Clone, Debug)]
pub struct WordScore {
    pub lexelt: String,
    pub instances: usize,
    /// There is none if it failed on this word.
    pub correct: Option<usize>,
    pub baseline: usize,
}

/// A held-out training instance that was misjudged.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    pub lexelt: String,
    /// Before the target, the target, and after it.
    pub context: [String; 3],
    pub right: String,
    pub answer: String,
}

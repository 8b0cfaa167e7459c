//! What a `task: classes` run found, as `results.json` holds it.

use serde::{Deserialize, Serialize};

pub use super::evaluate::Scores;
use crate::plugins::Failure;

/// Every score is missing where there are no gold classes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassesResults {
    /// Whether this is the paper's method, and not the default.
    pub is_paper: bool,
    pub corpus: CorpusFacts,
    /// The scores of the final classes.
    pub scores: Option<Scores>,
    /// For the default method, the first is average link and the rest are passes of refining.
    pub iterations: Vec<Iteration>,
    /// Why the method stopped early.
    pub stopped: Option<String>,
    /// The final classes, best first.
    pub classes: Vec<InducedClass>,
    /// Children come before their parents. The default method goes on joining above its classes.
    pub hierarchy: Vec<HierarchyNode>,
    /// One row for each metric, in the order of [`Iteration::weights`].
    pub metrics: Vec<MetricRow>,
    /// In a default run with gold classes, what the paper's two metrics achieve.
    pub reference: Option<Reference>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CorpusFacts {
    pub tokens: usize,
    pub lines: usize,
    pub vocabulary: usize,
    pub candidates: usize,
    /// The gold words that the corpus has, and their classes.
    pub gold_words: usize,
    pub gold_classes: usize,
    /// The gold words that it lacks, which are not scored.
    pub gold_missing: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Iteration {
    /// Counted from 1.
    pub iteration: usize,
    /// How many top-level classes there are by now, and how many words they hold.
    pub classes: usize,
    pub words: usize,
    /// One for each metric. A failed metric has 0.
    pub weights: Vec<f64>,
    /// The scores of the top-level classes.
    pub scores: Option<Scores>,
    /// The paper's method only: the scores of the classes that were formed from words alone.
    pub terminal: Option<Scores>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InducedClass {
    /// Its commonest member.
    pub name: String,
    /// Its place in the hierarchy.
    pub node: usize,
    /// Commonest first.
    pub members: Vec<String>,
    /// The gold class that holds at least half of its members.
    pub gold: Option<String>,
    /// The members that are not in that gold class. Empty where none matches.
    pub strays: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HierarchyNode {
    pub words: Vec<String>,
    /// Places of earlier nodes.
    pub children: Vec<usize>,
    pub iteration: usize,
    pub similarity: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MetricRow {
    /// What the experiment calls it.
    pub name: String,
    /// Its weight in the last iteration.
    pub weight: f64,
    /// The default method only: by how many standard errors its neighbours share more contexts than
    /// other words do, and how many metrics' worth of the same neighbours there are.
    pub evidence: Option<f64>,
    pub copies: Option<f64>,
    /// The scores of the same method with this metric alone.
    pub scores: Option<Scores>,
    /// The default method only: the adjusted Rand index gained by adding it alone to the reference.
    pub contribution: Option<f64>,
    /// The paper's method with this metric alone, where `alone: true` asks for it.
    pub alone: Vec<Iteration>,
    pub seconds: f64,
    pub peak_memory_mb: f64,
    pub failure: Option<Failure>,
    /// What it printed.
    pub log: String,
}

/// A fixed pair of metrics, which does not depend on those that take part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub metrics: Vec<String>,
    /// The default method on them, from which contributions are measured.
    pub scores: Scores,
    /// The paper's method on them, with the paper's ATIS settings.
    pub paper: Vec<Iteration>,
}

//! What a `task: classes` run found, as `results.json` holds it.

use serde::{Deserialize, Serialize};

use super::gold::{LeftOut, Scores};
use super::{grow, neighbours, outside};
use crate::engine::PluginRecord;
use crate::evaluation::Measure;
use crate::experiment::classes::Method;
use crate::plugins::Failure;
use crate::store::record;

/// Every score is missing where there are no gold classes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassResults {
    pub method: Method,
    /// What its board and its contributions go by.
    #[serde(default = "ari")]
    pub measure: Measure,
    /// The encoder, as it was set up for words in context and for words alone.
    #[serde(default)]
    pub encoders: Vec<PluginRecord>,
    pub corpus: CorpusFacts,
    /// What the user should know about how the input was read.
    pub notes: Vec<String>,
    /// The scores of the final classes.
    pub scores: Option<Scores>,
    #[serde(flatten)]
    pub left_out: LeftOut,
    /// The gold words that are candidates, in the order in which they are left out.
    pub gold_candidates: Vec<String>,
    /// For the default method, the first is average link and the rest are passes of refining and admitting.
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
    /// Of the tokens, the candidates and the gold classes. Runs compare only if it is the same.
    pub hash: String,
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
    /// Its commonest member, or the name of its seeds.
    pub name: String,
    /// Its place in the hierarchy.
    pub node: usize,
    /// Best fit first, or commonest first under the paper's method.
    pub members: Vec<String>,
    /// For each member, its count and its mean similarity to the others, from 0 to 1.
    #[serde(default)]
    pub counts: Vec<usize>,
    #[serde(default)]
    pub fits: Vec<f64>,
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
    /// A file that did not load has none.
    pub plugin: Option<PluginRecord>,
    /// Its weight in the last iteration.
    pub weight: f64,
    /// The default method only: by how many standard errors its neighbours share more contexts than
    /// other words do, and how many metrics' worth of the same neighbours there are.
    pub evidence: Option<f64>,
    pub copies: Option<f64>,
    /// The scores of the same method with this metric alone.
    pub scores: Option<Scores>,
    #[serde(flatten)]
    pub left_out: LeftOut,
    /// The default method only: the score gained by adding it alone to the reference.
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
    #[serde(flatten)]
    pub left_out: LeftOut,
    /// The paper's method on them, with the paper's ATIS settings.
    pub paper: Vec<Iteration>,
    pub paper_ari_without_each: Vec<f64>,
    #[serde(default)]
    pub paper_class_f1_without_each: Vec<f64>,
}

fn ari() -> Measure {
    Measure::Ari
}

impl ClassResults {
    /// The scores of the paper's method on the reference metrics.
    pub fn paper_scores(&self) -> Option<Scores> {
        self.reference.as_ref()?.paper.last()?.scores
    }

    /// Gives the first classes the names of their seeds. Two classes of one name would read as one.
    pub(super) fn name_seeded(&mut self, names: Vec<String>) {
        for (at, class) in self.classes.iter_mut().enumerate() {
            if let Some(name) = names.get(at) {
                class.name.clone_from(name);
            }
            while at >= names.len()
                && names.iter().any(|it| it.to_lowercase() == class.name.to_lowercase())
            {
                class.name.push('+');
            }
        }
    }

    /// The files that the run may have written, besides those of every run.
    pub fn files(&self) -> Vec<String> {
        let logs = self.metrics.iter().map(|metric| format!("logs/{}.txt", metric.name));
        let records = [neighbours::NAME, grow::NAME, outside::GOLD].map(record::file_name);
        logs.chain(["classes.tsv", "members.csv"].map(String::from)).chain(records).collect()
    }
}

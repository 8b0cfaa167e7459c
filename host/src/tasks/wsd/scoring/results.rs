//! The part of `results.json` that a `wsd` run writes.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::breakdown::Subset;
use super::contribution::Contribution;
use super::paper_figures::PaperFigures;
use super::reliability::Bin;
use super::vote_table::Score;
use crate::engine::{Cost, Fault, Member, Outcome, PluginRecord};
use crate::evaluation::{Difference, Estimate};
use crate::experiment::wsd::Graded;
use crate::plugins::{Failure, FailureKind, Rejected};
use crate::tasks::wsd::combiners::stack::Bands;
use crate::tasks::wsd::data::{DataSummary, Evaluation};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WsdResults {
    pub data: DataSummary,
    pub evaluation: Evaluation,
    pub method: String,
    /// The ensemble, the paper's method if that is another, the baseline, the members by name,
    /// any combiner plugins, and last the files that did not load.
    pub systems: Vec<System>,
    /// Whose rows compete on the board.
    #[serde(default)]
    pub graded: Graded,
    /// Its `model` parameter names the very weights that were used.
    pub encoder: Option<PluginRecord>,
    /// The same encoder as it was set up for topics, in a run with a dictionary.
    #[serde(default)]
    pub topic_encoder: Option<PluginRecord>,
    /// Classifiers that need vectors, in a run with no encoder.
    pub skipped: Vec<String>,
    /// What plugins want their users to know, such as that a cap was reached.
    #[serde(default)]
    pub plugin_notes: Vec<String>,
    #[serde(rename = "words")]
    pub ensembles: Vec<LexeltEnsemble>,
    /// The default's weights in a run with a dictionary, whose `words` are only those of the test set.
    #[serde(default)]
    pub bands: Option<Bands>,
    /// The scores on parts of the test set, in a run with a dictionary.
    #[serde(default)]
    pub breakdown: Vec<Subset>,
    /// Of the ensemble's confidence, on the labelled test instances.
    #[serde(default)]
    pub reliability: Vec<Bin>,
    /// There are none without test labels.
    pub paper: Option<PaperFigures>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Ensemble,
    /// The paper's method, beside another.
    Paper,
    /// The most frequent sense.
    Baseline,
    #[default]
    Classifier,
    /// A score table from another program.
    Outside,
    /// A second tier that is a plugin.
    Combiner,
    /// A file that did not build or load.
    Rejected,
}

impl Role {
    /// Whether it has score tables, and so can be part of the ensemble.
    pub fn is_member(self) -> bool {
        matches!(self, Role::Classifier | Role::Outside)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub role: Role,
    pub plugin: Option<PluginRecord>,
    /// An ensemble has none, since it is fitted on the held-out answers.
    pub held_out: Option<Score>,
    pub test: Option<Score>,
    /// If some test instances are copies of training instances, the score on the others.
    pub test_without_copies: Option<Score>,
    pub held_out_interval: Option<Estimate>,
    pub test_interval: Option<Estimate>,
    /// A paired test on the test set against the most accurate member, which itself has none.
    pub versus_leader: Option<Difference>,
    /// There is none if the stock classifiers of the reference ensemble are not present.
    #[serde(rename = "merit")]
    pub contribution: Option<Contribution>,
    /// The other grains' test accuracy, for the run's own systems when there is a sense map.
    pub grains: Option<Grains>,
    /// The share of lexelts whose ensemble it is part of.
    pub selected: Option<f64>,
    pub cost: Option<Cost>,
    pub failure: Option<SystemFailure>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Grains {
    pub coarse: f64,
    pub mixed: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SystemFailure {
    /// The first. For a file that did not compile, it holds the compiler's message.
    pub cause: Failure,
    /// The lexelts that it failed on, starting with that of the cause.
    #[serde(rename = "words")]
    pub lexelts: Vec<String>,
    /// If so, the cause may hold test text.
    pub saw_test: bool,
}

impl SystemFailure {
    pub fn of(faults: &[Fault]) -> Option<Self> {
        let lexelts =
            IndexSet::<_>::from_iter(faults.iter().filter_map(|fault| fault.part.clone()));
        let Fault { failure, saw_test, .. } = faults.first()?.clone();
        Some(Self { cause: failure, lexelts: lexelts.into_iter().collect(), saw_test })
    }
}

impl fmt::Display for SystemFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.lexelts.as_slice() {
            [] => write!(formatter, "{}", self.cause),
            [word] => write!(formatter, "on {word}: {}", self.cause),
            [word, others @ ..] => {
                write!(formatter, "on {word} and {} more: {}", others.len(), self.cause)
            }
        }
    }
}

/// The ensemble of one lexelt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LexeltEnsemble {
    pub lexelt: String,
    pub rule: String,
    pub weights: BTreeMap<String, f32>,
}

impl System {
    /// Whether the user brought it, as a plugin or as a table.
    pub fn is_own(&self) -> bool {
        let is_stock = self.plugin.as_ref().is_some_and(|plugin| plugin.stock);
        !is_stock && !matches!(self.role, Role::Ensemble | Role::Paper | Role::Baseline)
    }

    pub fn is_for_comparison(&self) -> bool {
        self.plugin.as_ref().is_some_and(PluginRecord::is_for_comparison)
    }

    pub fn reads_dictionary(&self) -> bool {
        self.plugin.as_ref().is_some_and(|plugin| plugin.reads_dictionary)
    }

    pub fn has_answers(&self) -> bool {
        self.held_out.or(self.test).is_some_and(|score| score.attempted > 0)
    }

    pub fn held_out_correct(&self) -> usize {
        self.held_out.map_or(0, |score| score.correct)
    }

    pub fn new(name: &str, role: Role) -> Self {
        Self { name: name.to_owned(), role, ..Self::default() }
    }

    pub fn of_plugin(member: &Member, role: Role, outcome: &Outcome) -> Self {
        let (plugin, cost) = (Some(member.record()), Some(outcome.cost));
        Self {
            plugin,
            cost,
            failure: SystemFailure::of(&outcome.faults),
            ..Self::new(&member.name, role)
        }
    }

    pub fn rejected(file: &Rejected) -> Self {
        let cause = Failure::verbatim(FailureKind::Load, file.to_string());
        Self {
            failure: SystemFailure::of(&[cause.into()]),
            ..Self::new(&file.name, Role::Rejected)
        }
    }
}

/// The weight that each system starts with in the ensemble. One that is only there for comparison has none.
pub fn priors<'a>(systems: impl Iterator<Item = &'a System>) -> Vec<Option<f32>> {
    let prior = |system: &System| system.plugin.as_ref().and_then(|plugin| plugin.prior);
    systems.map(|it| (!it.is_for_comparison()).then(|| prior(it).unwrap_or(1.0))).collect()
}

impl WsdResults {
    /// The systems that have score tables, in the order of those.
    pub fn members(&self) -> impl Iterator<Item = &System> {
        self.systems.iter().filter(|system| system.role.is_member())
    }

    /// The files that the run may have written, besides those of every run.
    pub fn files(&self) -> Vec<String> {
        let names = self.systems.iter().map(|system| &system.name);
        let named =
            names.flat_map(|name| [format!("answers/{name}.txt"), format!("logs/{name}.txt")]);
        named
            .chain(
                ["corpus", "scores", "votes", "ensemble", "dictionary", "stored", "tagger"]
                    .map(crate::store::record::file_name),
            )
            .collect()
    }
}

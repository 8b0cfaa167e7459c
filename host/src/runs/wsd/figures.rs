//! The part of `results.json` that a `wsd` run writes.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::data::Guesses;
use crate::plugins::Failure;
use crate::runs::members::PluginRecord;
use crate::runs::sweep::{HELD_OUT, Reading};
use crate::wsd::Score;
use crate::wsd::contribution::Merit;
use crate::wsd::paper_figures::PaperFigures;
use crate::wsd::statistics::{Difference, Estimate};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figures {
    pub data: DataSummary,
    pub evaluation: Evaluation,
    pub method: String,
    /// The ensemble, the paper's method if that is another, the baseline, the members by name,
    /// and last the files that did not load.
    pub systems: Vec<System>,
    /// Its `model` parameter names the very weights that were used.
    pub encoder: Option<PluginRecord>,
    /// Classifiers that need vectors, in a run with no encoder.
    pub skipped: Vec<String>,
    /// What plugins want their users to know, such as that a cap was reached.
    #[serde(default)]
    pub plugin_notes: Vec<String>,
    pub words: Vec<WordEnsemble>,
    /// There are none without test labels.
    pub paper: Option<PaperFigures>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataSummary {
    /// The named set, or else the training file's name.
    pub name: String,
    pub language: String,
    pub is_stemmed: bool,
    pub words: usize,
    pub senses: usize,
    pub train: usize,
    pub test: usize,
    /// Training instances of words that are too small to hold any out.
    #[serde(default)]
    pub not_held_out: usize,
    /// Labelled test instances that are copies of training instances.
    #[serde(default)]
    pub test_copies: usize,
    pub unlabelled_tokens: usize,
    #[serde(default)]
    pub guesses: Guesses,
    /// What was skipped or guessed.
    pub notes: Vec<String>,
    /// Of the training and test instances and their labels, in any order or file format.
    /// Test scores are comparable only between runs that agree on it.
    pub hash: String,
    /// Held-out scores are comparable only between runs that also agree on this.
    pub folds_hash: String,
}

/// What the `test` scores were measured on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evaluation {
    TestSet,
    /// An outer cross-validation of the whole pipeline.
    CrossValidation,
    /// The test instances have no labels.
    Unscored,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Ensemble,
    /// The paper's method, beside another.
    Paper,
    /// The most frequent sense.
    Baseline,
    Classifier,
    /// A score table from another program.
    Outside,
    /// A file that did not build or load.
    Rejected,
}

impl Role {
    /// Whether it has score tables, and so can be part of the ensemble.
    pub fn is_member(self) -> bool {
        matches!(self, Role::Classifier | Role::Outside)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    pub merit: Option<Merit>,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cost {
    pub seconds: f64,
    pub memory_mb: f64,
    /// If so, the cost is that of the run which filled the cache.
    pub cached: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SystemFailure {
    /// The first. For a file that did not compile, it holds the compiler's message.
    pub cause: Failure,
    /// The lexelts that it failed on, starting with that of the cause.
    pub words: Vec<String>,
    /// If so, the cause may hold test text.
    pub saw_test: bool,
}

impl fmt::Display for SystemFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.words.as_slice() {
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
pub struct WordEnsemble {
    pub lexelt: String,
    pub rule: String,
    pub weights: BTreeMap<String, f32>,
}

impl System {
    /// Whether the user brought it, as a plugin or as a table.
    pub fn is_own(&self) -> bool {
        let is_stock = self.plugin.as_ref().is_some_and(|plugin| plugin.stock);
        !is_stock && (self.role.is_member() || self.role == Role::Rejected)
    }

    pub fn is_reference(&self) -> bool {
        self.plugin.as_ref().is_some_and(PluginRecord::is_reference)
    }

    pub fn new(name: &str, role: Role) -> Self {
        let name = name.to_owned();
        Self {
            name,
            role,
            plugin: None,
            held_out: None,
            test: None,
            test_without_copies: None,
            held_out_interval: None,
            test_interval: None,
            versus_leader: None,
            merit: None,
            grains: None,
            selected: None,
            cost: None,
            failure: None,
        }
    }
}

/// The positions of the systems that are only reference rows beside a class.
pub fn references_among<'a>(systems: impl Iterator<Item = &'a System>) -> Vec<usize> {
    let references = systems.enumerate().filter(|(_, system)| system.is_reference());
    references.map(|(at, _)| at).collect()
}

impl Figures {
    /// The systems that have score tables, in the order of those.
    pub fn members(&self) -> impl Iterator<Item = &System> {
        self.systems.iter().filter(|system| system.role.is_member())
    }

    pub fn failures(&self) -> Vec<String> {
        let sentence =
            |system: &System| Some(format!("{} failed: {}", system.name, system.failure.as_ref()?));
        self.systems.iter().filter_map(sentence).collect()
    }

    pub fn readings(&self) -> Vec<Reading> {
        let reading = |system: &System| {
            let [test, held_out] = [system.test, system.held_out]
                .map(|score| score.filter(|score| score.attempted > 0));
            let figures = [
                ("accuracy", test.map(|score| score.accuracy)),
                ("macro_f1", test.map(|score| score.macro_f1)),
                (HELD_OUT, held_out.map(|score| score.accuracy)),
            ];
            let is_empty = system.test.is_some() && test.is_none();
            Reading {
                system: system.name.clone(),
                figures: figures
                    .into_iter()
                    .filter_map(|(name, value)| Some((name, value?)))
                    .collect(),
                failure: (system.failure.as_ref().map(ToString::to_string))
                    .or(is_empty.then(|| "it has no answers".to_owned())),
            }
        };
        self.systems.iter().map(reading).collect()
    }
}

impl fmt::Display for DataSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, language, words, senses, train, test, .. } = self;
        let stemming = if self.is_stemmed { "" } else { " (no stemmer)" };
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        write!(
            formatter,
            "{name}: {language}{stemming}, {words} word{}, {senses} sense{}, ",
            plural(words),
            plural(senses)
        )?;
        write!(formatter, "{train} training and {test} test instances")?;
        if self.unlabelled_tokens > 0 {
            write!(formatter, ", {} unlabelled tokens", self.unlabelled_tokens)?;
        }
        self.notes.iter().try_for_each(|note| write!(formatter, "\n  {note}"))
    }
}

//! What `results.json` says of a run's data.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{Guesses, counted};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataSummary {
    /// The named set, or else the training file's name.
    pub name: String,
    /// The dictionary's name, and its number of senses.
    #[serde(default)]
    pub inventory: Option<(String, usize)>,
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

impl fmt::Display for DataSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, language, words, senses, train, test, .. } = self;
        let stemming = if self.is_stemmed { "" } else { " (no stemmer)" };
        let (words, senses) = (counted(*words, "word"), counted(*senses, "sense"));
        write!(
            formatter,
            "{name}: {language}{stemming}, {words}, {senses}, {train} training and {test} test instances"
        )?;
        if let Some((name, senses)) = &self.inventory {
            write!(formatter, "; {name} has {}", counted(*senses, "sense"))?;
        }
        if self.unlabelled_tokens > 0 {
            write!(formatter, ", {} unlabelled tokens", self.unlabelled_tokens)?;
        }
        self.notes.iter().try_for_each(|note| write!(formatter, "\n  {note}"))
    }
}

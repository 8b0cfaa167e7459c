//! Multinomial naive Bayes, which most of the stock classifiers vary.
//!
//! It supposes that a sense emits each feature of a context independently, so that
//! `P(sense | context) ∝ P(sense) × ∏ P(feature | sense)`. One feature that a sense was never seen
//! with would make that product 0, so each factor is mixed with a back-off distribution:
//!
//! ```text
//! P(f | s) = (1 - smoothing) × count(f, s) / count(s) + smoothing × backoff(f)
//! ```
//!
//! Every sense has the same mixture, so a feature that it lacks costs a rare sense as much as a
//! common one. Features that no example has are ignored.

use std::cell::OnceCell;

use sensemble_api::{Example, Examples, Scores, Sense};
use serde::{Deserialize, Serialize};

use crate::math::{ln, log_softmax};
use crate::rows::keep;
use crate::{Entry, Row, Table, check, feature_count};

/// The distribution that smoothing pulls each sense's features toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backoff {
    /// The features' frequencies over all senses.
    Marginal,
    /// The same probability for every feature.
    Uniform,
}

/// A trained model. It is only counts, so it can unlearn an example as easily as learn it.
pub struct NaiveBayes {
    smoothing: f32,
    backoff: Backoff,
    counts: Table,
    feature_totals: Vec<f32>,
    sense_totals: Vec<f32>,
    sense_examples: Vec<f32>,
    /// Counted when uniform back-off first needs it.
    features_seen: OnceCell<usize>,
}

impl NaiveBayes {
    /// Refuses a `smoothing` that is not a share.
    pub fn check(smoothing: f32) -> Result<(), String> {
        check::within("smoothing", smoothing, 1e-12..=1.0)
    }

    /// Counts the examples. `smoothing` is the back-off distribution's share of each probability.
    pub fn train(examples: &Examples<Row>, smoothing: f32, backoff: Backoff) -> Self {
        let mut model = Self::untrained(examples, smoothing, backoff);
        examples.iter().for_each(|example| model.learn(example));
        model
    }

    /// A model with room for the features and senses of some examples, but no counts yet.
    pub fn untrained(examples: &Examples<Row>, smoothing: f32, backoff: Backoff) -> Self {
        Self {
            smoothing,
            backoff,
            counts: Table::zeros(examples),
            feature_totals: vec![0.0; feature_count(examples)],
            sense_totals: vec![0.0; examples.sense_count()],
            sense_examples: vec![0.0; examples.sense_count()],
            features_seen: OnceCell::new(),
        }
    }

    /// Counts one more example.
    pub fn learn(&mut self, example: &Example<Row>) {
        self.count(example, example.senses(), 1.0);
    }

    /// Takes back an example's counts. This is exact where values are whole numbers.
    pub fn forget(&mut self, example: &Example<Row>) {
        self.count(example, example.senses(), -1.0);
    }

    /// Counts some features as if they had been seen `times` times with each of `senses`.
    pub fn count(&mut self, row: &[Entry], senses: &[Sense], times: f32) {
        for &sense in senses {
            self.counts.add(row, sense, times);
            let (totals, mut length) = (&mut self.feature_totals[..], 0.0);
            for entry in row {
                totals[entry.index()] += times * entry.value;
                length += entry.value;
            }
            self.sense_totals[sense.index()] += times * length;
            self.sense_examples[sense.index()] += times;
        }
        self.features_seen.take();
    }

    /// `ln P(sense) + ln P(row | sense)` for each sense, give or take a constant.
    fn log_joint(&self, row: &[Entry]) -> Vec<f32> {
        let all: f32 = self.sense_totals.iter().sum();
        let seen = || self.feature_totals.iter().filter(|&&total| total > 0.0).count();
        let (each, per_sighting) = match self.backoff {
            Backoff::Uniform => {
                (self.smoothing / *self.features_seen.get_or_init(seen) as f32, 0.0)
            }
            Backoff::Marginal => (0.0, self.smoothing / all),
        };
        let total = |entry: Entry| self.feature_totals[entry.index()];
        let backed_off = |&entry: &Entry| (entry, each + per_sighting * total(entry));
        let mut entries: Vec<_> = row.iter().map(backed_off).collect();
        let known = keep(&mut entries, |(entry, _)| total(entry) > 0.0);
        let per_count = |&total: &f32| (1.0 - self.smoothing) / total.max(1e-20);
        let scales: Vec<f32> = self.sense_totals.iter().map(per_count).collect();
        let mut scores = self.counts.dot_ln(&scales, &entries[..known]);
        for (score, examples) in scores.iter_mut().zip(&self.sense_examples) {
            // A sense with no examples left is very unlikely, but its score stays finite.
            *score += ln(examples.max(1e-30));
        }
        scores
    }

    /// `ln P(sense | row)` for each sense.
    pub fn scores(&self, row: &[Entry]) -> Scores {
        log_softmax(self.log_joint(row)).into()
    }

    /// The likeliest sense.
    pub fn best(&self, row: &[Entry]) -> Sense {
        Sense::best(&self.log_joint(row))
    }
}

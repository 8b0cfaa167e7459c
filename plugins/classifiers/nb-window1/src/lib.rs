//! Naive Bayes on the target's immediate neighbours.
//!
//! A neighbour's side matters: `river` before `bank` and `river` after it are different clues.
//! Punctuation and function words are kept, since they say most about the target's syntax.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row};

#[derive(Serialize, Deserialize)]
struct Neighbours {
    /// Tokens on each side of the target.
    window: usize,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
    backoff: Backoff,
    form: Form,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { window: 1, smoothing: 0.5, backoff: Backoff::Marginal, form: Form::Real }
    }
}

impl FeatureClassifier for Neighbours {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().presence(views::form(self.form)).presence(views::positions(self.window))
    }

    fn train(&self, examples: &Examples<Row>) -> NaiveBayes {
        NaiveBayes::train(examples, self.smoothing, self.backoff)
    }

    fn scores(&self, model: &NaiveBayes, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-window1", Neighbours, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn weighs_the_word_on_each_side() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&Neighbours::default(), [-0.7256, -0.7843, -2.8212]);
    }
}

//! Naive Bayes with a window that fades instead of ending.
//!
//! A word at distance `d` counts as `d^-decay` of an observation, in training and in scoring alike.
//! A decay of 0 gives a bag of the whole context, and a large one gives a window of 1.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row, check};

#[derive(Serialize, Deserialize)]
struct Fading {
    /// Tokens on each side, beyond which words are not worth counting.
    window: usize,
    decay: f32,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
}

impl Default for Fading {
    fn default() -> Self {
        Self { window: 40, decay: 0.7, smoothing: 0.5 }
    }
}

impl FeatureClassifier for Fading {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let worth: Vec<f32> = (1..=self.window).map(|d| (d as f32).powf(-self.decay)).collect();
        Features::new().presence(views::form(Form::Real)).presence(move |instance, clues| {
            instance.window(self.window).for_each(|(offset, token)| {
                clues.word(token.stem, worth[offset.unsigned_abs() - 1]);
            });
        })
    }

    fn train(&self, examples: &Examples<Row>) -> NaiveBayes {
        NaiveBayes::train(examples, self.smoothing, Backoff::Marginal)
    }

    fn scores(&self, model: &NaiveBayes, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("window", self.window, 1..=10_000)?;
        check::within("decay", self.decay, 0.0..=4.0)?;
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-distance", Fading, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn discounts_far_words() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&Fading::default(), [-0.7379, -0.6898, -3.9035]);
    }
}

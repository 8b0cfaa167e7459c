//! Naive Bayes on a small bag of words: the textbook classifier.
//!
//! Ilhan et al. found that many students chose such a window, and that it served them badly. It is
//! too wide to show the target's syntax, and too narrow to show the topic.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row};

#[derive(Serialize, Deserialize)]
struct SmallBag {
    /// Tokens on each side of the target.
    window: usize,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
    backoff: Backoff,
    form: Form,
}

impl Default for SmallBag {
    fn default() -> Self {
        Self { window: 5, smoothing: 0.7, backoff: Backoff::Marginal, form: Form::Real }
    }
}

impl FeatureClassifier for SmallBag {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().counts(views::form(self.form)).counts(|instance, clues| {
            instance.window(self.window).for_each(|(_, token)| clues.word(token.lower, 1.0));
        })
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

export_classifier!("nb-window5", SmallBag, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn weighs_the_nearby_words_in_any_order() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&SmallBag::default(), [-0.7683, -0.6777, -3.5604]);
    }
}

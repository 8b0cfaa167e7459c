//! Naive Bayes on the topic of the whole context (Gale, Church and Yarowsky 1992).
//!
//! A stem counts once however often it occurs. A word that has been used is likely to be used
//! again, so its repeats are not the independent evidence that naive Bayes would take them for.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row};

#[derive(Serialize, Deserialize)]
struct Topical {
    /// Tokens on each side of the target, or none for the whole context.
    window: Option<usize>,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
    backoff: Backoff,
    form: Form,
}

impl Default for Topical {
    fn default() -> Self {
        Self { window: None, smoothing: 0.5, backoff: Backoff::Marginal, form: Form::Real }
    }
}

impl FeatureClassifier for Topical {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let stems = views::bag(self.window.unwrap_or(views::WHOLE));
        Features::new().presence(views::form(self.form)).presence(stems)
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

export_classifier!("nb-topical", Topical, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn weighs_each_stem_of_the_context_once() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&Topical::default(), [-0.8584, -0.5672, -4.7063]);
    }

    #[test]
    fn window_smoothing_backoff_and_form_can_all_be_changed() {
        let (backoff, form) = (Backoff::Uniform, Form::Citation);
        let classifier = Topical { window: Some(2), smoothing: 0.2, backoff, form };
        assert_scores(&classifier, [-0.3719, -1.1757, -6.2255]);
    }
}

//! Naive Bayes on collocations: runs of up to three tokens beside or around the target.
//!
//! A word nearly always keeps one sense in a given phrase (Yarowsky 1993). The runs overlap, so
//! they are far from independent. That makes the model too sure of itself, but seldom changes
//! which sense comes first.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row, views};

#[derive(Serialize, Deserialize)]
struct Collocations {
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
    backoff: Backoff,
}

impl Default for Collocations {
    fn default() -> Self {
        Self { smoothing: 0.8, backoff: Backoff::Marginal }
    }
}

impl FeatureClassifier for Collocations {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().presence(views::collocations).presence(views::satellites)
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

export_classifier!("nb-collocations", Collocations, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn weighs_the_phrases_around_the_target() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&Collocations::default(), [-0.3930, -1.3752, -2.6280]);
    }
}

//! Naive Bayes on local and topical clues together (Leacock, Chodorow and Miller 1998).
//!
//! A context has a dozen local clues and perhaps a hundred topical ones, which would drown them.
//! So a topical clue counts as only a fraction of an observation: a larger one for a rare word near
//! the target, and a smaller one in a long context.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row, check, views};

#[derive(Serialize, Deserialize)]
struct LocalAndTopical {
    /// Tokens on each side of the target that make up its topic.
    window: usize,
    /// The sum of the squares of the topical clues' values. Each local clue is worth 1.
    topical_weight: f32,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
}

impl Default for LocalAndTopical {
    fn default() -> Self {
        Self { window: 50, topical_weight: 10.0, smoothing: 0.8 }
    }
}

impl FeatureClassifier for LocalAndTopical {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        let local = Features::new().presence(views::collocations).presence(views::satellites);
        local.cosine(self.topical_weight, views::topic(text, self.window, 0.35))
    }

    fn train(&self, examples: &Examples<Row>) -> NaiveBayes {
        NaiveBayes::train(examples, self.smoothing, Backoff::Marginal)
    }

    fn scores(&self, model: &NaiveBayes, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("topical_weight", self.topical_weight)?;
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-local-topical", LocalAndTopical, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn adds_local_and_topical_evidence() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&LocalAndTopical::default(), [-0.4801, -1.0198, -3.8814]);
    }
}

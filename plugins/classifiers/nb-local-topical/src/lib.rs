//! Naive Bayes on local and topical clues together (Leacock, Chodorow and Miller 1998).
//!
//! A context has a dozen local clues and perhaps a hundred topical ones, which would drown them.
//! So a topical clue counts as only a fraction of an observation.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row, check, views};

#[derive(Serialize, Deserialize)]
struct LocalAndTopical {
    /// What a topical clue is worth, where a local one is worth 1.
    topical_weight: f32,
    smoothing: f32,
}

impl Default for LocalAndTopical {
    fn default() -> Self {
        Self {
            topical_weight: 0.3,
            smoothing: 0.05,
        }
    }
}

impl FeatureClassifier for LocalAndTopical {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let local = Features::new()
            .presence(views::collocations)
            .presence(views::satellites);
        local.presence(|instance, clues| {
            instance.context().for_each(|(_, token)| {
                clues.word(token.stem, self.topical_weight * f32::from(token.is_word()));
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
        check::positive("topical_weight", self.topical_weight)?;
        check::positive("smoothing", self.smoothing)
    }
}

export_classifier!("nb-local-topical", LocalAndTopical);

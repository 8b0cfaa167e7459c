//! Lesk's algorithm with a sentence encoder: the definition that is about what the context is about.

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{cosines, sum};

/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 4.0;

#[derive(Default, Serialize, Deserialize)]
struct VectorTopic;

impl Classifier for VectorTopic {
    type Model = Vec<Vec<f32>>;

    /// A short definition may not name its subject, where those of its relatives do.
    fn train(&self, examples: &Examples) -> Self::Model {
        let vector = |entry: &SenseEntry| {
            let relatives = Vec::from_iter(entry.relatives());
            let relatives = sum(relatives.iter().map(|(_, relative)| (1.0, relative.topic())));
            sum([(1.0, entry.topic()), (0.5, &relatives)])
        };
        examples.entries().iter().map(vector).collect()
    }

    fn scores(&self, senses: &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, instance.topic(), SCALE)
    }
}

export_classifier!("vector-topic", VectorTopic, needs_dictionary = true, needs_vectors = true);

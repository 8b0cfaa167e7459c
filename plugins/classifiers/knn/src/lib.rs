//! Nearest neighbours by cosine (Ng 1997).
//!
//! Training only remembers the examples. The `k` that are most like an instance vote for their
//! senses, and the nearer a voter is, the more its vote counts. Likeness is a weighted mean of two
//! cosines, one of collocations and one of topics.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Features, Memory, Row, check, views};

#[derive(Serialize, Deserialize)]
struct Neighbours {
    k: usize,
    /// Tokens on each side of the target that make up its topic.
    window: usize,
    /// The topic's share of the likeness.
    topical_weight: f32,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { k: 7, window: 50, topical_weight: 0.7 }
    }
}

impl FeatureClassifier for Neighbours {
    type Row = Row;
    type Model = Memory;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new()
            .cosine(1.0 - self.topical_weight, views::collocations)
            .cosine(self.topical_weight, views::topic(text, self.window, 0.35))
    }

    fn train(&self, examples: &Examples<Row>) -> Memory {
        Memory::new(examples)
    }

    fn scores(&self, memory: &Memory, row: &Row) -> Scores {
        memory.vote(&row.space().remembered_similarities(row), self.k)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("k", self.k, 1..=1000)?;
        check::within("topical_weight", self.topical_weight, 0.0..=1.0)
    }
}

export_classifier!("knn", Neighbours, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn only_the_nearest_examples_vote() {
        let classifier = Neighbours { k: 3, ..Neighbours::default() };
        // The squares of the three highest likenesses, worked out with NumPy and summed by sense.
        assert_scores(&classifier, [0.3030, 0.1467, 0.0]);
    }
}

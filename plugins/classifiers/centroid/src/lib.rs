//! The vector-space model of information retrieval (Rocchio 1971).
//!
//! A context is a vector of its stems, weighted by their rarity (idf) and their nearness to the
//! target. A sense is the mean of its examples' vectors. Its score is the cosine between the two.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Features, Row, Table, check, views};

#[derive(Serialize, Deserialize)]
struct Centroid {
    /// A stem at distance `d` is worth `(1 + d)^-decay` times its idf.
    decay: f32,
}

impl Default for Centroid {
    fn default() -> Self {
        Self { decay: 0.7 }
    }
}

impl FeatureClassifier for Centroid {
    type Row = Row;
    /// A column of length 1 for each sense.
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().cosine(1.0, views::topic(text, views::WHOLE, self.decay))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        // A sum points the same way as a mean, and a cosine sees only the direction.
        let mut centroids = Table::sums(examples);
        centroids.normalise_columns();
        centroids
    }

    fn scores(&self, centroids: &Table, row: &Row) -> Scores {
        centroids.dot(row).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("decay", self.decay, 0.0..=4.0)
    }
}

export_classifier!("centroid", Centroid, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn scores_the_cosine_with_each_centroid() {
        // Worked out with NumPy. The query shares no word with the last sense.
        assert_scores(&Centroid::default(), [0.4903, 0.5302, 0.0]);
    }
}

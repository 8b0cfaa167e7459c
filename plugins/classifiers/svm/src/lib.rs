//! Linear support vector machines, as in Lee and Ng (2002), trained as in Hsieh et al. (2008).
//!
//! Each sense has a machine that should score its own examples at least 1, and all others at most
//! -1. Its weights minimise `½ |weights|² + cost × Σ shortfall`. They are a sum of the examples'
//! rows, with coefficients no larger than `cost`. An example that is safely past its margin gets
//! 0, and the rest are the *support vectors*.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::dual::{self, Visit};
use sensemble_toolkit::{Features, Row, Table, check, views};

#[derive(Serialize, Deserialize)]
struct SupportVectors {
    /// The price of falling short of the margin. More fits the examples more closely.
    cost: f32,
    /// Passes over the examples.
    epochs: usize,
    /// Tokens on each side of the target that make up its topic.
    window: usize,
}

impl Default for SupportVectors {
    fn default() -> Self {
        Self { cost: 1.0, epochs: 3, window: 50 }
    }
}

impl FeatureClassifier for SupportVectors {
    type Row = Row;
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new()
            .cosine(1.0, views::collocations)
            .cosine(1.0, views::satellites)
            .cosine(2.0, views::topic(text, self.window, 0.35))
            .cosine(0.1, views::bias)
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        dual::descend(examples, self.epochs, &|visit: Visit| {
            for sense in 0..visit.scores.len() {
                let side = if visit.is_right(sense) { 1.0 } else { -1.0 };
                // Move the score exactly onto the margin, as far as the coefficient's bounds allow.
                let shortfall = 1.0 - side * visit.scores[sense];
                let size = side * visit.coefficients[sense] + shortfall / visit.squared_length;
                visit.coefficients[sense] = side * size.clamp(0.0, self.cost);
            }
        })
    }

    fn scores(&self, weights: &Table, row: &Row) -> Scores {
        weights.dot(row).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("cost", self.cost)?;
        check::within("epochs", self.epochs, 1..=10_000)
    }
}

export_classifier!("svm", SupportVectors, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn converges_to_the_machines_of_scikit_learn() {
        let classifier = SupportVectors { cost: 0.3, epochs: 200, ..SupportVectors::default() };
        // `LinearSVC(C=0.3, loss="hinge", fit_intercept=False)` on the same features.
        assert_scores(&classifier, [0.1355, -0.0494, -1.0058]);
    }
}

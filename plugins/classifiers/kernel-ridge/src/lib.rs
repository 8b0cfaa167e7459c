//! Kernel ridge regression, also called regularised least-squares classification.
//!
//! The *kernel* says how alike two instances are. Here it is a weighted sum of cosines, one for
//! each view, so that a view with many features cannot drown one with few. An instance's score for
//! a sense is a sum of its likenesses to the examples. The coefficients of that sum are those that
//! come closest to scoring each example 1 for its senses and 0 for the others.
//!
//! They are the solution of one linear system: see [`ridge`].

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Row, Table, check, ridge, views};

#[derive(Serialize, Deserialize)]
struct KernelRidge {
    /// The penalty on large weights. Less fits the examples more closely.
    lambda: f32,
    /// Tokens on each side of the target that make up its topic, or none for the whole context.
    window: Option<usize>,
}

impl Default for KernelRidge {
    fn default() -> Self {
        Self { lambda: 0.1, window: None }
    }
}

impl FeatureClassifier for KernelRidge {
    type Row = Row;
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        views::standard(text, self.window.unwrap_or(views::WHOLE))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        ridge::train(examples, self.lambda)
    }

    fn scores(&self, weights: &Table, row: &Row) -> Scores {
        weights.dot(row).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("lambda", self.lambda, 1e-3..=1e6)
    }
}

export_classifier!("kernel-ridge", KernelRidge, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn agrees_with_scikit_learn() {
        // `KernelRidge(alpha=0.1)` on the same features.
        assert_scores(&KernelRidge::default(), [0.5554, 0.4632, -0.0974]);
    }
}

//! Kernel ridge regression on an encoder's vectors alone.
//!
//! Two instances are alike if their vectors leave the word's mean vector in the same direction.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::encoded::WithGaussian;
use sensemble_toolkit::{BalancedRidge, Features, Row, check, views};

#[derive(Serialize, Deserialize)]
struct VectorRidge {
    /// The penalty on large weights.
    lambda: f32,
    /// How fast likeness falls as vectors part.
    sharpness: f32,
    /// How far rare senses are favoured: see [`BalancedRidge`].
    balance: f32,
}

impl Default for VectorRidge {
    fn default() -> Self {
        Self { lambda: 0.05, sharpness: 1.0, balance: 0.15 }
    }
}

impl FeatureClassifier for VectorRidge {
    type Row = Row;
    type Model = BalancedRidge;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let features = Features::new().cosine(0.3, views::bias);
        WithGaussian { features, weight: 1.0, sharpness: self.sharpness }
    }

    fn train(&self, examples: &Examples<Row>) -> BalancedRidge {
        BalancedRidge::train(examples, self.lambda, self.balance)
    }

    fn scores(&self, model: &BalancedRidge, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("lambda", self.lambda, 1e-3..=1e6)?;
        check::within("sharpness", self.sharpness, 0.1..=20.0)?;
        check::within("balance", self.balance, 0.0..=1.0)
    }
}

export_classifier!("vector-ridge", VectorRidge, needs_vectors = true);

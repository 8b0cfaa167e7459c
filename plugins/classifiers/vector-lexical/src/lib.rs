//! Kernel ridge regression on the sum of two kernels: one on an encoder's vectors, one on words.
//!
//! The words supply what the vector lacks: the topic beyond the encoder's window, the exact
//! collocation, and any particles of a phrasal verb that the data marks. Their kernel is
//! that of `induced-kernel`.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::encoded::WithGaussian;
use sensemble_toolkit::induced::Induced;
use sensemble_toolkit::{BalancedRidge, Row, check};

const TOPIC_DIMENSIONS: usize = 64;

#[derive(Serialize, Deserialize)]
struct VectorLexical {
    /// The penalty on large weights.
    lambda: f32,
    /// The weight of the vectors' kernel. The cosines of the words' kernel weigh about 20 in all.
    weight: f32,
    /// How far rare senses are favoured: see [`BalancedRidge`].
    balance: f32,
}

impl Default for VectorLexical {
    fn default() -> Self {
        Self { lambda: 0.5, weight: 30.0, balance: 0.15 }
    }
}

impl FeatureClassifier for VectorLexical {
    type Row = Row;
    type Model = BalancedRidge;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        let features = Induced::new(text, TOPIC_DIMENSIONS).features();
        WithGaussian { features, weight: self.weight, sharpness: 1.0 }
    }

    fn train(&self, examples: &Examples<Row>) -> BalancedRidge {
        BalancedRidge::train(examples, self.lambda, self.balance)
    }

    fn scores(&self, model: &BalancedRidge, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("lambda", self.lambda, 1e-3..=1e6)?;
        check::within("weight", self.weight, 0.0..=1e3)?;
        check::within("balance", self.balance, 0.0..=1.0)
    }
}

export_classifier!("vector-lexical", VectorLexical, needs_vectors = true);

//! A maximum-entropy model (Berger, Della Pietra and Della Pietra 1996).
//!
//! `P(sense | row)` is the softmax of linear scores. The weights minimise
//! `½ |weights|² - variance × Σ ln P(right sense | row)`. Unlike naive Bayes, it learns all
//! weights together, so clues that overlap are not counted twice.
//!
//! Where the gradient is zero, the weights are a sum of the examples' rows, with coefficients
//! `variance × (truth - P)`. Training moves one example's coefficients at a time toward that.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::dual::{self, Visit};
use sensemble_toolkit::math::{log_softmax, softmax};
use sensemble_toolkit::{Features, Row, Table, check, views};

#[derive(Serialize, Deserialize)]
struct MaximumEntropy {
    /// The variance of the Gaussian prior on each weight. More fits the examples more closely.
    variance: f32,
    /// Passes over the examples.
    epochs: usize,
    /// Tokens on each side of the target that make up its topic.
    window: usize,
}

impl Default for MaximumEntropy {
    fn default() -> Self {
        Self { variance: 30.0, epochs: 3, window: 25 }
    }
}

impl FeatureClassifier for MaximumEntropy {
    type Row = Row;
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new()
            .cosine(1.0, views::local)
            .cosine(1.0, views::satellites)
            .cosine(2.0, views::topic(text, self.window, 0.35))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        dual::descend(examples, self.epochs, &|visit: Visit| {
            softmax(visit.scores);
            // The loss curves by at most ½, so a step of this size cannot overshoot.
            let step = 1.0 / (1.0 + 0.5 * self.variance * visit.squared_length);
            for (coefficient, probability) in visit.coefficients.iter_mut().zip(visit.scores) {
                *coefficient += step * (-self.variance * *probability - *coefficient);
            }
            // Several right senses share the truth.
            let truth = 1.0 / visit.senses.len() as f32;
            for sense in visit.senses {
                visit.coefficients[sense.index()] += step * self.variance * truth;
            }
        })
    }

    fn scores(&self, weights: &Table, row: &Row) -> Scores {
        log_softmax(weights.dot(row)).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("variance", self.variance)?;
        check::within("epochs", self.epochs, 1..=10_000)
    }
}

export_classifier!("maxent", MaximumEntropy, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn converges_to_the_model_of_scikit_learn() {
        let classifier = MaximumEntropy { epochs: 500, ..MaximumEntropy::default() };
        // `LogisticRegression(C=30, fit_intercept=False)` on the same features.
        assert_scores(&classifier, [-0.5638, -0.9189, -3.4410]);
    }
}

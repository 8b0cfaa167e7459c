//! Complement naive Bayes (Rennie, Shih, Teevan and Karger 2003).
//!
//! A rare sense has too few examples for a model of its own, but all the *other* senses together
//! have plenty. So each sense is given a model of its complement, and the sense whose complement
//! explains the context worst wins. As in the paper, rows are tf-idf vectors of equal length.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::math::ln;
use sensemble_toolkit::{Entry, Features, Row, Table, check, feature_count, views};

#[derive(Serialize, Deserialize)]
struct Complement {
    /// Tokens on each side of the target.
    window: usize,
    /// The count that is added to every feature in every complement.
    smoothing: f32,
}

impl Default for Complement {
    fn default() -> Self {
        Self { window: 50, smoothing: 0.3 }
    }
}

/// A complement's count of a feature is the feature's total, less the sense's own count.
struct Model {
    totals: Vec<f32>,
    own: Table,
    /// The logarithm of each complement's smoothed count of all features.
    log_sizes: Vec<f32>,
}

impl FeatureClassifier for Complement {
    type Row = Row;
    type Model = Model;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        let topic = views::topic(text, self.window, 0.35);
        Features::new().cosine(0.5, views::collocations).cosine(1.0, topic)
    }

    fn train(&self, examples: &Examples<Row>) -> Model {
        let mut totals = vec![0.0; feature_count(examples)];

        let mut own_sizes = vec![0.0; examples.sense_count()];
        for example in examples {
            for &sense in example.senses() {
                example.iter().for_each(|entry| totals[entry.index()] += entry.value);
                own_sizes[sense.index()] += example.iter().map(|entry| entry.value).sum::<f32>();
            }
        }
        let seen = totals.iter().filter(|&&total| total > 0.0).count();
        let (size, imagined) = (own_sizes.iter().sum::<f32>(), self.smoothing * seen as f32);
        let log_sizes = own_sizes.iter().map(|own| ln(size - own + imagined)).collect();
        Model { totals, own: Table::sums(examples), log_sizes }
    }

    fn scores(&self, model: &Model, row: &Row) -> Scores {
        let known = row.iter().filter(|entry| model.totals[entry.index()] > 0.0);
        let known: Vec<(Entry, f32)> =
            known.map(|&entry| (entry, model.totals[entry.index()] + self.smoothing)).collect();
        let length: f32 = known.iter().map(|(entry, _)| entry.value).sum();
        let log_counts = model.own.dot_ln(&vec![-1.0; model.own.columns()], &known).into_iter();
        // Each score is -ln P(row | the other senses).
        log_counts.zip(&model.log_sizes).map(|(counts, size)| length * size - counts).collect()
    }

    fn validate(&self) -> Result<(), String> {
        // Any less would be lost in rounding when a sense's own count is taken from the total.
        check::within("smoothing", self.smoothing, 0.01..=1e6)
    }
}

export_classifier!("nb-complement", Complement, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn agrees_with_scikit_learn() {
        // The joint log-likelihoods of `ComplementNB(alpha=0.3)` on the same features.
        assert_scores(&Complement::default(), [11.7370, 11.5669, 10.4578]);
    }
}

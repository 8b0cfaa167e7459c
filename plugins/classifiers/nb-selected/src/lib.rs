//! Naive Bayes with feature selection.
//!
//! Most words of a context have nothing to do with the sense, and only add noise. A feature is kept
//! if its examples are spread over the senses quite unlike all examples, by Pearson's statistic
//! `χ² = Σ (observed - expected)² / expected`. Selection uses labels, so each fold does its own.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Entry, Features, NaiveBayes, Row, Table, check};

#[derive(Serialize, Deserialize)]
struct Selected {
    /// Tokens on each side of the target.
    window: usize,
    /// The least χ² that is kept, for each degree of freedom. Chance gives 1 on average.
    threshold: f32,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
}

impl Default for Selected {
    fn default() -> Self {
        Self { window: 10, threshold: 0.5, smoothing: 0.6 }
    }
}

/// Each feature's χ², or 0 for one that no example has.
fn chi_squared(examples: &Examples<Row>) -> Vec<f32> {
    let labels: usize = examples.senses().map(|sense| examples.count(sense)).sum();
    let rarity = |sense| labels as f32 / examples.count(sense) as f32;
    let rarities: Vec<f32> = examples.senses().map(rarity).collect();
    // With expected = total / rarity, the statistic is Σ observed² / expected - total.
    let statistic = |observed: &[f32]| {
        let total: f32 = observed.iter().sum();
        let squares = observed.iter().zip(&rarities).map(|(count, rarity)| count * count * rarity);
        squares.sum::<f32>() / total.max(1.0) - total
    };
    Table::sums(examples).lines().map(statistic).collect()
}

impl FeatureClassifier for Selected {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let local = Features::new().presence(views::form(Form::Real)).presence(views::positions(2));
        local.presence(views::bag(self.window))
    }

    fn train(&self, examples: &Examples<Row>) -> NaiveBayes {
        let statistics = chi_squared(examples);
        let least = self.threshold * (examples.sense_count() - 1) as f32;
        let mut model = NaiveBayes::untrained(examples, self.smoothing, Backoff::Marginal);
        let mut kept: Vec<Entry> = Vec::new();
        for example in examples {
            kept.clear();
            kept.extend(example.iter().filter(|entry| statistics[entry.index()] >= least));
            model.count(&kept, example.senses(), 1.0);
        }
        model
    }

    fn scores(&self, model: &NaiveBayes, row: &Row) -> Scores {
        // The model never counted the other features, so it ignores them.
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("threshold", self.threshold, 0.0..=1000.0)?;
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-selected", Selected, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn uses_only_features_that_pass_the_test() {
        let classifier = Selected { threshold: 0.75, ..Selected::default() };
        // Worked out with NumPy, on the features for which scikit-learn's `chi2` is at least 1.5.
        assert_scores(&classifier, [-0.1337, -2.1103, -5.5369]);
    }
}

//! The averaged perceptron (Freund and Schapire 1999), with a margin.
//!
//! Whenever the right sense fails to beat its best rival by the margin, the example's row is added
//! to the right sense's weights and taken from the rival's. The last weights depend too much on
//! the last examples, so the model is the mean of the weights after every visit.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Features, Row, Table, check, dual, views};

#[derive(Serialize, Deserialize)]
struct Perceptron {
    /// Passes over the examples.
    epochs: usize,
    margin: f32,
    /// Tokens on each side of the target that make up its topic.
    window: usize,
}

impl Default for Perceptron {
    fn default() -> Self {
        Self { epochs: 3, margin: 1.0, window: 15 }
    }
}

impl FeatureClassifier for Perceptron {
    type Row = Row;
    type Model = Table;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new()
            .cosine(1.0, views::collocations)
            .cosine(1.0, views::satellites)
            .cosine(1.5, views::topic(text, self.window, 0.35))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        let (mut weights, mut mean) = (Table::zeros(examples), Table::zeros(examples));
        let visits = (self.epochs * examples.len()) as f32;
        for (done, (_, example)) in dual::visits(examples, self.epochs).enumerate() {
            let mut scores = weights.dot(example);
            let right = example.sense();
            let to_beat = scores[right.index()] - self.margin;
            example.senses().iter().for_each(|sense| scores[sense.index()] = f32::NEG_INFINITY);
            let rival = Sense::best(&scores);
            if scores[rival.index()] >= to_beat {
                // An update counts toward the mean for as many visits as remain.
                let lasting = 1.0 - done as f32 / visits;
                for (sense, sign) in [(right, 1.0), (rival, -1.0)] {
                    weights.add(example, sense, sign);
                    mean.add(example, sense, sign * lasting);
                }
            }
        }
        mean
    }

    fn scores(&self, mean: &Table, row: &Row) -> Scores {
        mean.dot(row).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("epochs", self.epochs, 1..=10_000)?;
        check::within("margin", self.margin, 0.0..=1000.0)
    }
}

export_classifier!("perceptron", Perceptron, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_api::testing::classify;
    use sensemble_toolkit::testing::{assert_close, assert_keeps_contract};

    use super::*;

    #[test]
    fn an_early_update_counts_for_more_in_the_mean() {
        // The rows share nothing and have squared length 2.5, so only the first epoch errs.
        // Those updates last for 4 and 3 of the 4 visits, in whichever order the rows come.
        let training = [("money", "a b c [[bank]] d e f"), ("shore", "g h i [[banks]] j k l")];
        let classifier = Perceptron { epochs: 2, ..Perceptron::default() };
        let own_score =
            |(sense, sentence)| classify(&classifier, &training, sentence).scores[sense];
        let mut scores = training.map(own_score);
        scores.sort_by(f32::total_cmp);
        assert_close(&scores, &[2.5 * 3.0 / 4.0, 2.5]);
        assert_keeps_contract(&classifier);
    }
}

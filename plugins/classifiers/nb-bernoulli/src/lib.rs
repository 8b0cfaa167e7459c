//! Bernoulli naive Bayes (McCallum and Nigam 1998).
//!
//! A sense tosses a coin for every word of the vocabulary, to decide whether it is in the window.
//! So a word that is missing counts against the senses that usually have it.
//!
//! To keep scoring sparse, each sense starts from its score for a window with no words at all.
//! Each word that is present then swaps its factor `1 - p` for `p`.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::math::{ln, log_softmax};
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Features, Row, Table, check};

#[derive(Serialize, Deserialize)]
struct Bernoulli {
    /// Tokens on each side of the target.
    window: usize,
    /// Imagined examples of each sense, which have each word as often as all senses together do.
    smoothing: f32,
}

impl Default for Bernoulli {
    fn default() -> Self {
        Self { window: 3, smoothing: 20.0 }
    }
}

struct Model {
    /// `ln P(sense) + Σ ln(1 - p)`, over all words.
    all_absent: Vec<f32>,
    /// `ln p - ln(1 - p)` for each word and sense.
    log_odds: Table,
}

impl FeatureClassifier for Bernoulli {
    type Row = Row;
    type Model = Model;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().presence(views::form(Form::Real)).presence(views::bag(self.window))
    }

    fn train(&self, examples: &Examples<Row>) -> Model {
        let sizes: Vec<f32> = examples.senses().map(|sense| examples.count(sense) as f32).collect();
        let total: f32 = sizes.iter().sum();
        let mut all_absent: Vec<f32> = sizes.iter().map(|size| ln(size / total)).collect();
        // Each line of counts is turned into log odds in place.
        let mut log_odds = Table::sums(examples);
        for line in log_odds.lines_mut() {
            let sightings: f32 = line.iter().sum();
            if sightings == 0.0 {
                continue;
            }
            // The extra example keeps a word that every example has from being certain.
            let overall = sightings / (total + 1.0);
            for ((cell, size), score) in line.iter_mut().zip(&sizes).zip(&mut all_absent) {
                let present = *cell + self.smoothing * overall;
                let absent = size - *cell + self.smoothing * (1.0 - overall);
                *score += ln(absent / (present + absent));
                *cell = ln(present / absent);
            }
        }
        Model { all_absent, log_odds }
    }

    fn scores(&self, model: &Model, row: &Row) -> Scores {
        let swaps = model.log_odds.dot(row).into_iter();
        log_softmax(swaps.zip(&model.all_absent).map(|(swaps, start)| start + swaps).collect())
            .into()
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("smoothing", self.smoothing)
    }
}

export_classifier!("nb-bernoulli", Bernoulli, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn counts_absent_words_as_well_as_present_ones() {
        // Worked out with NumPy as the full product over the vocabulary.
        assert_scores(&Bernoulli::default(), [-0.7407, -0.8797, -2.2229]);
    }
}

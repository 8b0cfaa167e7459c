//! Back-off from the longest n-gram around the target.
//!
//! A long phrase is good evidence but is seldom seen twice, and a short one is the reverse. Each
//! phrase's counts are smoothed toward the estimate from all shorter ones:
//! `P(s) ← (count(phrase, s) + smoothing × P(s)) / (count(phrase) + smoothing)`.
//! So the longest phrase that was seen has the last word, and an unseen one changes nothing.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Features, Row, Table, check};

/// How many tokens each phrase takes from the left and from the right, the shortest first.
const PHRASES: [(usize, usize); 8] =
    [(1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (2, 1), (1, 2), (2, 2)];

#[derive(Serialize, Deserialize)]
struct BackOff {
    /// How many sightings of a phrase the shorter ones are worth.
    smoothing: f32,
}

impl Default for BackOff {
    fn default() -> Self {
        Self { smoothing: 3.0 }
    }
}

struct Model {
    counts: Table,
    prior: Vec<f32>,
}

impl FeatureClassifier for BackOff {
    type Row = Row;
    type Model = Model;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().list(|instance, clues| {
            // The target's form is the shortest phrase. Longer ones serve for all its forms.
            clues.add(instance.word_at(0), 1.0);
            let before = [-1, -2].map(|offset| instance.word_at(offset));
            let after = [1, 2].map(|offset| instance.word_at(offset));
            for (left, right) in PHRASES {
                clues.add((&before[..left], &after[..right]), 1.0);
            }
        })
    }

    fn train(&self, examples: &Examples<Row>) -> Model {
        let share = |sense| examples.count(sense) as f32 / examples.len() as f32;
        Model { counts: Table::sums(examples), prior: examples.senses().map(share).collect() }
    }

    fn scores(&self, model: &Model, phrases: &Row) -> Scores {
        let mut estimate = model.prior.clone();
        for phrase in phrases.iter() {
            let counts = &model.counts[phrase.index()];
            let total = counts.iter().sum::<f32>() + self.smoothing;
            for (probability, count) in estimate.iter_mut().zip(counts) {
                *probability = (count + self.smoothing * *probability) / total;
            }
        }
        estimate.into()
    }

    fn validate(&self) -> Result<(), String> {
        check::positive("smoothing", self.smoothing)
    }
}

export_classifier!("ngram-backoff", BackOff, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn smooths_each_phrase_toward_the_shorter_ones() {
        // Only `bank` (counts 2, 2, 1), `river _` (0, 1, 0), `_ lent` and `_ lent money` (2, 0, 0)
        // were seen. These come of applying the formula to each in turn, from (1/2, 1/3, 1/6).
        assert_scores(&BackOff::default(), [0.7581, 0.1913, 0.0506]);
    }
}

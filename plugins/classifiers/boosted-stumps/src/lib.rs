//! Boosted decision stumps: AdaBoost.MH (Schapire and Singer 2000).
//!
//! Every pair of an example and a sense asks "is this its sense?", and has a weight that grows
//! while the answer is wrong. Each round adds the *stump* that lowers the total weight most. A
//! stump tests for one feature. Where that is present it votes for or against each sense, and
//! elsewhere it abstains.
//!
//! Trying every feature in every round would be slow. Features wait in a queue by the gain that
//! they last had, and only the one at its head is tried afresh.

#![forbid(unsafe_code)]

use std::collections::BinaryHeap;

use sensemble_api::prelude::*;
use sensemble_toolkit::math::ln;
use sensemble_toolkit::{Entry, Features, Postings, Row, Table, check, feature_count, views};

#[derive(Serialize, Deserialize)]
struct Boosting {
    /// The number of stumps, after a first that learns how common each sense is.
    rounds: usize,
    /// Tokens on each side of the target whose stems are features.
    window: usize,
    /// The weight added to both sides of a vote, which keeps a rare feature's votes small.
    smoothing: f32,
}

impl Default for Boosting {
    fn default() -> Self {
        Self { rounds: 50, window: 5, smoothing: 1.5 }
    }
}

/// The weight of each pair of an example and a sense, in one table or the other.
struct Weights {
    right: Table,
    wrong: Table,
}

struct Stump {
    /// `e` to the power of its vote for each sense.
    factors: Vec<f32>,
    /// How much it would lower the total weight.
    gain: f32,
}

impl Weights {
    fn new(examples: &Examples<Row>) -> Self {
        let mut right = Table::new(examples.len(), examples.sense_count());
        let mut wrong = right.clone();
        for (at, example) in examples.iter().enumerate() {
            wrong[at].fill(1.0);
            for sense in example.senses() {
                (right[at][sense.index()], wrong[at][sense.index()]) = (1.0, 0.0);
            }
        }
        Self { right, wrong }
    }

    /// The best stump on a feature, given the examples that have it.
    fn stump(&self, holders: &[Entry], smoothing: f32) -> Stump {
        let (mut factors, mut gain) = (self.right.dot(holders), 0.0);
        for (factor, wrong) in factors.iter_mut().zip(self.wrong.dot(holders)) {
            let right = *factor;
            *factor = ((right + smoothing) / (wrong + smoothing)).sqrt();
            gain += (right - right / *factor) + (wrong - wrong * *factor);
        }
        Stump { factors, gain }
    }

    /// Adds a stump's votes to the model, and lightens the pairs that they help.
    fn adopt(&mut self, stump: &Stump, holders: &[Entry], votes: &mut [f32]) {
        votes.iter_mut().zip(&stump.factors).for_each(|(vote, &factor)| *vote += ln(factor));
        for at in holders.iter().map(|holder| holder.index()) {
            let pairs = self.right[at].iter_mut().zip(&mut self.wrong[at]);
            for ((right, wrong), factor) in pairs.zip(&stump.factors) {
                *right /= factor;
                *wrong *= factor;
            }
        }
    }
}

/// A whole number that sorts as a gain does, for the queue.
fn priority(stump: &Stump) -> u32 {
    stump.gain.max(0.0).to_bits()
}

impl FeatureClassifier for Boosting {
    type Row = Row;
    /// The summed votes of each feature's stumps.
    type Model = Table;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let local = Features::new().presence(views::bias).presence(views::collocations);
        local.presence(views::satellites).presence(views::bag(self.window))
    }

    fn train(&self, examples: &Examples<Row>) -> Table {
        let rows: Vec<&[Entry]> = examples.iter().map(|example| &example[..]).collect();
        let holders = Postings::new(feature_count(examples), &rows);
        let (mut weights, mut votes) = (Weights::new(examples), Table::zeros(examples));
        // Every row begins with the bias.
        let bias = rows[0][0].index();
        let first = weights.stump(holders.of(bias), self.smoothing);
        weights.adopt(&first, holders.of(bias), &mut votes[bias]);

        let repeated =
            (0..feature_count(examples)).filter(|&feature| holders.of(feature).len() > 1);
        let mut queue: BinaryHeap<(u32, usize)> = repeated
            .map(|feature| (priority(&weights.stump(holders.of(feature), self.smoothing)), feature))
            .collect();
        let mut rounds = 0;
        while rounds < self.rounds
            && let Some((_, feature)) = queue.pop()
        {
            let stump = weights.stump(holders.of(feature), self.smoothing);
            if queue.peek().is_none_or(|&(next, _)| priority(&stump) >= next) {
                weights.adopt(&stump, holders.of(feature), &mut votes[feature]);
                rounds += 1;
            }
            queue.push((priority(&stump), feature));
        }
        votes
    }

    fn scores(&self, votes: &Table, row: &Row) -> Scores {
        votes.dot(row).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("rounds", self.rounds, 1..=100_000)?;
        check::within("smoothing", self.smoothing, 1e-3..=1e6)
    }
}

export_classifier!("boosted-stumps", Boosting, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn adds_the_stumps_that_lower_the_loss_most() {
        let classifier = Boosting { rounds: 2, ..Boosting::default() };
        // Worked out with NumPy by trying every feature in every round.
        assert_scores(&classifier, [0.1257, -0.2116, -1.1824]);
    }
}

//! Memory-based learning with weighted overlap: IB1-IG (Daelemans and van den Bosch 1992).
//!
//! An instance is the token at each position near the target. Two instances are as alike as the
//! summed weights of the positions where they match. A position's weight is its *gain ratio*: what
//! its token tells about the sense, as a share of all the information in that token.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::math::ln;
use sensemble_toolkit::{Entry, Features, Memory, Row, Table, check, feature_count};

#[derive(Serialize, Deserialize)]
struct Overlap {
    k: usize,
    /// Positions on each side of the target.
    window: usize,
}

impl Default for Overlap {
    fn default() -> Self {
        Self { k: 7, window: 2 }
    }
}

/// The gain ratio of each position.
fn gain_ratios(examples: &Examples<Row>) -> Vec<f32> {
    let mut by_sense = Table::zeros(examples);
    let mut by_token = vec![0.0; feature_count(examples)];
    let mut sizes = vec![0.0; examples.sense_count()];
    for example in examples {
        by_sense.add(example, example.sense(), 1.0);
        example.iter().for_each(|token| by_token[token.index()] += 1.0);
        sizes[example.sense().index()] += 1.0;
    }
    let total = examples.len() as f32;
    // Both are means over the examples, whose divisors cancel:
    // the gain of ln P(sense | token) / P(sense), and the token's entropy of -ln P(token).
    let ratio = |position: usize| {
        let (mut gain, mut entropy) = (0.0, 0.0);
        for example in examples {
            let (token, sense) = (example[position].index(), example.sense().index());
            gain += ln(by_sense[token][sense] * total / (by_token[token] * sizes[sense]));
            entropy += ln(total / by_token[token]);
        }
        if entropy > 0.0 { gain / entropy } else { 0.0 }
    };
    (0..examples[0].len()).map(ratio).collect()
}

impl FeatureClassifier for Overlap {
    type Row = Row;
    type Model = (Memory, Vec<f32>);

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        let reach = self.window as isize;
        Features::new().list(move |instance, clues| {
            (-reach..=reach).for_each(|offset| clues.add((offset, instance.word_at(offset)), 1.0));
        })
    }

    fn train(&self, examples: &Examples<Row>) -> Self::Model {
        (Memory::new(examples), gain_ratios(examples))
    }

    fn scores(&self, (memory, weights): &Self::Model, row: &Row) -> Scores {
        // The examples' values are all 1, so a dot product sums the weights where tokens match.
        let weighted = row.iter().zip(weights).map(|(token, &value)| Entry { value, ..*token });
        let overlaps = row.space().remembered_similarities(&weighted.collect::<Vec<_>>());
        memory.vote(&overlaps, self.k)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("k", self.k, 1..=1000)?;
        check::within("window", self.window, 1..=100)
    }
}

export_classifier!("overlap", Overlap, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn weighs_positions_by_gain_ratio() {
        let classifier = Overlap { k: 3, ..Overlap::default() };
        // With weights from scikit-learn's `mutual_info_score`, the three best overlaps are 1.5286
        // twice and 0.7936. Votes are their squares.
        assert_scores(&classifier, [4.6730, 0.6299, 0.0]);
    }
}

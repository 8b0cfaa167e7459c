//! Ridge regression that makes up for its habit of shrinking a rare sense's scores the most.

use sensemble_api::{Examples, Scores};

use crate::Row;
use crate::ridge::Ridge;

/// The model of [`ridge`](crate::ridge), and a boost for each sense.
pub struct BalancedRidge {
    ridge: Ridge,
    boosts: Vec<f32>,
}

impl BalancedRidge {
    /// A sense's scores will be divided by its share of the examples to the power `balance`.
    pub fn train(examples: &Examples<Row>, lambda: f32, balance: f32) -> Self {
        let share = |sense| (examples.count(sense) + 1) as f32 / examples.len() as f32;
        Self {
            ridge: Ridge::train(examples, lambda),
            boosts: examples.senses().map(|sense| share(sense).powf(-balance)).collect(),
        }
    }

    /// A score for each sense.
    pub fn scores(&self, row: &Row) -> Scores {
        let scores = self.ridge.scores(row);
        scores.iter().zip(&self.boosts).map(|(score, boost)| score * boost).collect()
    }
}

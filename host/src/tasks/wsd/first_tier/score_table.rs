//! The score table: what one system says about one lexelt's instances.

use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

use crate::tasks::wsd::data::TrainingSense;

/// A score for each sense of each instance, and the sense that won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    senses: usize,
    scores: Block<f32>,
    votes: Block<TrainingSense>,
}

/// One classifier's answers for one lexelt, in the order of its instances.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Opinion {
    /// For training instances, each from the fold that held it out.
    pub held_out: ScoreTable,
    pub test: ScoreTable,
}

impl Opinion {
    /// Takes from `part` these held-out rows and, `with_test`, the test table.
    pub(super) fn merge(&mut self, part: Self, rows: impl Iterator<Item = usize>, with_test: bool) {
        if with_test {
            self.test = part.test;
        }
        if self.held_out.rows() == 0 {
            self.held_out = part.held_out;
            return;
        }
        let (table, senses) = (&mut self.held_out, part.held_out.senses);
        for row in rows {
            table.scores.0[row * senses..][..senses].copy_from_slice(part.held_out.row(row));
            table.votes.0[row] = part.held_out.votes()[row];
        }
    }
}

impl ScoreTable {
    /// The score of a sense that the classifier had no example of. All others are finite.
    pub const UNSEEN: f32 = f32::NEG_INFINITY;

    pub fn blank(rows: usize, senses: usize) -> Self {
        Self::filled(Self::UNSEEN, rows, senses)
    }

    pub fn filled(score: f32, rows: usize, senses: usize) -> Self {
        Self {
            senses,
            scores: Block(vec![score; rows * senses]),
            votes: Block(vec![TrainingSense::default(); rows]),
        }
    }

    /// A table from its scores, row after row. The first of the highest scores wins.
    pub fn from_scores(scores: Vec<f32>, senses: usize) -> Self {
        let votes = scores.chunks(senses).map(TrainingSense::best).collect();
        Self { senses, scores: Block(scores), votes: Block(votes) }
    }

    /// Fills a row from the scores of some `senses`. The first of the highest scores wins.
    pub fn set(&mut self, row: usize, senses: &[TrainingSense], scores: &[f32]) {
        for (&sense, &score) in senses.iter().zip(scores) {
            self.scores.0[row * self.senses + sense.index()] = score;
        }
        self.votes.0[row] = senses[TrainingSense::best(scores).index()];
    }

    /// Gives a row a vote, and no scores.
    pub fn vote(&mut self, row: usize, sense: TrainingSense) {
        self.votes.0[row] = sense;
    }

    pub fn rows(&self) -> usize {
        self.votes.0.len()
    }

    /// An instance's score for each sense.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.scores.0[row * self.senses..][..self.senses]
    }

    /// Each instance's winning sense.
    pub fn votes(&self) -> &[TrainingSense] {
        &self.votes.0
    }
}

//! The score table: what one system says about one lexelt's instances.

use sensemble_api::Sense;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

/// A score for each sense of each instance, and the sense that won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    senses: usize,
    scores: Block<f32>,
    votes: Block<u32>,
}

/// One classifier's answers for one lexelt, in the order of the [`Word`](super::Word)'s instances.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Opinion {
    /// For training instances, each from the fold that held it out.
    pub held_out: Answers,
    pub test: Answers,
}

impl Answers {
    /// The score of a sense that the classifier had no example of. All others are finite.
    pub const UNSEEN: f32 = f32::NEG_INFINITY;

    pub fn blank(rows: usize, senses: usize) -> Self {
        Self {
            senses,
            scores: Block(vec![Self::UNSEEN; rows * senses]),
            votes: Block(vec![0; rows]),
        }
    }

    /// A table from its scores, row after row. The first of the highest scores wins.
    pub fn from_scores(scores: Vec<f32>, senses: usize) -> Self {
        let votes = scores.chunks(senses).map(|row| Sense::best(row).index() as u32).collect();
        Self { senses, scores: Block(scores), votes: Block(votes) }
    }

    /// Fills a row from the scores of some `senses`. The first of the highest scores wins.
    pub fn set(&mut self, row: usize, senses: &[u32], scores: &[f32]) {
        for (&sense, &score) in senses.iter().zip(scores) {
            self.scores.0[row * self.senses + sense as usize] = score;
        }
        self.votes.0[row] = senses[Sense::best(scores).index()];
    }

    pub fn rows(&self) -> usize {
        self.votes.0.len()
    }

    /// An instance's score for each sense.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.scores.0[row * self.senses..][..self.senses]
    }

    /// Each instance's winning sense.
    pub fn votes(&self) -> &[u32] {
        &self.votes.0
    }
}

//! What the host and a metric's worker say to each other. Plugin authors never need this.

use serde::{Deserialize, Serialize};

pub use super::scan::{LARGEST, is_flat};
use crate::Word;
use crate::wire::{self, Block};

/// The input that holds the encoded [`Text`].
pub const CORPUS: &str = "corpus";
/// The input that holds one byte, which is 1 if the corpus is going to be re-parsed.
pub const WILL_MERGE: &str = "will-merge";
/// The input that holds the encoded [`WordVectors`], for a metric that needs them.
pub use crate::classifier::protocol::VECTORS;

/// An encoder's vectors: for each candidate in turn, a row of each kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WordVectors {
    pub in_context: Vec<Block<f32>>,
    pub alone: Vec<Block<f32>>,
    pub hypernym: Vec<Block<f32>>,
}

/// The corpus that every metric of a run is given.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// By word number. Number 0 is the line end.
    pub spellings: Vec<String>,
    /// Begins with a line end, and has one after every line.
    pub tokens: Vec<Word>,
    pub candidates: Vec<Word>,
}

impl Text {
    pub fn encode(&self) -> Vec<u8> {
        wire::encode(&(&self.spellings, Block(self.tokens.clone()), Block(self.candidates.clone())))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (spellings, Block(tokens), Block(candidates)) = wire::decode(bytes)?;
        Ok(Self { spellings, tokens, candidates })
    }
}

/// One of a candidate's nearest neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    /// Its place among the candidates.
    pub row: u32,
    pub similarity: f32,
    /// How many standard deviations the similarity lies above the mean of the candidate's row.
    /// Unlike the similarity, this can be compared between words and between metrics.
    pub standing: f32,
}

/// How low and how high a metric's similarities go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub least: f64,
    /// For each candidate but the last, its greatest similarity to a later one.
    pub row_best: Vec<f64>,
}

/// A question to a metric that has read the corpus. Candidates are known by their row.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Asks for up to this many neighbours of each candidate.
    Neighbours(usize),
    /// Re-parses the corpus with these classes, and asks for a [`Survey`].
    Survey(Vec<Vec<usize>>),
    /// Asks for each of these rows' similarities to all later candidates.
    Later(Vec<usize>),
    /// Asks for the square matrix among these rows.
    Among(Vec<usize>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Neighbours(Vec<Vec<Neighbour>>),
    Survey(Survey),
    Values(Block<f64>),
}

//! The messages between the host and a combiner's worker.

use serde::{Deserialize, Serialize};

use crate::classifier::protocol::FoldLabels;
use crate::wire::Block;

/// Asks it to train on one lexelt and score some instances.
///
/// Scores are by instance, then by classifier, then by sense.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub classifiers: Vec<String>,
    pub labels: FoldLabels,
    pub held_out: Block<f32>,
    pub queries: Block<f32>,
}

/// A score for each sense of each query, or the rule that an answer broke.
pub type Reply = Result<Block<f32>, String>;

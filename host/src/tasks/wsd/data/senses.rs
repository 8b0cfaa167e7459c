//! The host's two numberings of a lexelt's senses.
//!
//! A plugin sees a third, [`sensemble_api::Sense`], which covers only the labels of its own fold.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A position among the sorted senses of a lexelt's training instances. Score tables use it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct TrainingSense(pub u32);

/// A position among all the senses of a lexelt, in training or test data. Scoring uses it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InventorySense(pub u32);

impl TrainingSense {
    /// The first of those with the highest score.
    pub fn best(scores: &[f32]) -> Self {
        Self(sensemble_api::Sense::best(scores).index() as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl InventorySense {
    /// No answer.
    pub const NONE: Self = Self(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

//! Gets a score table from every classifier for every lexelt.

mod inputs;
pub mod outside;
mod packing;
mod score_table;
mod training;
mod vectors;

pub use inputs::WorkerInputs;
pub use score_table::{Opinion, ScoreTable};
pub use training::{HeldOutVotes, PASSES, train};
pub use vectors::Vectors;

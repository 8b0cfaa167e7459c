//! Gets a score table from every classifier for every lexelt.

mod dictionary;
mod inputs;
pub mod outside;
mod packing;
mod questions;
mod score_table;
mod training;
mod vectors;

pub use inputs::WorkerInputs;
pub use questions::{LAST_PASS, PASSES, Question, ask};
pub use score_table::{Opinion, ScoreTable};
pub use training::{ClassifierOutput, HeldOutVotes, Round, train};
pub use vectors::{Encoders, Vectors};

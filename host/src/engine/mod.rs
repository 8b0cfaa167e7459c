//! Runs one plugin under limits, checks its replies, and caches its outcome.

pub mod classifier;
pub mod combiner;
pub mod encoder;
mod job;
mod member;
pub mod metric;
mod outcome;
mod participants;
pub mod reload;
mod runner;

pub use crate::plugins::Cost;
pub use job::{Inputs, Job, Session};
pub use member::{Member, PluginRecord, Standing};
pub use outcome::{Fault, Outcome};
pub use participants::{Participants, listed_member};
pub use runner::Engine;

//! Every system's votes, and the figures that come from them.

mod answer_file;
mod board;
pub mod breakdown;
mod collector;
pub mod contribution;
pub mod overlap;
pub mod paper_figures;
mod published;
pub mod reliability;
mod results;
mod systems;
mod vote_table;
mod votes;

pub use answer_file::AnswerFile;
pub use board::board;
pub use collector::{Collector, Probabilities};
pub use results::{Role, System, SystemFailure, WsdResults, priors};
pub use systems::score_systems;
pub use vote_table::{Item, VoteTable};
pub use votes::{Part, Votes};

//! Semantic class induction, after Iosif et al. (2006). Each module uses only those above it.

mod induction;
mod sentences;
mod tree;

mod gold;
mod graph;
mod paper;

mod metrics;
mod results;
mod vectors;

mod run_paper;

mod run_default;

mod board;
mod neighbours;
mod scoring;

mod run;

mod plan;

pub use board::{board, compare};
pub use gold::{Scores, divide_gold};
pub use neighbours::NeighbourTable;
pub use plan::Plan;
pub use results::{ClassResults, Iteration};
pub use run::Run;

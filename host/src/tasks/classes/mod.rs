//! Semantic class induction, after Iosif et al. (2006). Each module uses only those above it.

mod hypernyms;
mod induction;
mod lookup;
mod sentences;
mod tree;

mod gold;
mod graph;
mod paper;

mod grow;
mod metrics;
mod results;
mod vectors;

mod run_paper;

mod run_default;

mod board;
mod neighbours;
mod outside;
mod scoring;
mod seeds;

mod run;

mod plan;

pub use board::{board, board_by, compare};
pub use gold::{Scores, divide_gold};
pub use grow::StoredGraph;
pub use lookup::Lookup;
pub use neighbours::NeighbourTable;
pub use outside::{is_file_of_classes, row_of_file, score_file};
pub use plan::Plan;
pub use results::{ClassResults, Iteration};
pub use run::Run;

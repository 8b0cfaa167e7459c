//! A run of `task: wsd`.

pub mod assignment;
pub mod contest;
mod export;
mod figures;
pub mod first_tier;
mod outside;
mod plan;
pub mod predict;
mod record;
pub mod scoring;
pub mod second_tier;
mod study;
pub mod vectors;

pub use export::export;
pub use figures::{
    Cost, DataSummary, Evaluation, Figures, Grains, Role, System, SystemFailure, WordEnsemble,
};
pub use plan::{Plan, secrets};
pub use record::{Record, Scores, Votes, read_corpus, read_figures};
pub use study::Study;

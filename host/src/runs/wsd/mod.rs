//! A run of `task: wsd`.

mod answer_file;
pub mod assignment;
pub mod contest;
mod export;
mod figures;
mod finished;
pub mod first_tier;
mod outside;
mod plan;
pub mod predict;
mod record;
pub mod same_plugins;
pub mod scoring;
pub mod second_tier;
mod study;
pub mod vectors;

pub use answer_file::AnswerFile;
pub use export::export;
pub use figures::{
    Cost, DataSummary, Evaluation, Figures, Grains, Role, System, SystemFailure, WordEnsemble,
};
pub use finished::{Finished, Part};
pub use plan::{Plan, secrets};
pub use record::{Record, Scores, Votes, read_corpus, read_figures};
pub use study::Study;

//! Word-sense disambiguation, after Ilhan et al. (2001). Each module uses only those above it.

pub mod data;

mod first_tier;

pub mod combiners;

pub mod scoring;

mod feedback;

mod run;
mod stored;

mod pipeline;

mod compare;
mod export;
mod plan;
pub mod predict;

mod select;

pub use compare::{Errors, Examples, compare_in_runs, compare_on_key};
pub use export::{export, export_keys};
pub use pipeline::limits_for;
pub use plan::Plan;
pub use predict::{Meaning, Prediction, Predictor};
pub use run::Run;
pub use select::select;
pub use stored::StoredRun;

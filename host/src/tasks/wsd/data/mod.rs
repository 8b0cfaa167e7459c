//! Labelled instances, divided into lexelts and folds.

mod copies;
mod folds;
mod glosses;
mod lexelt;
mod lexicon;
mod prepared;
mod sample;
mod senses;
mod shared_contexts;
mod split;
mod summary;

pub use folds::{FOLDS, Fold, bundles};
pub use glosses::Glosses;
pub use lexelt::Lexelt;
pub use lexicon::Lexicon;
pub use prepared::Prepared;
pub use sample::LexicalSample;
pub use senses::{InventorySense, TrainingSense};
pub use split::{Sampling, Split, by_lexelt};
pub use summary::{DataSummary, Evaluation};

//! The contract between sensemble and its plugins. This is a complete plugin:
//!
//! ```
//! //! Picks the sense seen most often after the same preceding word.
//!
//! use sensemble_api::prelude::*;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct PreviousWord;
//!
//! impl Classifier for PreviousWord {
//!     type Model = Counts<Word>;
//!
//!     fn train(&self, examples: &Examples) -> Counts<Word> {
//!         examples.iter().map(|e| (e.word_at(-1), e.sense())).collect()
//!     }
//!
//!     fn scores(&self, model: &Counts<Word>, instance: &Instance) -> Scores {
//!         model.senses_of(&instance.word_at(-1))
//!     }
//! }
//!
//! export_classifier!("previous-word", PreviousWord);
//! # fn main() {}
//! ```
//!
//! Save it as `plugins/previous-word.rs`, and the next `sensemble run` compiles and ranks it.
//!
//! - The struct's fields are the plugin's parameters, and its `Default` gives their defaults.
//! - An [`Instance`] is one occurrence of an ambiguous word, with its context.
//! - A [`FeatureClassifier`] turns each instance into features once, for all folds.
//! - The [`dictionary`] module has definitions, examples and relatives, for senses with no labels.
//! - The [`metric`] module has the same for similarity metrics, which induce classes.
//! - The [`combiner`] module has the second tier, which reads the classifiers' scores.
//! - [`testing`] runs a plugin in a unit test, without the host.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod abi;
pub mod classifier;
pub mod combiner;
pub mod dictionary;
pub mod encoder;
mod manifest;
pub mod metric;
mod note;
mod resource;
#[doc(hidden)]
pub mod session;
pub mod testing;
pub mod text;
#[doc(hidden)]
pub mod wire;

pub use classifier::{
    Classifier, Counts, Example, Examples, Extractor, FeatureClassifier, Scores, Sense,
};
pub use manifest::{Kind, Manifest};
pub use note::note;
pub use resource::resource;
pub use text::{Instance, Token, TrainingText, Word};

/// Everything that a plugin usually needs.
pub mod prelude {
    pub use serde::{Deserialize, Serialize};

    pub use crate::combiner::{Combiner, Opinion, Opinions};
    pub use crate::dictionary::{AllWords, Dictionary, Relation, SenseEntry};
    pub use crate::export_classifier;
    pub use crate::export_combiner;
    pub use crate::export_encoder;
    pub use crate::export_metric;
    pub use crate::metric::{Corpus, Metric, RowMetric, Vector};
    pub use crate::{
        Classifier, Counts, Example, Examples, Extractor, FeatureClassifier, Scores, Sense,
    };
    pub use crate::{Instance, Token, TrainingText, Word};
}

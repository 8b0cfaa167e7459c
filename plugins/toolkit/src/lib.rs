//! Features and small learners shared by plugins. This is a complete, strong classifier:
//!
//! ```
//! use sensemble_api::prelude::*;
//! use sensemble_toolkit::{Features, Row, Table, ridge, views};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct SecondBefore;
//!
//! impl FeatureClassifier for SecondBefore {
//!     type Row = Row;
//!     type Model = Table;
//!
//!     fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Row> {
//!         Features::new()
//!             .cosine(1.0, views::collocations)
//!             .cosine(1.5, views::topic(text, views::WHOLE, 0.35))
//!             .cosine(0.2, |instance, clues| clues.add(instance.token_at(-2).stem, 1.0))
//!     }
//!
//!     fn train(&self, examples: &Examples<Row>) -> Table {
//!         ridge::train(examples, 0.1)
//!     }
//!
//!     fn scores(&self, weights: &Table, row: &Row) -> Scores {
//!         weights.dot(row).into()
//!     }
//! }
//! ```

mod balanced;
mod bayes;
pub mod check;
pub mod contexts;
pub mod cooccurrences;
pub mod dictionary;
pub mod dual;
pub mod encoded;
mod features;
mod index;
pub mod induced;
pub mod math;
mod memory;
pub mod ridge;
mod rows;
pub mod subspace;
mod table;
pub mod testing;
#[cfg(test)]
mod tests;

pub use balanced::BalancedRidge;
pub use bayes::{Backoff, NaiveBayes};
pub use features::{Clues, Features, View, Vocabulary, views};
pub use index::{Index, Postings};
pub use memory::Memory;
pub use rows::{Entry, Row, Space, feature_count};
pub use table::Table;

//! Labelled instances, keys and corpora, from the user's files or from named sets.

pub mod corpus;
mod dataset;
pub mod dictionary;
mod download;
mod draft;
mod faults;
mod formats;
pub mod hub;
pub mod key;
pub mod named;
mod notes;
mod sensemap;
mod source;
mod swapped;
mod tokenised;
pub mod unlabelled;

pub use dataset::{Dataset, load};
pub use faults::Unclear;
pub use formats::Piece;
pub use formats::columns::{Columns, Headings};
pub use key::{Key, answer_field, answer_line};
pub use sensemap::SenseMap;
pub use source::Source;

#[cfg(test)]
mod tests;

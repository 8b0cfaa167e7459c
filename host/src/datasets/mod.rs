//! Labelled instances, keys and corpora, from the user's files or from named sets.

pub mod corpus;
mod dataset;
mod download;
mod draft;
mod formats;
pub mod hub;
pub mod key;
pub mod named;
mod notes;
mod sensemap;
mod swapped;

pub use dataset::{Dataset, Source, load, read_instances};
pub use formats::Piece;
pub use key::{Key, answer_field, answer_line};
pub use sensemap::SenseMap;

#[cfg(test)]
mod tests;

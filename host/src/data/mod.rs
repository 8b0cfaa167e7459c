//! Everything that comes from the user's files: labelled instances, keys, tokens and named sets.

pub mod corpus;
mod dataset;
pub mod download;
mod draft;
mod encoding;
mod files;
mod formats;
mod forms;
pub mod hub;
mod instances;
mod key;
mod language;
mod lines;
pub mod named;
mod notes;
pub mod score;
mod sensemap;
mod swapped;
pub mod table;
mod text_map;
mod tokeniser;
mod words;

pub use dataset::{Dataset, Source, load, read_instances};
pub use files::{Decoder, MAX_FILE, read_text};
pub use formats::Piece;
pub use forms::{Forms, Guesses};
pub use instances::{GLUED, ID_MASK, Instance, Instances, SATELLITE};
pub use key::{Key, answer_field, answer_line, citation_form};
pub use language::Language;
pub use lines::numbered_lines;
pub use sensemap::SenseMap;
pub use tokeniser::Tokeniser;
pub use words::{is_tokenised, words};

#[cfg(test)]
mod tests;

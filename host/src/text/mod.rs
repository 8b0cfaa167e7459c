//! Tokens, languages and the forms of words.

pub mod alignment;
pub mod content_words;
pub mod forms;
pub mod instances;
mod language;
pub mod paragraphs;
mod part_of_speech;
mod plain;
pub mod sentences;
mod text_map;
mod tokeniser;
mod tokens;
pub mod words;

pub use forms::{Forms, Guesses};
pub use instances::{GLUED, ID_MASK, Instance, Instances, SATELLITE, citation_form};
pub use language::Language;
pub use part_of_speech::{PartOfSpeech, universal_tag};
pub use plain::{counted, note, one_line, plain_text};
pub use tokeniser::Tokeniser;
pub use tokens::Tokens;
pub use words::{is_tokenised, words};

/// A regular expression that is written in the program.
pub fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}

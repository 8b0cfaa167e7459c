//! What an experiment says about its corpus.

use std::path::PathBuf;

use super::lists::WordList;
use crate::text::Language;
use crate::text::paragraphs::Unit;

/// Where a corpus is, and how to read it.
#[derive(Default)]
pub struct Source {
    /// Files, and folders of files.
    pub corpus: Vec<PathBuf>,
    pub gold: Option<PathBuf>,
    pub candidates: Candidates,
    /// The commonest this many candidates are kept.
    pub max_candidates: usize,
    /// Rarer words are not candidates.
    pub min_count: usize,
    pub phrases: Option<WordList>,
    /// Found from the text where it is not given.
    pub tokenised: Option<bool>,
    /// Where it is not given, raw text is put in lower case and tokenised text is left alone.
    pub lowercase: Option<bool>,
    /// A line, where it is not given.
    pub context: Option<Unit>,
    /// Whose rules give lower case. Found from the text where it is not given.
    pub language: Option<Language>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
}

/// Which words are to be put in classes.
#[derive(Default)]
pub enum Candidates {
    #[default]
    All,
    Gold,
    Listed(WordList),
}

//! Where a `classes` experiment's corpus is, and how to read it.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::datasets::corpus::{Candidates, Source, WordList};
use crate::datasets::named;
use crate::experiment::{Document, Named};
use crate::text::Language;
use crate::text::paragraphs::Unit;

/// A named set, files, or a named set with some of its files replaced.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Data {
    pub name: Option<String>,
    pub corpus: Option<PathBuf>,
    pub gold: Option<PathBuf>,
    /// `all`, `gold`, a file or a list.
    pub candidates: Value,
    pub max_candidates: usize,
    pub min_count: usize,
    /// A file or a list.
    pub phrases: Option<Value>,
    pub tokenised: Option<bool>,
    pub lowercase: Option<bool>,
    pub context: Option<Unit>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
}

impl Default for Data {
    fn default() -> Self {
        Self {
            name: None,
            corpus: None,
            gold: None,
            candidates: "all".into(),
            max_candidates: 10_000,
            min_count: 1,
            phrases: None,
            tokenised: None,
            lowercase: None,
            context: None,
            encoding: None,
        }
    }
}

impl Named for Data {
    fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }
}

impl super::Settings {
    /// Where the corpus is, and how to read it.
    pub fn source(&self, document: &Document) -> Result<Source> {
        let data = &self.data.0;
        let (corpus, gold) = match (document.data_file("corpus", &data.corpus)?, &data.name) {
            (Some(corpus), _) => (vec![corpus], None),
            (None, Some(name)) => document.named_set(name, "corpus", named::corpus_files)?,
            (None, None) => {
                return Err(
                    document.error(&["data"], "`data` needs `corpus`, or the `name` of a set")
                );
            }
        };
        Ok(Source {
            corpus,
            gold: document.data_file("gold", &data.gold)?.or(gold),
            candidates: match data.candidates.as_str() {
                Some("all") => Candidates::All,
                Some("gold") => Candidates::Gold,
                _ => Candidates::Listed(word_list(document, "candidates", &data.candidates)?),
            },
            max_candidates: data.max_candidates,
            min_count: data.min_count,
            phrases: data
                .phrases
                .as_ref()
                .map(|list| word_list(document, "phrases", list))
                .transpose()?,
            tokenised: data.tokenised,
            lowercase: data.lowercase,
            context: data.context,
            language: document.check(&["language"], &self.language, Language::parse)?,
            encoding: data.encoding.clone(),
        })
    }
}

fn word_list(document: &Document, key: &str, value: &Value) -> Result<WordList> {
    let keywords = if key == "candidates" { "all, gold, " } else { "" };
    let expected = format!("`{key}` must be {keywords}a list, or a file with one entry to a line");
    let word = |item: &Value| item.as_str().map(str::to_owned);
    let inline = value.as_array().and_then(|items| items.iter().map(word).collect());
    match (value.as_str(), inline) {
        (Some(file), _) => match document.existing(&["data", key], file.as_ref()) {
            Ok(file) => Ok(WordList::File(file)),
            Err(error) => anyhow::bail!("{error}; {expected}"),
        },
        (_, Some(words)) => Ok(WordList::Inline(words)),
        _ => Err(document.error(&["data", key], expected)),
    }
}

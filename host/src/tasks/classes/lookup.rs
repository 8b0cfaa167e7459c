//! Finds words among those of a run, by their numbers or as people type them.

use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;
use sensemble_api::Word;

use crate::experiment::suggestion;
use crate::text::{Language, Tokeniser, one_line};

pub struct Lookup<'a> {
    words: Vec<&'a str>,
    language: Language,
    exact: FxHashMap<&'a str, usize>,
    lower: FxHashMap<String, usize>,
}

impl<'a> Lookup<'a> {
    /// `language` is the experiment's, if it named one.
    pub fn new(words: impl IntoIterator<Item = &'a str>, language: Option<&str>) -> Result<Self> {
        Self::of_list(Vec::from_iter(words), language)
    }

    /// Not generic, so that it is compiled once.
    fn of_list(words: Vec<&'a str>, language: Option<&str>) -> Result<Self> {
        // Where the run detected its language, a dotless i shows that it was one that has it.
        let detected = if words.iter().any(|word| word.contains('ı')) { "tr" } else { "none" };
        let language = Language::parse(language.unwrap_or(detected))?;
        // Of two words that differ only in case, the first is found.
        let rows = || words.iter().copied().enumerate().rev();
        let exact = rows().map(|(row, word)| (word, row)).collect();
        let lower = rows().map(|(row, word)| (language.lower(word), row)).collect();
        Ok(Self { words, language, exact, lower })
    }

    /// The place of a word as it is typed, or else in another case.
    pub fn get(&self, typed: &str) -> Option<usize> {
        let spelling = as_token(typed);
        let exact = self.exact.get(&*spelling);
        exact.or_else(|| self.lower.get(&self.language.lower(&spelling))).copied()
    }

    /// The same, where the words are a run's candidates and it must be one.
    pub fn find(&self, typed: &str) -> Result<usize> {
        self.get(typed).ok_or_else(|| {
            let hint =
                suggestion(&self.language.lower(&as_token(typed)), self.words.iter().copied());
            let count = self.words.len();
            anyhow!("{typed:?} is not among the run's {count} candidates; {}", one_line(&hint, 300))
        })
    }
}

/// For each word number below `vocabulary`, its row if it is a candidate.
pub fn rows_by_word(candidates: &[Word], vocabulary: usize) -> Vec<Option<usize>> {
    let mut row_of = vec![None; vocabulary];
    candidates.iter().enumerate().for_each(|(row, word)| row_of[word.index()] = Some(row));
    row_of
}

/// `new york` is `new_york` in a corpus.
pub fn as_token(typed: &str) -> String {
    let mut tokeniser = Tokeniser::default();
    tokeniser.whole(typed).map_or(String::new(), |id| tokeniser.spellings()[id as usize].clone())
}

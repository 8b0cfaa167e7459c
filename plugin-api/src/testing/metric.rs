//! Runs a metric on a few lines of text, for unit tests.

use std::collections::BTreeSet;

use crate::Word;
use crate::metric::protocol::Text;
use crate::metric::{Corpus, RowMetric};

/// The similarity of two words in `text`, whose words are parted by spaces and are all candidates.
///
/// # Panics
/// If a word is not in the text.
pub fn similarity(metric: &impl RowMetric, text: &str, a: &str, b: &str) -> f64 {
    similarity_after_merging(metric, text, &[], a, b)
}

/// Like [`similarity`], after the paper's method has made each of `classes` in turn one word.
/// A class goes by the name of its first member in lexical order.
pub fn similarity_after_merging(
    metric: &impl RowMetric,
    text: &str,
    classes: &[&[&str]],
    a: &str,
    b: &str,
) -> f64 {
    let mut corpus = Corpus::new(Text::from_spaced(text), !classes.is_empty());
    let mut table = metric.prepare(&corpus);
    for class in classes {
        let mut rows: Vec<usize> = class.iter().map(|word| row_of(&corpus, word)).collect();
        rows.sort_unstable();
        let merges = corpus.merge(vec![rows]);
        metric.update(&mut table, &corpus, &merges);
    }
    let mut values = vec![0.0; corpus.candidates().len()];
    metric.fill_row(&table, row_of(&corpus, a), &mut values);
    values[row_of(&corpus, b)]
}

fn row_of(corpus: &Corpus, spelling: &str) -> usize {
    let row = corpus.candidates().iter().position(|&word| corpus.spelling(word) == spelling);
    row.unwrap_or_else(|| panic!("{spelling:?} is not a word of the text"))
}

impl Text {
    /// A text whose words are parted by spaces and are all candidates.
    pub fn from_spaced(text: &str) -> Self {
        let words: Vec<&str> = BTreeSet::from_iter(text.split_whitespace()).into_iter().collect();
        let word = |spelling| Word(words.partition_point(|&other| other <= spelling) as u32);
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let tokens =
            lines.flat_map(|line| line.split_whitespace().map(word).chain([Word::BOUNDARY]));
        Self {
            spellings: [""].iter().chain(&words).map(|&spelling| spelling.to_owned()).collect(),
            tokens: [Word::BOUNDARY].into_iter().chain(tokens).collect(),
            candidates: (1..=words.len() as u32).map(Word).collect(),
        }
    }
}

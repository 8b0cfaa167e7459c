//! How often each word is a context of each candidate, kept up to date through merges.

use sensemble_api::Word;
use sensemble_api::metric::{Corpus, Merges, Occurrence, Sparse};

use crate::contexts::Tally;

/// For each candidate, by its word's number, the counts of its context words.
pub struct Cooccurrences(Vec<Sparse>);

impl Cooccurrences {
    /// Has `count` add the context words of each occurrence of each candidate to a tally.
    pub fn new(corpus: &Corpus, count: impl Fn(Occurrence, &mut Tally)) -> Self {
        let (mut rows, mut tally) = (vec![Sparse::new(); corpus.words().len()], Tally::default());
        for &word in corpus.candidates() {
            corpus.occurrences(word).for_each(|at| count(at, &mut tally));
            rows[word.index()] = tally.take();
        }
        Self(rows)
    }

    /// A candidate's context words, by number, with their counts.
    pub fn of(&self, word: Word) -> &Sparse {
        &self.0[word.index()]
    }

    /// A class's counts are the sums of its members', as a candidate and as a context. So the text
    /// need not be read again, however long it is.
    pub fn merge(&mut self, merges: &Merges) {
        let mut renamed: Vec<u32> = (0..self.0.len() as u32).collect();
        let mut is_class = vec![false; self.0.len()];
        for class in &merges.classes {
            is_class[class[0].index()] = true;
            for member in &class[1..] {
                renamed[member.index()] = class[0].index() as u32;
                let counts = std::mem::take(&mut self.0[member.index()]);
                self.0[class[0].index()].extend(counts);
            }
        }
        let mut tally = Tally::default();
        for (row, is_class) in self.0.iter_mut().zip(is_class) {
            if is_class || row.iter().any(|&(word, _)| renamed[word as usize] != word) {
                for &(word, count) in row.iter() {
                    tally.add_times(renamed[word as usize] as usize, count as u32);
                }
                *row = tally.take();
            }
        }
    }
}

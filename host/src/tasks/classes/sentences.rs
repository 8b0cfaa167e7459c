//! Chooses a few stretches of the corpus that between them show every candidate in use.

use std::cmp::Reverse;

use sensemble_api::Word;
use sensemble_api::encoder::Passage;

use super::lookup::rows_by_word;
use crate::datasets::corpus::Corpus;

/// Longer lines are cut into equal parts. The stock encoder then reads a part in one window.
const LONGEST: usize = 20;
/// Further occurrences in the chosen sentences cost no more reading, and are taken up to this many.
const MOST: usize = 8;

/// Where a candidate occurs: a sentence, and its place in it.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    sentence: &'a [Word],
    at: usize,
}

impl Occurrence<'_> {
    /// The text before it and after it, with the spaces that part them from it.
    pub fn sides(self, corpus: &Corpus) -> [String; 2] {
        let spell = |word: &Word| corpus.text.spellings[word.index()].replace('_', " ");
        let before = self.sentence[..self.at].iter().map(|word| spell(word) + " ");
        let after = self.sentence[self.at + 1..].iter().flat_map(|word| [" ".into(), spell(word)]);
        [before.collect(), after.collect()]
    }

    /// The sentence as running text.
    pub fn passage(self, corpus: &Corpus) -> Passage {
        let [before, after] = self.sides(corpus);
        let word = corpus.text.spellings[self.sentence[self.at].index()].replace('_', " ");
        Passage { target: before.len()..before.len() + word.len(), text: before + &word + &after }
    }
}

/// At least `wanted` occurrences of each candidate that has as many, in as few sentences as a
/// greedy set cover finds.
pub fn choose(corpus: &Corpus, wanted: usize) -> Vec<Vec<Occurrence<'_>>> {
    let text = &corpus.text;
    let lines = text.tokens.split(|&word| word == Word::BOUNDARY).filter(|line| !line.is_empty());
    let parts =
        lines.flat_map(|line| line.chunks(line.len().div_ceil(line.len().div_ceil(LONGEST))));
    let row_of = rows_by_word(&text.candidates, text.spellings.len());
    // A common word's first hundred sentences are enough to choose from.
    let mut holding: Vec<Vec<&[Word]>> = vec![Vec::new(); text.candidates.len()];
    for sentence in parts {
        for row in sentence.iter().filter_map(|word| row_of[word.index()]) {
            if holding[row].len() < 100 {
                holding[row].push(sentence);
            }
        }
    }
    // Rare words have the least choice, and their sentences serve many common ones.
    let mut rarest_first = Vec::from_iter(0..holding.len());
    rarest_first.sort_by_key(|&row| corpus.count(row));
    let mut chosen: Vec<Vec<Occurrence>> = vec![Vec::new(); holding.len()];
    for row in rarest_first {
        while chosen[row].len() < wanted {
            let is_new =
                |sentence: &&&[Word]| chosen[row].iter().all(|it| it.sentence != **sentence);
            let served = |sentence: &&&[Word]| {
                let rows = sentence.iter().filter_map(|word| row_of[word.index()]);
                Reverse(rows.filter(|&other| chosen[other].len() < wanted).count())
            };
            let Some(&sentence) = holding[row].iter().filter(is_new).min_by_key(served) else {
                break;
            };
            for (at, word) in sentence.iter().enumerate() {
                let Some(own) = row_of[word.index()].map(|row| &mut chosen[row]) else { continue };
                if own.len() < MOST && own.iter().all(|it| it.sentence != sentence) {
                    own.push(Occurrence { sentence, at });
                }
            }
        }
    }
    chosen
}

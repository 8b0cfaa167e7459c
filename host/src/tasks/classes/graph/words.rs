//! What the corpus says of the candidates, apart from their similarities.

use rayon::prelude::*;
use sensemble_api::Word;
use xxhash_rust::xxh3::xxh3_64;

use crate::datasets::corpus::Corpus;

/// A core word's count is this many times the corpus's novelty. In formulaic text, once is enough.
const EVIDENCE: f64 = 3.5;
/// This many occurrences are enough in any text.
const ENOUGH: usize = 10;
/// A small corpus has too few common words for classes, so its rarer ones have to serve.
const SMALLEST_CORE: usize = 500;
/// In bytes, so that one Chinese character is enough.
const SHORTEST_CONTENT: usize = 3;

pub struct Words {
    pub counts: Vec<usize>,
    /// The odds that a trigram of the corpus is unique: 0.2 in requests for flights, and 2 in news.
    pub novelty: f64,
    /// Whether each has enough evidence to found a class. The others can only join one.
    pub is_core: Vec<bool>,
    /// The first letters of each content word, which stand for its stem in any language.
    pub stems: Vec<Option<String>>,
}

impl Words {
    pub fn new(corpus: &Corpus) -> Self {
        let counts = Vec::from_iter((0..corpus.text.candidates.len()).map(|row| corpus.count(row)));
        let mut falling = counts.clone();
        falling.sort_unstable_by(|a, b| b.cmp(a));
        let novelty = novelty(&corpus.text.tokens);
        let least = ((EVIDENCE * novelty).ceil() as usize)
            .min(ENOUGH)
            .min(*falling.get(SMALLEST_CORE).unwrap_or(&1));
        // Words are numbered from the commonest, and function words make up about half of any text.
        let (all, mut seen) = (&corpus.counts[1..], 0);
        let half = all.iter().sum::<usize>() / 2;
        let function_words = all.iter().take_while(|&&count| {
            seen += count;
            seen <= half
        });
        let function_words = function_words.count();
        let stem = |(row, word): (usize, &Word)| {
            let letters = corpus.spelling(row).chars();
            let is_plain = corpus.spelling(row).len() >= SHORTEST_CONTENT
                && !letters.clone().any(|it| it.is_numeric() || "'’".contains(it));
            (is_plain && word.index() > function_words).then(|| letters.take(4).collect())
        };
        Self {
            is_core: counts.iter().map(|&count| count >= least).collect(),
            stems: corpus.text.candidates.iter().enumerate().map(stem).collect(),
            counts,
            novelty,
        }
    }

    pub fn core_size(&self) -> usize {
        self.is_core.iter().filter(|&&is_core| is_core).count()
    }
}

fn novelty(tokens: &[Word]) -> f64 {
    let trigrams = tokens.array_windows::<3>().filter(|trigram| trigram[1] != Word::BOUNDARY);
    // Hashes sort several times faster.
    let mut trigrams = Vec::from_iter(trigrams.map(|it| xxh3_64(bytemuck::cast_slice(it))));
    trigrams.par_sort_unstable();
    let unique = trigrams.chunk_by(|a, b| a == b).filter(|run| run.len() == 1).count();
    unique as f64 / (trigrams.len() - unique) as f64
}

//! Shrinks a word's vector towards those of the words that it is coordinated with.
//!
//! A conjunction is known by its symmetry, in any language: both `wheat and barley` and
//! `barley and wheat` occur (Davidov and Rappoport 2006).

use std::collections::BTreeSet;

use sensemble_api::prelude::*;
use sensemble_toolkit::subspace::add_scaled;

use crate::vector::{Dense, scaled_to};

/// This many of the commonest words may be conjunctions, and are never conjuncts.
const FUNCTION_WORDS: usize = 60;
/// A word's symmetry is the share of the pairs around it that also occur reversed. This much is luck.
const CHANCE_SYMMETRY: f32 = 0.01;
/// A conjunction has more than this share of the highest symmetry.
const OF_HIGHEST: f32 = 0.3;
/// Fewer pairs than this cannot show that a word is symmetric.
const FEW_PAIRS: usize = 50;
/// A word with this many conjuncts trusts their mean half.
const HALF_TRUSTED: f32 = 2.0;

/// The pairs of candidates that a conjunction joins.
fn conjuncts(corpus: &Corpus) -> BTreeSet<[usize; 2]> {
    let mut row_of = vec![None; corpus.words().len()];
    for (row, word) in corpus.candidates().iter().enumerate() {
        row_of[word.index()] = (word.index() > FUNCTION_WORDS).then_some(row);
    }
    let joined_by = |word: Word| {
        let pairs = corpus.occurrences(word).filter_map(|at| {
            Some([row_of[at.word_at(-1).index()]?, row_of[at.word_at(1).index()]?])
        });
        let pairs = BTreeSet::from_iter(pairs.filter(|[a, b]| a != b));
        let reversed = pairs.iter().filter(|&&[a, b]| pairs.contains(&[b, a])).count();
        (reversed as f32 / (pairs.len() + FEW_PAIRS) as f32, pairs)
    };
    let joins = Vec::from_iter(corpus.words().skip(1).take(FUNCTION_WORDS).map(joined_by));
    let most = joins.iter().map(|&(symmetry, _)| symmetry).fold(0.0, f32::max);
    let least = CHANCE_SYMMETRY.max(OF_HIGHEST * most);
    let symmetric = joins.into_iter().filter(|&(symmetry, _)| symmetry > least);
    symmetric.flat_map(|(_, pairs)| pairs).flat_map(|[a, b]| [[a, b], [b, a]]).collect()
}

/// Takes a unit vector for each candidate, and leaves one.
pub fn shrink(corpus: &Corpus, vectors: &mut [Dense]) {
    let (pairs, before) = (Vec::from_iter(conjuncts(corpus)), vectors.to_vec());
    for own in pairs.chunk_by(|a, b| a[0] == b[0]) {
        let vector = &mut vectors[own[0][0]];
        for &[_, other] in own {
            add_scaled(vector, 1.0 / (own.len() as f32 + HALF_TRUSTED), &before[other]);
        }
        *vector = scaled_to(1.0, std::mem::take(vector));
    }
}

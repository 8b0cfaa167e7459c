//! Finds instances that are copies of each other. A model that has seen one knows the other's label.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::sample::LexicalSample;
use crate::text::{ID_MASK, Instance};

/// Instances that agree on this many words on each side of the target are one passage, cut twice.
const REACH: usize = 10;
/// Fewer words around the target than this could be a stock phrase.
const FEWEST_WORDS: usize = 14;

/// Hashes of a whole context and of the words near its target. Copies share at least one.
pub type CopyKeys = [u64; 2];

/// Each instance's keys. They ignore case, accents, spaces and punctuation.
pub fn keys(sample: &LexicalSample) -> Vec<CopyKeys> {
    let lexicon = &sample.lexicon;
    let letters = |id| {
        let lower = lexicon.spell(lexicon.lower(id));
        lower.nfkd().filter(|letter| letter.is_alphanumeric()).collect()
    };
    let letters: Vec<String> = (0..lexicon.size() as u32).into_par_iter().map(letters).collect();
    let words = |tokens: &[u32]| {
        let all = tokens.iter().map(|token| letters[(token & ID_MASK) as usize].as_bytes());
        Vec::from_iter(all.filter(|word| !word.is_empty()))
    };
    let keys = |Instance { tokens, target, .. }: &Instance| {
        let (all, target) = (words(tokens), words(&tokens[..*target]).len());
        let near = &all[target.saturating_sub(REACH)..all.len().min(target + REACH + 1)];
        let whole = xxh3_64(&all.concat());
        [whole, if near.len() > FEWEST_WORDS { xxh3_64(&near.concat()) } else { whole }]
    };
    sample.instances.par_iter().map(keys).collect()
}

/// Those of `test` that are copies of any of `train`.
pub fn copies_among(sample: &LexicalSample, train: &[usize], test: &[usize]) -> Vec<usize> {
    let keys = sample.copy_keys();
    let known: FxHashSet<u64> = train.iter().flat_map(|&index| keys[index]).collect();
    let is_copy = |&index: &usize| keys[index].iter().any(|key| known.contains(key));
    test.iter().copied().filter(is_copy).collect()
}

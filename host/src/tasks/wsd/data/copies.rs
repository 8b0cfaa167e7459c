//! Finds instances that are copies of each other. A model that has seen one knows the other's label.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::sample::LexicalSample;
use crate::text::{ID_MASK, Instance};

/// Instances that agree on this many words on each side of the target are one passage, cut twice.
const REACH: usize = 10;
/// Fewer words around the target than this could be a stock phrase.
const FEWEST_WORDS: usize = 14;

/// Hashes of a whole context and of the words near its target. Copies share at least one.
pub type CopyKeys = [u64; 2];

/// A polynomial hash of a word's letters. That of a passage follows from those of its words.
#[derive(Clone, Copy)]
struct Letters {
    hash: u64,
    /// The base to the power of their number.
    shift: u64,
}

impl Letters {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

    fn of(word: &str) -> Self {
        let add = |Self { hash, shift }, letter: char| match letter.is_alphanumeric() {
            true => Self {
                hash: Self::append(hash, Self { hash: letter.into(), shift: Self::BASE }),
                shift: shift.wrapping_mul(Self::BASE),
            },
            false => Self { hash, shift },
        };
        let none = Self { hash: 0, shift: 1 };
        if word.is_ascii() { word.chars().fold(none, add) } else { word.nfkd().fold(none, add) }
    }

    fn append(before: u64, word: Self) -> u64 {
        before.wrapping_mul(word.shift).wrapping_add(word.hash)
    }
}

/// Each instance's keys. They ignore case, accents, spaces and punctuation.
pub fn keys(sample: &LexicalSample) -> Vec<CopyKeys> {
    let lexicon = &sample.lexicon;
    let letters = |id| Letters::of(lexicon.spell(lexicon.lower(id)));
    let letters: Vec<Letters> = (0..lexicon.size() as u32).into_par_iter().map(letters).collect();
    let word = |token: &u32| Some(letters[(token & ID_MASK) as usize]).filter(|it| it.shift != 1);
    let keys = |Instance { tokens, target, .. }: &Instance| {
        let (before, after) = tokens.split_at(*target);
        let mut near = Vec::from_iter(before.iter().rev().filter_map(word).take(REACH));
        near.reverse();
        near.extend(after.iter().filter_map(word).take(REACH + 1));
        let whole = tokens.iter().filter_map(word).fold(0, Letters::append);
        let is_passage = near.len() > FEWEST_WORDS;
        [whole, if is_passage { near.into_iter().fold(0, Letters::append) } else { whole }]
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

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

/// A polynomial hash of letters and digits, so that it does not matter where tokens part.
#[derive(Clone, Copy, PartialEq)]
struct Letters {
    sum: u64,
    shift: u64,
}

impl Letters {
    const NONE: Self = Self { sum: 0, shift: 1 };

    fn of(lower: &str) -> Self {
        let letters = lower.nfkd().filter(|letter| letter.is_alphanumeric());
        let one = |letter| Self { sum: u64::from(letter), shift: 0x9e37_79b9_7f4a_7c15 };
        letters.map(one).fold(Self::NONE, Self::then)
    }

    fn then(self, next: Self) -> Self {
        let sum = self.sum.wrapping_mul(next.shift).wrapping_add(next.sum);
        Self { sum, shift: self.shift.wrapping_mul(next.shift) }
    }
}

/// Each instance's keys. They ignore case, accents, spaces and punctuation.
pub fn keys(sample: &LexicalSample) -> Vec<CopyKeys> {
    let lexicon = &sample.lexicon;
    let ids = (0..lexicon.size() as u32).into_par_iter();
    let letters: Vec<_> = ids.map(|id| Letters::of(lexicon.spell(lexicon.lower(id)))).collect();
    let keys = |Instance { tokens, target, .. }: &Instance| {
        let lexelts = |tokens| Vec::from_iter(words_of(tokens, &letters));
        let (before, after) = (lexelts(&tokens[..*target]), lexelts(&tokens[*target..]));
        let near =
            [&before[before.len().saturating_sub(REACH)..], &after[..after.len().min(REACH + 1)]];
        let hash = |sides: [&[Letters]; 2]| {
            sides.into_iter().flatten().copied().fold(Letters::NONE, Letters::then).sum
        };
        let whole = hash([&before, &after]);
        [whole, if near[0].len() + near[1].len() > FEWEST_WORDS { hash(near) } else { whole }]
    };
    sample.instances.par_iter().map(keys).collect()
}

fn words_of(tokens: &[u32], letters: &[Letters]) -> impl Iterator<Item = Letters> {
    let all = tokens.iter().map(|token| letters[(token & ID_MASK) as usize]);
    all.filter(|&lexelt| lexelt != Letters::NONE)
}

/// Those of `test` that are copies of any of `train`.
pub fn copies_among(sample: &LexicalSample, train: &[usize], test: &[usize]) -> Vec<usize> {
    let keys = sample.copy_keys();
    let known: FxHashSet<u64> = train.iter().flat_map(|&index| keys[index]).collect();
    let is_copy = |&index: &usize| keys[index].iter().any(|key| known.contains(key));
    test.iter().copied().filter(is_copy).collect()
}

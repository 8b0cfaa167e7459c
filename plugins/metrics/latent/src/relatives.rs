//! Shrinks a rare word's vector towards those of the words that share a stem with it.
//!
//! `lizards` then learns from the contexts of `lizard`, and `open_late` from those of `open_daily`.

use std::collections::{BTreeMap, BTreeSet};

use sensemble_api::prelude::*;

use crate::vector::{Dense, add, scaled_to};

/// In any language, a stem is a word less an ending of up to this many letters.
const LONGEST_ENDING: usize = 2;
const SHORTEST_STEM: usize = 4;
/// The weight of the relatives of a word that was never seen. It is halved at [`HALVING_COUNT`].
const MOST_WEIGHT: f32 = 2.0;
const HALVING_COUNT: f32 = 50.0;

/// The possible stems of each part of a word, with every digit read as `0`.
fn stems(spelling: &str) -> BTreeSet<String> {
    let mut stems = BTreeSet::new();
    for part in spelling.split(['_', '-']).filter(|part| !part.is_empty()) {
        let letters = Vec::from_iter(part.chars().map(|it| if it.is_numeric() { '0' } else { it }));
        let shortest = letters.len().saturating_sub(LONGEST_ENDING).max(SHORTEST_STEM);
        let lengths = shortest.min(letters.len())..=letters.len();
        stems.extend(lengths.map(|length| String::from_iter(&letters[..length])));
    }
    stems
}

/// Takes a unit vector for each candidate.
pub fn shrink(corpus: &Corpus, vectors: &mut [Dense]) {
    let mut families: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (row, &word) in corpus.candidates().iter().enumerate() {
        for stem in stems(corpus.spelling(word)) {
            families.entry(stem).or_default().push(row);
        }
    }
    let (mut means, mut families_of) = (Vec::new(), vec![Vec::new(); vectors.len()]);
    for rows in families.values().filter(|rows| rows.len() > 1) {
        let mut sum = vec![0.0; vectors[0].len()];
        for &row in rows {
            add(&mut sum, 1.0, &vectors[row]);
            families_of[row].push(means.len());
        }
        means.push(scaled_to(1.0, sum));
    }
    for ((vector, own), &word) in vectors.iter_mut().zip(families_of).zip(corpus.candidates()) {
        let weight = MOST_WEIGHT / (1.0 + corpus.count(word) as f32 / HALVING_COUNT);
        own.iter().for_each(|&family| add(vector, weight / own.len() as f32, &means[family]));
    }
}

#[test]
fn words_share_a_stem_through_a_short_ending_or_a_part() {
    let are_related = |a, b| !stems(a).is_disjoint(&stems(b));
    assert!(are_related("lizard", "lizards") && are_related("árbol", "árboles"));
    assert!(are_related("4_stars", "five-star") && are_related("1997", "2006"));
    assert!(!are_related("car", "cart") && !are_related("plan", "planetary"));
}

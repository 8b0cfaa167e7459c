//! Shrinks a rare word's vector towards those of its other forms, and of words that share a part.
//!
//! `lizards` then learns from the contexts of `lizard`, and `open_late` from those of `open_daily`.

use std::collections::{BTreeMap, BTreeSet};

use sensemble_api::metric::inflections;
use sensemble_api::prelude::*;
use sensemble_toolkit::subspace::add_scaled;

use crate::vector::{Dense, scaled_to};

/// The weights of a word's other forms, and of the words that share a part with it, if it was never seen.
const OF_FORMS: f32 = 4.0;
const OF_PARTS: f32 = 2.0;
/// They are halved at this count.
const HALVING_COUNT: f32 = 50.0;

/// The parts of a word, with every digit read as `0`.
fn parts(spelling: &str) -> impl Iterator<Item = String> {
    let parts = spelling.split(['_', '-']).filter(|part| !part.is_empty());
    parts.map(|part| part.replace(char::is_numeric, "0"))
}

/// Takes a unit vector for each candidate.
pub fn shrink(corpus: &Corpus, vectors: &mut [Dense]) {
    let mut rows_of: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (row, &word) in corpus.candidates().iter().enumerate() {
        for part in parts(corpus.spelling(word)) {
            rows_of.entry(part).or_default().insert(row);
        }
    }
    let pairs = inflections(rows_of.keys().map(String::as_str)).concat();
    let inflected = pairs.into_iter().map(|[a, b]| (&rows_of[a] | &rows_of[b], OF_FORMS));
    let families = rows_of.values().map(|rows| (rows.clone(), OF_PARTS)).chain(inflected);
    let (mut means, mut families_of) = (Vec::new(), vec![Vec::new(); vectors.len()]);
    for (rows, weight) in families.filter(|(rows, _)| rows.len() > 1) {
        let mut sum = vec![0.0; vectors[0].len()];
        for row in rows {
            add_scaled(&mut sum, 1.0, &vectors[row]);
            families_of[row].push(means.len());
        }
        means.push(scaled_to(weight, sum));
    }
    for ((vector, own), &word) in vectors.iter_mut().zip(families_of).zip(corpus.candidates()) {
        let weight = 1.0 / (1.0 + corpus.count(word) as f32 / HALVING_COUNT);
        own.iter()
            .for_each(|&family| add_scaled(vector, weight / own.len() as f32, &means[family]));
    }
}

#[test]
fn parts_are_alike_whatever_their_digits_and_joints() {
    assert!(parts("4_stars").eq(parts("5-stars")));
}
